// Plots, whose lines and ticks come as shares of their width and height.

import { colour, make, styled } from "gyroscene/dom";

const SVG = "http://www.w3.org/2000/svg";

/** @param {string} path @param {string} role @param {number} weight */
function stroke(path, role, weight) {
  const element = document.createElementNS(SVG, "path");
  element.setAttribute("d", path);
  Object.assign(element.style, { stroke: colour(role), strokeWidth: `${weight}px` });
  return element;
}

/** A point that is not a number leaves a gap. @param {Float32Array} points @param {boolean} asDots */
function pathThrough(points, asDots) {
  let path = "";
  let command = "M";
  for (let index = 0; index < points.length; index += 2) {
    const isKnown = !Number.isNaN(points[index + 1]);
    if (isKnown) path += `${command}${points[index]} ${points[index + 1]}${asDots ? "h0" : ""}`;
    command = isKnown && !asDots ? "L" : "M";
  }
  return path;
}

/** @param {Pair} band */
function shaded([start, end]) {
  const element = stroke(`M${start} 0H${end}V1H${start}Z`, "torque", 1);
  Object.assign(element.style, { fill: colour("torque"), opacity: 0.25 });
  element.classList.add("band");
  return element;
}

/** @param {number} time */
function flag(time) {
  const element = stroke(`M${time} 0V1`, "quiet", 1.5);
  element.classList.add("flag");
  return element;
}

/** @param {Chart} chart @param {Float32Array} numbers */
function drawn({ title, legend, across, up, lines, flags, bands }, numbers) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 1 1");
  svg.setAttribute("preserveAspectRatio", "none");
  const grid = [...across.map(([x]) => `M${x} 0V1`), ...up.map(([y]) => `M0 ${1 - y}H1`)];
  svg.append(stroke(grid.join(""), "hover", 1));
  svg.append(...bands.map(shaded), ...flags.map(flag));
  for (const { role, weight, style, points: [start, count] } of lines) {
    const line = stroke(pathThrough(numbers.subarray(start, start + count), style === "dots"), role, 0.7 * weight);
    if (style === "dashed") line.style.strokeDasharray = "6 7";
    if (style === "dots") line.style.strokeLinecap = "round";
    if (count) svg.append(line);
  }
  const ticks = [
    ...across.map(([x, label]) => styled("across", label, { left: `${100 * x}%` })),
    ...up.map(([y, label]) => styled("up", label, { bottom: `${100 * y}%` })),
  ];
  const names = legend.map(([text, role]) => styled("name", text, { color: colour(role) }));
  const caption = make("figcaption", {}, styled("unit", title), ...names);
  return make("figure", {}, caption, ...(lines.length ? [make("div", {}, svg, ...ticks)] : []));
}

/** @param {HTMLElement} parent @param {Chart[]} charts @param {Float32Array} numbers */
export function showCharts(parent, charts, numbers) {
  parent.replaceChildren(...charts.map((chart) => drawn(chart, numbers)));
}
