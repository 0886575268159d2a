// The page's state, and what the keys and clicks do to it.
import { byId, connect, inTurn, json, post } from "./api.js";
import { drawControl } from "./control.js";
import { drawPoints } from "./drawing.js";
import { Mask } from "./masks.js";
import { picture } from "./pictures.js";
import * as view from "./view.js";

const trial = await connect();
const at = { mode: trial.control && !trial.calibrated ? "calibrate" : "digitise", camera: 0, frame: trial.frames[0], point: 0 };
const undoable = [];
let shown = null; // what is on the screen, which is what a click belongs to
let [skeleton, doubtful, nextDoubtful, refreshes, warning] = [true, [], 0, 0, ""];
let settled = Promise.resolve();

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const wrapped = (index, count) => (index + count) % count;
const names = (mode = at.mode) => (mode === "calibrate" ? trial.control.names : trial.joints);
const isBlind = () => at.mode === "digitise" && byId("blind").checked;
const operator = () => byId("operator").value.trim();
const layer = () =>
  ({ calibrate: "calibration", digitise: `digitised/${operator() || "_"}-${byId("repeat").value}` })[at.mode] ?? "corrections";

function hint(text, failed = false) {
  byId("hint").textContent = warning || text;
  byId("hint").className = failed || warning ? "error" : "";
}

function fail(error) {
  hint((warning = error.message));
}

function go(change) {
  Object.assign(at, change);
  at.frame = Math.max(trial.frames[0], Math.min(trial.frames[1], Math.round(at.frame) || 0));
  at.point = Math.min(at.point, names().length - 1);
  delete document.body.dataset.shown;
  settled = refresh().catch(fail);
}

async function refresh() {
  const [turn, now] = [++refreshes, { ...at, layer: layer(), blind: isBlind() }];
  const [camera, control] = [trial.cameras[now.camera], now.mode === "calibrate"];
  const pictures = (frame) =>
    [camera, ...trial.cameras].map(({ name }, index) => picture(name, frame, { small: index > 0, control }, 5 * (trial.cameras.length + 1)));
  const images = Promise.all(pictures(now.frame));
  const withFit = !["calibrate", "digitise"].includes(now.mode);
  const query = new URLSearchParams({ layer: now.layer, point: now.point, ...(now.blind && { blind: 1 }), ...(withFit && { fit: 1 }) });
  const place = encodeURIComponent(camera.name);
  const views = control ? { [camera.name]: await json(`api/control/${place}/${now.frame}`) } : await json(`api/joints/${now.frame}?${query}`);
  const [[large, ...small], own] = [await images, views[camera.name]];
  const mask = now.mode === "outline" && large ? await Mask.load(camera.name, own.own, (saving, undo) => record(now, saving, undo)) : null;
  if (turn !== refreshes) return;
  shown = { ...now, views, own, mask, large, small };
  draw();
  document.body.dataset.shown = `${now.mode} ${camera.name} ${now.frame} ${now.point}`;
  if (!control) pictures(Math.min(now.frame + Number(byId("step").value), trial.frames[1]));
  if (withFit) {
    own.outline = await json(`api/outline/${place}/${own.own}`);
    view.draw();
  }
}

function painter(camera, image, small) {
  const { views, mode, point, mask } = shown;
  return (context, unit) => {
    if (image) context.drawImage(image, -0.5, -0.5, ...camera.size);
    if (!small) mask?.draw(context, unit);
    if (views[camera.name]) drawPoints(context, unit, views[camera.name], mask ? [] : names(mode), point, skeleton && ["digitise", "correct"].includes(mode), small);
  };
}

