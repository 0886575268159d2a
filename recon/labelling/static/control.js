// The control frame in 3D, with the point that is next.
import { byId } from "./api.js";

const canvas = byId("control");
let [turn, tilt] = [0.5, 0.35];
let shown = null;
let onScreen = [];

export function drawControl(control, marks, chosen, choose) {
  shown = [control, marks, chosen, choose];
  const up = "xyz".indexOf(control.up.at(-1));
  const sign = control.up.startsWith("-") ? -1 : 1;
  const mean = [0, 1, 2].map((axis) => control.points.reduce((sum, point) => sum + point[axis], 0) / control.points.length);
  const reach = Math.max(...control.points.map((point) => Math.hypot(...point.map((value, axis) => value - mean[axis]))));
  const project = (point) => {
    const [a, b, c] = [1, 2, 0].map((step) => (point[(up + step) % 3] - mean[(up + step) % 3]) / reach);
    const [right, away] = [a * Math.cos(turn) - sign * b * Math.sin(turn), a * Math.sin(turn) + sign * b * Math.cos(turn)];
    const scale = 190 / (1 + 0.18 * (away * Math.cos(tilt) - sign * c * Math.sin(tilt)));
    return [230 + scale * right, 150 - 0.9 * scale * (sign * c * Math.cos(tilt) + away * Math.sin(tilt))];
  };
  const context = canvas.getContext("2d");
  const rod = (from, to, colour) => {
    context.beginPath();
    [from, to].forEach((end) => context.lineTo(...project(end)));
    context.strokeStyle = colour;
    context.stroke();
  };
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.font = "24px system-ui";
  // Points that differ along one axis only are taken to share a rod.
  control.points.slice(0, 300).forEach((point, index, all) => {
    const along = (other) => point.filter((value, axis) => Math.abs(value - other[axis]) > 0.02 * reach).length === 1;
    all.slice(0, index).filter(along).forEach((other) => rod(point, other, "#3d566a"));
  });
  ["x", "y", "z"].forEach((name, axis) => {
    const tip = mean.map((value, index) => value + 0.4 * reach * (index === axis));
    rod(mean, tip, (context.fillStyle = ["#ff7a70", "#8fe08f", "#7cc7f0"][axis]));
    context.fillText(name, ...project(tip));
  });
  onScreen = control.points.map(project);
  onScreen.forEach(([x, y], index) => {
    context.beginPath();
    context.arc(x, y, index === chosen ? 10 : 4.5, 0, 7);
    context.fillStyle = index === chosen ? "#ffe14d" : marks[index] ? "#5dff8a" : "#9db0be";
    context.fill();
  });
  context.fillStyle = "#ffe14d";
  context.fillText(control.names[chosen], 10, 28);
}

let dragged = 0;
canvas.addEventListener("pointerdown", () => (dragged = 0));
canvas.addEventListener("pointermove", (event) => {
  if (!event.buttons || !shown) return;
  dragged += Math.hypot(event.movementX, event.movementY);
  turn += event.movementX / 80;
  tilt = Math.max(-1.5, Math.min(1.5, tilt + event.movementY / 80));
  drawControl(...shown);
});
canvas.addEventListener("click", (event) => {
  const ratio = canvas.width / canvas.clientWidth;
  const distances = onScreen.map(([x, y]) => Math.hypot(x - ratio * event.offsetX, y - ratio * event.offsetY));
  if (dragged < 4 && Math.min(...distances) < 25) shown[3](distances.indexOf(Math.min(...distances)));
});
