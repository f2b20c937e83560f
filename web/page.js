// Turns the slides, and keeps the address. It needs no network, and brings the stage to life if it can.

import { readAddress, writeAddress } from "gyroscene/address";
import { find } from "gyroscene/dom";
import { say, sayProgress } from "gyroscene/status";

const slides = [...document.querySelectorAll(".slide")];
const SWIPE_PIXELS = 60;

/** What the student has changed on each slide. */
const changes = slides.map(() => "");
let current = 0;
/** @type {import("gyroscene/live").Live | undefined} */
let live;

/** @param {number} index */
function show(index) {
  current = index;
  slides.forEach((slide, other) => slide.toggleAttribute("hidden", other !== index));
  find("#number").textContent = `${index + 1} / ${slides.length}`;
  live?.open(slides[index], index, changes[index]);
}

function followTheAddress() {
  const place = readAddress(slides.length);
  changes[place.index] = place.changes;
  show(place.index);
}

/** @param {number} steps */
function turn(steps) {
  if (!slides[current + steps]) return;
  show(current + steps);
  writeAddress({ index: current, changes: changes[current] });
  scrollTo(0, 0);
}

// A control that kept the focus after a click would take Space for itself. One that the keyboard pressed keeps it.
addEventListener("click", ({ target, detail: clicks }) => {
  const control = target instanceof Element && target.closest("button, [type=checkbox]");
  if (clicks && control instanceof HTMLElement) control.blur();
});

addEventListener("keydown", (event) => {
  const inAControl = event.target instanceof Element && event.target.matches("input, select");
  if (inAControl || event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
  const steps = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[event.key];
  if (!steps) return;
  event.preventDefault();
  turn(steps);
});

/** @type {Touch | undefined} */
let swipe;
addEventListener("touchstart", (event) => {
  const taken = event.target instanceof Element && event.target.closest("canvas, input, pre, table, .maths");
  swipe = taken || event.touches.length > 1 ? undefined : event.touches[0];
});
addEventListener("touchend", ({ changedTouches: [end] }) => {
  if (!swipe) return;
  const across = end.clientX - swipe.clientX;
  if (Math.abs(across) > Math.max(SWIPE_PIXELS, 2 * Math.abs(end.clientY - swipe.clientY))) turn(-Math.sign(across));
});

addEventListener("hashchange", followTheAddress);
find("#back").addEventListener("click", () => turn(-1));
find("#next").addEventListener("click", () => turn(1));
find("#turning").hidden = slides.length < 2;
followTheAddress();

/** @param {number} index @param {string} changed */
function noteChanges(index, changed) {
  if (changes[index] === changed) return;
  changes[index] = changed;
  if (index === current) writeAddress({ index, changes: changed });
}

let forbidden = false;
addEventListener("securitypolicyviolation", ({ blockedURI, disposition }) => {
  if (disposition !== "enforce" || !blockedURI.startsWith(new URL(payload.pyodide).origin)) return;
  forbidden = true;
  say(`These are stills: this site's security policy forbids ${new URL(blockedURI).host}. Download the page to run it.`);
});

/** @type {Payload} */
const payload = JSON.parse(find("#payload").textContent ?? "");

/** @param {string} reason @param {() => void} [retry] */
function giveUp(reason, retry) {
  if (!forbidden) say(`These are stills: ${reason}.`, retry);
}

/** A browser remembers that a module could not be fetched until the page is loaded again. */
function reload() {
  location.reload();
}

async function comeAlive() {
  if (!document.createElement("canvas").getContext("webgl2")) return giveUp("this browser has no WebGL 2");
  sayProgress("fetching three.js (1 of 4)", reload);
  const { Live } = await import("gyroscene/live");
  live = new Live(payload, { giveUp, noteChanges, reload, reopen: () => show(current) });
  show(current);
}

comeAlive().catch(() => giveUp("three.js could not be fetched", reload));