function draw() {
  const { mode, own, point } = shown;
  document.querySelectorAll("[data-for]").forEach((part) => (part.hidden = !part.dataset.for.includes(mode)));
  document.querySelectorAll("[data-mode]").forEach((tab) => tab.classList.toggle("chosen", tab.dataset.mode === mode));
  byId("scrub").value = byId("frame").value = shown.frame;
  view.show(trial.cameras[shown.camera], painter(trial.cameras[shown.camera], shown.large, false));
  trial.cameras.forEach((camera, index) => {
    const button = byId("cameras").children[index];
    const [width, height] = camera.size;
    button.classList.toggle("chosen", index === shown.camera);
    view.render(button.firstChild, width / 2, height / 2, button.firstChild.width / width, painter(camera, shown.small[index], true));
  });
  const items = names(mode).map((name, index) => {
    const [mark, miss] = [own.marks[index], own.misses?.[index]];
    const className = `${index === point ? "chosen" : ""} ${own.wrong?.[index] ? "wrong" : ""}`;
    const item = element("li", { className, onclick: () => go({ point: index }) });
    const state = miss != null ? `${miss.toFixed(1)} px` : mark ? (mark.visible ? "●" : "○") : "";
    item.append(element("span", { textContent: mode === "calibrate" ? name : name.replace("_", " ") }), element("span", { textContent: state }));
    return item;
  });
  byId("points").replaceChildren(...items);
  if (mode === "calibrate") drawControl(trial.control, own.marks, point, (index) => go({ point: index }));
  hint(advice());
}

function advice() {
  const { mode, own, point, mask } = shown;
  if (!shown.large) return "This camera has no such frame.";
  if (mode === "outline") return mask.corrected ? "This silhouette is your correction." : "Paint the whole swimmer, and nothing else.";
  if (mode === "digitise" && !operator()) return "Type your name under Operator.";
  if (mode !== "calibrate") return `Click the ${names(mode)[point].replace("_", " ")}.`;
  const wrong = names(mode).filter((_, index) => own.wrong[index]);
  return `Click ${names(mode)[point]}, or press S if it is not in view. ${own.message} ${wrong.length ? `Wrong: ${wrong.join(", ")}.` : ""}`;
}

function record(where, saving, undo) {
  warning = "";
  return saving.then(() => undoable.push({ where, undo }), (error) => (fail(error), go({})));
}

// `marks` pairs the index of each point with its new mark, or with null.
function place(marks) {
  const { mode, camera, frame, point, own, layer: where } = shown;
  const changes = marks.map(([index, mark]) => ({ frame: own.own, name: names(mode)[index], old: own.marks[index], new: mark }));
  const send = (list) => inTurn(() => post("api/marks", { layer: where, camera: trial.cameras[camera].name, changes: list }));
  const reversed = changes.map((change) => ({ ...change, old: change.new, new: change.old }));
  return record({ mode, camera, frame, point }, send(changes), () => send(reversed));
}

const marked = ([x, y], visible, by) => ({ x: +x.toFixed(2), y: +y.toFixed(2), visible, by, blind: shown.blind });

// Actions wait for the one before, so that quick clicks each get their own joint or frame.
let actions = Promise.resolve();
const act = (action) => (actions = actions.then(() => settled).then(action).catch(fail));

async function set(point, visible, by) {
  if (!point || !shown.large || (shown.mode === "digitise" && !operator())) return;
  delete document.body.dataset.shown;
  await place([[shown.point, marked(point, visible, by)]]);
  if (warning) return;
  const way = shown.mode === "calibrate" ? "joint" : byId("advance").value;
  if (way === "joint") return go({ point: wrapped(at.point + 1, names().length) });
  way === "frame" ? step(1) : go({ camera: wrapped(at.camera + 1, trial.cameras.length) });
}

const step = (sign) => go({ frame: at.frame + sign * Number(byId("step").value) });
const accept = () => set(shown.own.suggested?.[shown.point] ?? shown.own.fitted?.[shown.point], true, "model");

async function undo() {
  await inTurn(() => {});
  const last = undoable.pop();
  if (!last) return;
  await last.undo().catch(fail);
  const { mode, camera, frame, point } = last.where;
  go({ mode, camera, frame, point });
}

