// Points, curves and the skeleton over a picture. `unit` is one pixel of the screen.
const CHAIN = ["ankle", "knee", "hip", "belly_button", "sternum", "neck", "shoulder", "elbow", "wrist"];

export function line(context, unit, points, colour, closed = false) {
  context.beginPath();
  points.forEach((point) => context.lineTo(...point));
  if (closed) context.closePath();
  Object.assign(context, { strokeStyle: colour, lineWidth: 1.3 * unit });
  context.stroke();
}

function dot(context, unit, [x, y], radius, colour, filled) {
  context.beginPath();
  context.arc(x, y, radius * unit, 0, 7);
  Object.assign(context, { strokeStyle: colour, fillStyle: colour, lineWidth: 1.4 * unit });
  filled ? context.fill() : context.stroke();
}

function skeleton(context, unit, names, points, colour) {
  for (const side of ["left_", "right_"]) {
    const chain = CHAIN.map((part) => points[Math.max(names.indexOf(part), names.indexOf(side + part))]);
    chain.slice(1).forEach((end, index) => end && chain[index] && line(context, unit, [chain[index], end], colour));
  }
}

export function drawPoints(context, unit, view, names, chosen, withSkeleton, small) {
  const places = view.marks.map((mark) => mark && [mark.x, mark.y]);
  view.outline?.forEach((loop) => line(context, unit, loop, "#ff9600", true));
  view.curves?.forEach((curve) => line(context, unit, curve, "#ffe14dbb"));
  if (withSkeleton) {
    if (view.fitted) skeleton(context, unit, names, view.fitted, "#ff960099");
    skeleton(context, unit, names, places, "#ffffffaa");
  }
  names.forEach((name, index) => {
    const [mark, suggested] = [view.marks[index], view.suggested?.[index]];
    const colour = view.wrong?.[index] ? "#ff3b2f" : name.startsWith("left_") ? "#35c3ff" : name.startsWith("right_") ? "#ff6ee0" : "#5dff8a";
    if (view.fitted?.[index]) dot(context, unit, view.fitted[index], 1.8, "#ff9600", true);
    if (!mark && suggested) dot(context, unit, suggested, small ? 2 : 6, view.snapped?.[index] === false ? "#ffffff99" : "#ffe14d", false);
    if (mark) dot(context, unit, places[index], small ? 2 : mark.visible ? 2.5 : 3.5, colour, mark.visible);
    const place = places[index] ?? suggested ?? view.fitted?.[index];
    if (place && (index === chosen || view.wrong?.[index])) dot(context, unit, place, small ? 5 : 11, view.wrong?.[index] ? colour : "white", false);
  });
}
