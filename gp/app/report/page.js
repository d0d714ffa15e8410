// Brings a page's charts, animations and maps to life. Page::widget() writes their data.
"use strict";

function showChart(canvas, chart) {
  const axis = (text) => ({ title: { display: true, text }, grid: { color: "#f1f5f9" } });
  const datasets = chart.series.map((series) => ({
    label: series.name,
    data: series.x.map((x, i) => ({ x, y: series.y[i] })),
    hidden: series.hidden,
    borderColor: series.color,
    backgroundColor: series.color,
    borderWidth: 2,
    pointRadius: series.x.length < 20 ? 3 : 0,
  }));
  const x = { ...axis(chart.xTitle), type: chart.logarithmic ? "logarithmic" : "linear" };
  x.bounds = "data";
  x.ticks = { maxRotation: 0, includeBounds: false };
  if (chart.logarithmic) {
    const isRound = (value) => /^[125]e/.test(Number(value.toPrecision(6)).toExponential());
    x.afterBuildTicks = (scale) => {
      const isShown = ({ value }) => isRound(value) && value >= scale.min && value <= scale.max;
      scale.ticks = scale.ticks.filter(isShown);
    };
    x.ticks.callback = (value) => value.toLocaleString("en", { maximumSignificantDigits: 1 });
  } else {
    x.min = 0;
    // A tick at the very end of the data would run into the one before it.
    x.afterBuildTicks = ({ ticks }) => {
      if (ticks.length > 2 && ticks.at(-1).value - ticks.at(-2).value < 0.9 * ticks[1].value) ticks.pop();
    };
  }
  new Chart(canvas, {
    type: "line",
    data: { datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "nearest", intersect: false },
      plugins: { legend: { labels: { boxWidth: 12 } } },
      scales: { x, y: axis(chart.yTitle) },
    },
  });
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

function showAnimation(canvas, film) {
  const sharpness = Math.max(devicePixelRatio, 1);
  canvas.width = sharpness * film.width;
  canvas.height = sharpness * film.height;
  canvas.getContext("2d").scale(sharpness, sharpness);
  const button = document.createElement("button");
  const slider = document.createElement("input");
  Object.assign(slider, { type: "range", max: film.frames.length - 1, value: 0 });
  slider.ariaLabel = "Frame";
  canvas.after(button, slider);

  let timer = null;
  const paint = () => paintFrame(canvas, film, slider.valueAsNumber);
  const step = () => {
    slider.value = (slider.valueAsNumber + 1) % film.frames.length;
    paint();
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

for (const [kind, show] of [[".chart", showChart], [".animation", showAnimation]]) {
  for (const widget of document.querySelectorAll(kind)) {
    show(widget.querySelector("canvas"), JSON.parse(widget.querySelector("script").textContent));
  }
}
for (const cell of document.querySelectorAll(".map a")) {
  const readout = cell.closest(".map").querySelector("output");
  cell.onmouseenter = cell.onfocus = () => (readout.textContent = cell.title);
}
