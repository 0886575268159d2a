// One clock for the 3D view, the plots and the camera pictures.
const byId = (id) => document.getElementById(id), data = JSON.parse(byId("data").textContent);
const stillButtons = [...byId("stills").querySelectorAll("button")];
let scene, position = 0, lastTick = null;

function showFrame(wanted) {
  position = Math.min(Math.max(wanted, 0), data.frames - 0.01);
  const index = Math.floor(position), seconds = (data.firstFrame + index) / data.fps;
  byId("scrub").value = index;
  byId("clock").textContent = `${seconds.toFixed(2)} s, frame ${data.firstFrame + index}`;
  scene?.show(index, data.fps);
  plots.forEach((plot) => plot.show(seconds));
  const gaps = data.stills.map((still) => Math.abs(still - index)), nearest = gaps.indexOf(Math.min(...gaps));
  document.querySelectorAll("img[data-still]").forEach((image) => (image.hidden = +image.dataset.still !== nearest));
  stillButtons.forEach((button, i) => button.setAttribute("aria-pressed", i === nearest));
}

function play(playing) {
  lastTick = playing ? performance.now() : null;
  byId("play").textContent = playing ? "Pause" : "Play";
  if (playing) requestAnimationFrame(tick);
}

function tick() {
  if (lastTick === null) return;
  const now = performance.now();
  showFrame((position + ((now - lastTick) / 1000) * data.fps * byId("rate").value) % data.frames);
  lastTick = now;
  requestAnimationFrame(tick);
}

function jump(index) {
  play(false);
  showFrame(index);
}

const seek = (seconds) => jump(Math.round(seconds * data.fps) - data.firstFrame), { time, angles, speeds } = data.plots ?? {};
const warnIfAssumed = (lines) =>
  (byId("assumed").textContent = lines.some((line) => line.assumed) ? "Mostly assumed: the cameras hardly show it." : "");
const plots = !time ? [] : [
  linkedPlot("angle", time, angles, "knee_flexion", { yLabel: "Degrees", marks: data.spans }, seek, warnIfAssumed),
  linkedPlot("speed", time, speeds, "centre_of_mass", { yLabel: "m/s", marks: data.spans }, seek),
];
if (data.curves) cyclePlots(byId("curves"), data.curves);
byId("play").onclick = () => play(lastTick === null);
byId("scrub").oninput = (event) => jump(+event.target.value);
stillButtons.forEach((button, i) => (button.onclick = () => jump(data.stills[i])));

createScene(byId("scene"), data.scene)
  .then((created) => {
    scene = created;
    document.querySelectorAll("[data-view]").forEach((button) => (button.onclick = () => scene.look(button.dataset.view)));
    byId("skeleton").onchange = (event) => scene.showSkeleton(event.target.checked);
  })
  .catch((error) => (byId("scene").textContent = `This browser cannot show the 3D view (${error.message}).`))
  .finally(() => {
    showFrame(data.scene.path.findIndex((point) => point[0] !== null));
    document.body.dataset.ready = "true";
  });
