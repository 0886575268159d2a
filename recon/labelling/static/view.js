// The large picture, with zoom, pan and the magnifier. Coordinates are pixels, with (0, 0) the first one's centre.
import { byId } from "./api.js";

const canvas = byId("view");
const magnifier = byId("magnifier");
const places = new Map(); // each camera keeps its own zoom
let size = [1, 1];
let place = null;
let paint = () => {};
let pointer = null;

const fitted = () => ({ x: size[0] / 2, y: size[1] / 2, zoom: Math.min(canvas.clientWidth / size[0], canvas.clientHeight / size[1]) });

export function show(camera, painter) {
  [size, paint] = [camera.size, painter];
  if (!places.has(camera.name)) places.set(camera.name, fitted());
  place = places.get(camera.name);
  draw();
}

export function reset() {
  Object.assign(place, fitted());
  draw();
}

export const toImage = (event) => {
  const box = canvas.getBoundingClientRect();
  return [
    place.x + (event.clientX - box.left - box.width / 2) / place.zoom - 0.5,
    place.y + (event.clientY - box.top - box.height / 2) / place.zoom - 0.5,
  ];
};

export const inside = ([x, y]) => x >= -0.5 && y >= -0.5 && x < size[0] - 0.5 && y < size[1] - 0.5;

export function region() {
  const [across, down] = [canvas.clientWidth / 2 / place.zoom, canvas.clientHeight / 2 / place.zoom];
  return [Math.max(place.x - across, 0), Math.max(place.y - down, 0), Math.min(place.x + across, size[0]), Math.min(place.y + down, size[1])];
}

// `painter` draws in pixels of the image, and is told how many of them one pixel of the screen is.
export function render(target, x, y, zoom, painter, ratio = 1) {
  const context = target.getContext("2d");
  context.resetTransform();
  context.clearRect(0, 0, target.width, target.height);
  context.translate(target.width / 2, target.height / 2);
  context.scale(zoom * ratio, zoom * ratio);
  context.translate(0.5 - x, 0.5 - y);
  painter(context, 1 / zoom);
}

export function draw() {
  if (!place) return;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  render(canvas, place.x, place.y, place.zoom, paint, devicePixelRatio);
  magnifier.hidden = !pointer;
  if (!pointer) return;
  const [x, y] = toImage(pointer);
  magnifier.classList.toggle("left", pointer.offsetX > canvas.clientWidth - 260 && pointer.offsetY < 260);
  render(magnifier, x + 0.5, y + 0.5, Math.max(4, 3 * place.zoom), paint);
  const context = magnifier.getContext("2d");
  context.resetTransform();
  context.fillStyle = "#ffe14d";
  for (const start of [78, 106]) [[start, 99.5, 16, 1], [99.5, start, 1, 16]].forEach((bar) => context.fillRect(...bar));
}

export const isPanning = (event) => event.shiftKey || event.button === 1 || Boolean(event.buttons & 4);

canvas.addEventListener("contextmenu", (event) => event.preventDefault());
canvas.addEventListener("pointerleave", () => ((pointer = null), draw()));
canvas.addEventListener("pointermove", (event) => {
  if (!place) return;
  if (event.buttons && isPanning(event)) {
    place.x -= event.movementX / place.zoom;
    place.y -= event.movementY / place.zoom;
  }
  pointer = event;
  requestAnimationFrame(draw);
});
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  const before = toImage(event);
  place.zoom = Math.min(Math.max(place.zoom * Math.exp(-event.deltaY / 400), fitted().zoom / 2), 30);
  const after = toImage(event);
  place.x += before[0] - after[0];
  place.y += before[1] - after[1];
  draw();
});
new ResizeObserver(draw).observe(canvas);
