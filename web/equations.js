// The live equations, built from the trees that gyroscene/explain/markup.py makes.

import { colour, make } from "gyroscene/dom";

const SLOTS = ["left", "right", "number"];
/** A slide's own words already use these two names as classes. @type {Record<string, string>} */
const CLASSES = { maths: "symbols", words: "remark" };

/** @param {FormulaNode} node @returns {HTMLElement} */
function built([kind, text, children]) {
  const parts = children.map(built);
  const span = (/** @type {string} */ className, /** @type {(Node | string)[]} */ ...inside) => {
    return make("span", { className }, ...inside);
  };
  if (SLOTS.includes(kind)) return span(`slot ${kind}`, span("value"), text);
  if (kind === "sub" || kind === "sup") return make(kind, {}, ...parts);
  if (kind === "space" || kind === "fraction") return span(`${kind} ${text}`, ...parts);
  if (kind === "under") return span("under", ...parts, span("remark", text));
  if (kind === "valued") return span("valued", ...parts, span("slot remark", span("value")));
  if (kind.endsWith("dot")) return span(kind, ...parts, span("accent", text));
  const element = span(CLASSES[kind] ?? kind, ...(kind === "role" ? parts : [text, ...parts]));
  if (kind === "role") element.style.color = colour(text);
  return element;
}

/** @param {EquationBlock} block */
function blockOf({ kind, text, pieces }) {
  if (kind === "formula") return make("div", { className: "formula-line" }, ...pieces.map(built));
  return make(kind === "code" ? "pre" : "p", {}, text);
}

/** They take the place of the slide's still picture of them. @param {Element} slide @param {Equations} equations */
export function showEquations(slide, { blocks, numbers }) {
  const still = slide.querySelector(".still-equations");
  if (blocks) {
    slide.querySelector(".live-equations")?.remove();
    still?.after(make("div", { className: "live-equations" }, ...blocks.map(blockOf)));
  }
  slide.querySelectorAll(".live-equations .value").forEach((slot, index) => {
    if (slot.textContent !== numbers[index]) slot.textContent = numbers[index];
  });
}
