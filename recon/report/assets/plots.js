// Line plots with a band of `width` standard deviations about each line.
const COLOURS = { left: "#c8501e", right: "#0b6fa4" };
const words = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

function bandPlot(container, x, lines, { xLabel, yLabel, width, marks = [], height = 195 }) {
  const series = [{ label: xLabel }], columns = [x], bands = [];
  for (const { label, values, sigma } of lines) {
    const stroke = COLOURS[label] ?? "#26715a";
    series.push({ label, stroke, width: 2, points: { show: x.length < 3 } });
    columns.push(values);
    if (!sigma) continue;
    for (const sign of [1, -1]) {
      series.push({ stroke: "transparent", class: "edge", points: { show: false } });
      columns.push(values.map((value, i) => (value === null || sigma[i] === null ? null : value + sign * width * sigma[i])));
    }
    bands.push({ series: [series.length - 2, series.length - 1], fill: stroke + "33" });
  }
  function drawMarks({ ctx, bbox, valToPos }) {
    ctx.save();
    Object.assign(ctx, { strokeStyle: "#566673", lineWidth: 1 }).setLineDash([3, 4]);
    ctx.beginPath();
    for (const mark of marks) {
      ctx.moveTo(valToPos(mark, "x", true), bbox.top);
      ctx.lineTo(valToPos(mark, "x", true), bbox.top + bbox.height);
    }
    ctx.stroke();
    ctx.restore();
  }
  const small = { labelSize: 16, labelFont: "12px sans-serif", font: "11px sans-serif" };
  const options = {
    width: container.clientWidth, height, series, bands, scales: { x: { time: false } },
    axes: [{ label: xLabel, size: 28, ...small }, { label: yLabel, size: 44, ...small }],
    cursor: { y: false, drag: { x: false }, points: { show: false } }, hooks: { draw: [drawMarks] },
  };
  container.replaceChildren();
  const plot = new Libraries.uPlot(options, columns, container);
  container.querySelectorAll(".edge").forEach((entry) => (entry.style.display = "none"));
  new ResizeObserver(() => plot.setSize({ width: container.clientWidth, height })).observe(plot.root.parentElement);
  return plot;
}

// A plot against time, with a list to choose its subject from, and a playhead.
function linkedPlot(name, time, choices, first, options, seek, chosen = () => {}) {
  const select = document.getElementById(`${name}-choice`), container = document.getElementById(`${name}-plot`);
  const playhead = Object.assign(document.createElement("div"), { className: "playhead" }), lines = new Map(choices);
  let plot, now = time[0];
  function show(seconds) {
    now = seconds;
    playhead.style.left = `${(100 * (now - time[0])) / (time.at(-1) - time[0] || 1)}%`;
    const index = time.findIndex((moment) => moment >= now - 1e-4);
    if (index >= 0) plot.setLegend({ idx: index });
  }
  function rebuild() {
    plot?.destroy();
    plot = bandPlot(container, time, lines.get(select.value), { xLabel: "Time, s", width: 2, ...options });
    plot.over.append(playhead);
    plot.over.onpointerdown = plot.over.onpointermove = (event) => event.buttons && seek(plot.posToVal(event.offsetX, "x"));
    chosen(lines.get(select.value));
    queueMicrotask(() => show(now));
  }
  for (const key of lines.keys()) select.add(new Option(words(key), key, false, key === first));
  select.onchange = rebuild;
  rebuild();
  return { show };
}

function cyclePlots(container, { percent, ...curves }) {
  const units = { _deg: "Degrees", _m_s: "m/s", _m: "m" };
  for (const [name, { mean, sd }] of Object.entries(curves)) {
    const suffix = Object.keys(units).find((ending) => name.endsWith(ending));
    const card = container.appendChild(Object.assign(document.createElement("div"), { className: "card" }));
    card.append(words(name.slice(0, -suffix.length)));
    const options = { xLabel: "% of the kick", yLabel: units[suffix], width: 1, height: 170 };
    const plot = bandPlot(card.appendChild(document.createElement("div")), percent, [{ label: "mean", values: mean, sigma: sd }], options);
    plot.root.querySelector(".u-legend").style.display = "none";
  }
}
