// The sliders and buttons that Python lists. They are kept from list to list, so that a drag is not broken off.

import { colour, make, styled } from "gyroscene/dom";

/** @typedef {(id: string, value: Value) => void} Send */
/** @typedef {{ element: HTMLElement, update?: (control: Control) => void }} Row */

/** @type {Map<string, Row>} */
let rows = new Map();
const refusalLine = make("p", { id: "refusal", role: "alert" });

/** @param {Control} control @param {Send} send @returns {Row} */
function slider({ id, label, role = "quiet", log }, send) {
  const range = make("input", { type: "range", ariaLabel: label });
  const field = make("input", { type: "number", step: "any", ariaLabel: `${label}, exactly` });
  const [forth, back] = log ? [Math.log, Math.exp] : [Number, Number];
  range.style.accentColor = colour(role);
  range.addEventListener("input", () => {
    field.value = String(Number(back(range.valueAsNumber).toPrecision(3)));
    send(id, field.valueAsNumber);
  });
  // A value that is half typed, or a thumb that is held, must not be overwritten. A refused value must be.
  let typing = false;
  field.addEventListener("input", () => (typing = true));
  field.addEventListener("blur", () => (typing = false));
  field.addEventListener("change", () => {
    typing = false;
    if (Number.isFinite(field.valueAsNumber)) send(id, field.valueAsNumber);
  });
  return {
    element: make("div", { className: "slider" }, styled("name", label, { color: colour(role) }), range, field),
    update({ value, span: [low, high] = [0, 1] }) {
      const text = String(Number(Number(value).toPrecision(6)));
      if (!typing && field.value !== text) field.value = text;
      if (range.matches(":active, :focus-visible")) return;
      Object.assign(range, { min: forth(low), max: forth(high), step: (forth(high) - forth(low)) / 200 });
      range.valueAsNumber = forth(Number(value));
    },
  };
}

/** @param {Control} control @param {Send} send @returns {Row} */
function rowFor(control, send) {
  const { kind, id, label, options = {} } = control;
  if (kind === "slider") return slider(control, send);
  if (kind === "button") return { element: make("button", { onclick: () => send(id, true) }, label) };
  if (kind === "checkbox") {
    const box = make("input", { type: "checkbox" });
    box.addEventListener("change", () => send(id, box.checked));
    return { element: make("label", {}, box, ` ${label}`), update: ({ value }) => (box.checked = Boolean(value)) };
  }
  if (kind === "choice") {
    const items = Object.entries(options).map(([value, text]) => make("option", { value }, text));
    const select = make("select", {}, ...items);
    select.addEventListener("change", () => send(id, select.value));
    return { element: make("label", {}, `${label} `, select), update: ({ value }) => (select.value = String(value)) };
  }
  return { element: make(kind === "heading" ? "h3" : "p", {}, label) };
}

/** @param {HTMLElement} parent @param {Control[]} controls @param {Send} send */
export function showControls(parent, controls, send) {
  const before = rows;
  rows = new Map();
  for (const control of controls) {
    const key = JSON.stringify([control.id, control.label, control.options]);
    const row = before.get(key) ?? rowFor(control, send);
    row.element.title = control.tip ?? "";
    row.element.dataset.control = control.id;
    row.update?.(control);
    rows.set(key, row);
  }
  for (const [key, row] of before) if (!rows.has(key)) row.element.remove();
  [...rows.values()].forEach(({ element }, index) => {
    const present = parent.querySelectorAll(":scope > [data-control]")[index] ?? null;
    if (present !== element) parent.insertBefore(element, present);
  });
}

/** Says why a value was refused, directly under its control. @param {Refusal | null} refusal */
export function showRefusal(refusal) {
  const row = [...rows.values()].find(({ element }) => element.dataset.control === refusal?.control);
  if (!refusal || !row) return refusalLine.remove();
  if (row.element.nextSibling === refusalLine && refusalLine.textContent === refusal.text) return;
  refusalLine.textContent = refusal.text;
  row.element.after(refusalLine);
  refusalLine.scrollIntoView({ block: "nearest" });
}