async function watchFit(start) {
  let status = await (start ? (await post("api/fit", {})).json() : json("api/fit"));
  byId("refit").disabled = true;
  for (warning = ""; status.running; status = await json("api/fit")) {
    byId("refit").textContent = status.message;
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
  Object.assign(byId("refit"), { disabled: false, textContent: status.doubtful.length ? "Fit again" : "Fit the body" });
  [doubtful, nextDoubtful, byId("report").hidden, byId("doubtful").disabled] = [status.doubtful, 0, !status.report, !status.doubtful.length];
  if (start && status.failed) fail(status);
  else if (start) go({ mode: at.mode === "outline" ? "outline" : "correct" });
}

const toDoubtful = () => doubtful.length && !isBlind() && go(doubtful[nextDoubtful++ % doubtful.length]);
const KEYS = {
  w: () => go({ point: wrapped(at.point - 1, names().length) }),
  s: () => go({ point: wrapped(at.point + 1, names().length) }),
  a: () => step(-1),
  d: () => step(1),
  arrowleft: () => step(-1),
  arrowright: () => step(1),
  q: () => go({ camera: wrapped(at.camera - 1, trial.cameras.length) }),
  e: () => go({ camera: wrapped(at.camera + 1, trial.cameras.length) }),
  f: view.reset,
  n: toDoubtful,
  enter: () => (shown.mask ? (shown.mask.close(), view.draw()) : accept()),
  escape: () => shown.mask && (Object.assign(shown.mask, { corners: [], prompts: [] }), view.draw()),
  delete: () => !shown.mask && shown.own.marks[shown.point] && place([[shown.point, null]]).then(() => go({})),
  "ctrl+h": () => ((skeleton = !skeleton), draw()),
  "ctrl+z": undo,
};
KEYS.backspace = KEYS.delete;

addEventListener("keydown", (event) => {
  const action = KEYS[(event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key.toLowerCase()];
  if (!action || event.target.matches("input:not([type]), [type=number]")) return;
  event.preventDefault();
  if (!event.repeat || document.body.dataset.shown) act(action);
});
byId("view").addEventListener("pointerdown", (event) => {
  document.activeElement.blur();
  const [point, left] = [shown && view.toImage(event), event.button === 0];
  if (!shown || view.isPanning(event) || !view.inside(point)) return;
  if (!shown.mask) return act(() => set(point, left, "person"));
  byId("view").setPointerCapture(event.pointerId);
  const segmenting = shown.mask.press(point, left, view.region());
  if (segmenting) hint("Segmenting…");
  segmenting?.then(draw, fail);
  view.draw();
});
byId("view").addEventListener("pointermove", (event) => shown?.mask?.drag(view.toImage(event)));
byId("view").addEventListener("pointerup", () => shown?.mask?.release());
byId("accept-all").onclick = () =>
  act(async () => {
    const { suggested, snapped, marks } = shown.own;
    const free = suggested.flatMap((point, index) => (snapped[index] && !marks[index] ? [[index, marked(point, true, "model")]] : []));
    delete document.body.dataset.shown;
    await place(free);
    go({});
  });
byId("undo").onclick = () => act(undo);
byId("refit").onclick = () => inTurn(() => {}).then(() => watchFit(true)).catch(fail);
byId("doubtful").onclick = toDoubtful;
byId("clear").onclick = () => (shown.mask?.clear(), view.draw());
byId("withdraw").onclick = () => (shown.mask?.withdraw(), inTurn(() => {}).then(() => go({})));
byId("scrub").oninput = (event) => {
  at.frame = Number(event.target.value);
  if (document.body.dataset.shown) go({});
  else settled.then(() => at.frame !== shown.frame && document.body.dataset.shown && go({}));
};
byId("frame").onchange = (event) => go({ frame: Number(event.target.value) });
["operator", "repeat", "blind"].forEach((id) => (byId(id).oninput = () => ((warning = ""), go({}))));
document.querySelectorAll("[data-mode]").forEach((tab) => (tab.onclick = () => ((warning = ""), go({ mode: tab.dataset.mode, point: 0 }))));

document.title = byId("name").textContent = trial.name;
document.querySelector("[data-mode=calibrate]").disabled = !trial.control;
byId("segment").disabled = !trial.segments;
byId("segment").parentNode.title = trial.segments ? "Zoom in on the swimmer first." : "This needs the pretrained extra.";
byId("operators").append(...[...new Set(trial.operators.map((name) => name.replace(/-\d+$/, "")))].map((value) => element("option", { value })));
Object.assign(byId("scrub"), { min: trial.frames[0], max: trial.frames[1] });
trial.cameras.forEach(({ name, size }, index) => {
  const button = element("button", { onclick: () => go({ camera: index }) });
  button.append(element("canvas", { width: Math.round((120 * size[0]) / size[1]), height: 120 }), name);
  byId("cameras").append(button);
});
go({});
watchFit(false).catch(fail);
