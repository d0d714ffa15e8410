// Brings a page's charts, animations and maps to life. Page::widget() writes their data.
"use strict";

const make = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);
const themed = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);

function selectAll(text) {
  getSelection().selectAllChildren(text);
}

// A picture with lettering scrolls, where shrinking would make that too small to read.
function keepLegible(image) {
  image.onload = () => (image.style.minWidth = `${0.78 * image.naturalWidth}px`);
  image.onload();
}

// Gives a text that stands for a file its buttons. Its name may change.
function offerFile(box) {
  const text = box.querySelector("pre");
  const copy = make("button", { textContent: "Copy" });
  const download = make("button", { textContent: "Download" });
  copy.onclick = async () => {
    selectAll(text);
    await navigator.clipboard.writeText(text.textContent);
    copy.textContent = "Copied";
  };
  copy.onblur = () => (copy.textContent = "Copy");
  download.onclick = () => {
    const href = URL.createObjectURL(new Blob([text.textContent], { type: "text/plain" }));
    make("a", { href, download: box.dataset.name }).click();
  };
  text.before(copy, download);
}

// A pane that shows one of several solutions. Returns the function that chooses it.
function showExhibits(widget, exhibits, marked) {
  const list = make("select", { ariaLabel: "The solution to show" });
  list.append(...exhibits.map(({ title }) => new Option(title)));
  const details = make("p", { ariaLive: "polite" });
  const image = make("img");
  const picture = make("div", { className: "picture", tabIndex: 0 });
  const file = make("div", { className: "file" });
  const pane = make("div", { className: "exhibit" });
  picture.append(image);
  keepLegible(image);
  file.append(make("pre", { tabIndex: 0 }));
  offerFile(file);
  pane.append(list, details, picture, file);
  widget.after(pane);
  const choose = async (index) => {
    const exhibit = exhibits[(list.selectedIndex = index)];
    details.textContent = exhibit.details;
    file.dataset.name = exhibit.name;
    file.querySelector("pre").textContent = exhibit.text;
    picture.hidden = !exhibit.picture;
    marked(index);
    if (!exhibit.picture) return;
    const bytes = Uint8Array.from(atob(exhibit.picture), (letter) => letter.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const svg = await new Response(unpacked).text();
    if (list.selectedIndex !== index) return;
    image.alt = exhibit.title;
    image.src = "data:image/svg+xml," + encodeURIComponent(svg);
  };
  list.onchange = () => choose(list.selectedIndex);
  return choose;
}

function showMap(widget, { exhibits, chosen }) {
  const cells = [...widget.querySelectorAll(".cells button")];
  const mark = (index) => cells.forEach((cell, i) => (cell.ariaPressed = i === index));
  const choose = showExhibits(widget, exhibits, mark);
  cells.forEach((cell, i) => (cell.onclick = () => choose(i)));
  choose(chosen);
}

// Pointing at a part of the picture gives its row of the table.
function showParts(widget, { columns, rows }) {
  const places = rows.map(({ place }) => place);
  const image = widget.querySelector("img");
  const readout = make("output", { textContent: "Point at a part of the picture to read it." });
  const spot = make("div", { className: "spot", hidden: true });
  image.after(spot);
  widget.append(readout);
  image.onpointermove = image.onpointerdown = ({ offsetX, offsetY }) => {
    const scale = image.width / image.naturalWidth;
    const gap = (at, from, length) => Math.max(from - at / scale, at / scale - from - length, 0);
    const gaps = places.map(([x, y, w, h]) => Math.hypot(gap(offsetX, x, w), gap(offsetY, y, h)));
    const index = gaps.indexOf(gaps.reduce((a, b) => Math.min(a, b)));
    if ((spot.hidden = gaps[index] > 6)) return void (image.title = "");
    const [left, top, width, height] = places[index].map((length) => `${length * scale}px`);
    Object.assign(spot.style, { left, top, width, height });
    image.title = readout.textContent = rows[index].cells.map((cell, i) => `${columns[i]} ${cell}`).join(", ");
  };
}

// Chart.js paints its own legend on the canvas, where no keyboard can reach it.
function legendOf(chart) {
  const legend = make("div", { className: "legend" });
  chart.data.datasets.forEach(({ label, hidden, borderColor }, i) => {
    const box = make("input", { type: "checkbox", checked: !hidden });
    box.style.accentColor = borderColor;
    box.onchange = () => {
      if (box.checked) chart.options.scales.y.min = chart.options.scales.y.max = undefined;
      chart.setDatasetVisibility(i, box.checked);
      chart.update();
    };
    const entry = make("label");
    entry.append(box, " " + label);
    legend.append(entry);
  });
  return legend;
}

function makeLogarithmic(axis) {
  const isRound = (value) => /^[125]e/.test(Number(value.toPrecision(6)).toExponential());
  axis.type = "logarithmic";
  axis.afterBuildTicks = (scale) => {
    const isShown = ({ value }) => isRound(value) && value >= scale.min && value <= scale.max;
    const isPower = ({ value }) => value.toExponential(0).startsWith("1");
    const round = scale.ticks.filter(isShown);
    scale.ticks = round.length > 9 ? round.filter(isPower) : round;
  };
  axis.ticks.callback = (value) =>
    value < 1e-3 || value >= 1e7
      ? value.toExponential(0)
      : value.toLocaleString("en", { maximumSignificantDigits: 1 });
}

function drawBands(drawn, allSeries) {
  const { ctx: pen, scales } = drawn;
  allSeries.forEach(({ x, low, high, color }, index) => {
    if (!drawn.isDatasetVisible(index)) return;
    const known = [...low.keys()].filter((i) => low[i] !== null && high[i] !== null);
    const edge = (values) => known.map((i) => [scales.x.getPixelForValue(x[i]), scales.y.getPixelForValue(values[i])]);
    pen.save();
    pen.beginPath();
    trace(pen, [...edge(low), ...edge(high).reverse()].flat());
    Object.assign(pen, { fillStyle: color, globalAlpha: 0.18 }).fill();
    pen.restore();
  });
}

function showChart(widget, chart) {
  const axis = (text) => ({
    title: { display: true, text, color: () => themed("--muted") },
    ticks: { color: () => themed("--muted"), maxRotation: 0, includeBounds: false },
    grid: { color: () => themed("--grid") },
  });
  const datasets = chart.series.map((series) => ({
    label: series.name,
    data: series.x.map((x, i) => ({ x, y: series.y[i] })),
    hidden: series.hidden,
    borderColor: series.color,
    backgroundColor: series.color,
    borderWidth: 2,
    pointRadius: series.x.length < 20 ? 3 : 0,
  }));
  const x = { ...axis(chart.xTitle), type: "linear", bounds: "data" };
  const y = { ...axis(chart.yTitle), min: chart.yRange[0], max: chart.yRange[1] };
  if (chart.logarithmicY) makeLogarithmic(y);
  if (chart.logarithmic) {
    makeLogarithmic(x);
  } else {
    x.min = 0;
    // A tick at the very end of the data would run into the one before it.
    x.afterBuildTicks = ({ ticks }) => {
      if (ticks.length > 2 && ticks.at(-1).value - ticks.at(-2).value < 0.9 * ticks[1].value) ticks.pop();
    };
  }
  y.suggestedMin = chart.series.flatMap(({ low }) => low).filter(Number.isFinite).sort((a, b) => a - b)[0];
  y.suggestedMax = chart.series.flatMap(({ high }) => high).filter(Number.isFinite).sort((a, b) => b - a)[0];
  const drawn = new Chart(widget.querySelector("canvas"), {
    type: "line",
    plugins: [{ beforeDatasetsDraw: (own) => drawBands(own, chart.series) }],
    data: { datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "nearest", intersect: false },
      plugins: { legend: { display: false } },
      scales: { x, y },
    },
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => drawn.update());
  if (chart.exhibits.length === 0) return widget.prepend(legendOf(drawn));

  // The first series has a point for each exhibit, and the second marks the answer.
  Object.assign(datasets[1], { pointRadius: 9, pointHoverRadius: 9, backgroundColor: "#0000" });
  const choose = showExhibits(widget, chart.exhibits, (index) => {
    datasets[0].pointRadius = chart.exhibits.map((_, i) => (i === index ? 6 : 3));
    drawn.update();
  });
  drawn.options.onClick = (_, [point]) => point && choose(point.datasetIndex ? chart.chosen : point.index);
  widget.prepend(legendOf(drawn));
  choose(chart.chosen);
}

// The shapes of gp/picture/scene.hpp, as gp/picture/animation.hpp lists their numbers.
function trace(pen, numbers) {
  for (let i = 0; i < numbers.length; i += 2) pen.lineTo(numbers[i], numbers[i + 1]);
}
const painters = {
  line(pen, [width, ...points]) {
    trace(pen, points);
    pen.lineWidth = width;
    pen.lineCap = pen.lineJoin = "round";
    pen.stroke();
  },
  polygon(pen, points) {
    trace(pen, points);
    pen.fill();
  },
  box(pen, numbers) {
    pen.roundRect(...numbers);
    pen.fill();
  },
  circle(pen, numbers) {
    pen.arc(...numbers, 0, 2 * Math.PI);
    pen.fill();
  },
  text(pen, [x, y, size, width, bold, align], text) {
    pen.font = `${bold ? "bold" : ""} ${size}px sans-serif`;
    const spare = Math.max(width - pen.measureText(text).width, 0); // this font may be narrower
    pen.fillText(text, x + (spare * align) / 2, y, width);
  },
  clip(pen, numbers) {
    pen.restore();
    pen.save();
    pen.rect(...numbers);
    pen.clip();
  },
};

function paintFrame(canvas, film, index) {
  const pen = canvas.getContext("2d");
  pen.save();
  for (const shape of film.frames[index].map((number) => film.shapes[number])) {
    pen.beginPath();
    pen.fillStyle = pen.strokeStyle = shape.color;
    painters[shape.kind](pen, shape.tenths.map((tenth) => tenth / 10), shape.text);
  }
  pen.restore();
}

function showAnimation(widget, film) {
  const canvas = widget.querySelector("canvas");
  const sharpness = Math.max(devicePixelRatio, 1);
  canvas.width = sharpness * film.width;
  canvas.height = sharpness * film.height;
  canvas.getContext("2d").scale(sharpness, sharpness);
  const button = make("button");
  const slider = make("input", { type: "range", max: film.frames.length - 1, value: 0, ariaLabel: "Frame" });
  canvas.after(button, slider);

  let timer = null;
  const paint = () => paintFrame(canvas, film, slider.valueAsNumber);
  const step = () => {
    slider.value = (slider.valueAsNumber + 1) % film.frames.length;
    if (widget.offsetParent) paint();
  };
  const play = (on) => {
    clearInterval(timer);
    timer = on ? setInterval(step, 1000 / film.rate) : null;
    button.textContent = on ? "Pause" : "Play";
    paint();
  };
  button.onclick = () => play(timer === null);
  slider.oninput = () => play(false);
  play(!matchMedia("(prefers-reduced-motion)").matches);
}

document.querySelectorAll(".lettered img").forEach(keepLegible);
document.querySelectorAll(".file").forEach(offerFile);
const shows = { chart: showChart, animation: showAnimation, map: showMap, parts: showParts };
for (const data of document.querySelectorAll("main script")) {
  shows[data.parentNode.className](data.parentNode, JSON.parse(data.textContent));
}
// Ctrl+A in a text selects that text, and not the page.
addEventListener("keydown", (event) => {
  if (event.key !== "a" || !(event.ctrlKey || event.metaKey) || !event.target.matches("pre")) return;
  event.preventDefault();
  selectAll(event.target);
});
