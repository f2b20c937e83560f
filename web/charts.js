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

/** @param {Chart} chart @param {Float32Array} numbers */
function drawn({ title, legend, across, up, lines }, numbers) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 1 1");
  svg.setAttribute("preserveAspectRatio", "none");
  const grid = [...across.map(([x]) => `M${x} 0V1`), ...up.map(([y]) => `M0 ${1 - y}H1`)];
  svg.append(stroke(grid.join(""), "hover", 1));
  for (const { role, weight, points: [start, count] } of lines) {
    if (count) svg.append(stroke(`M${numbers.subarray(start, start + count).join(" ")}`, role, 0.7 * weight));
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
