// Turns the slides, and keeps the address. It needs no network, and brings the stage to life if it can.

import { find } from "gyroscene/dom";

const slides = [...document.querySelectorAll(".slide")];
const status = find("#status");
const SWIPE_PIXELS = 60;

/** @typedef {{ index: number, changes: [string, Value][] }} Place */

/** @returns {Place} */
function placeInTheAddress() {
  const query = new URLSearchParams(location.hash.slice(1));
  const index = Math.min(Math.max(Math.trunc(Number(query.get("slide"))) || 1, 1), slides.length) - 1;
  try {
    return { index, changes: [...new Map(JSON.parse(query.get("set") ?? "[]"))] };
  } catch {
    return { index, changes: [] };
  }
}

let place = placeInTheAddress();
/** @type {import("gyroscene/live").Live | undefined} */
let live;

function remember() {
  const query = new URLSearchParams({ slide: String(place.index + 1) });
  if (place.changes.length) query.set("set", JSON.stringify(place.changes));
  history.replaceState(null, "", `#${query}`);
}

/** @param {Place} next */
function show(next) {
  place = next;
  slides.forEach((slide, index) => slide.toggleAttribute("hidden", index !== place.index));
  find("#number").textContent = `${place.index + 1} / ${slides.length}`;
  live?.open(slides[place.index], place.index, place.changes);
}

/** @param {number} steps */
function turn(steps) {
  if (!slides[place.index + steps]) return;
  show({ index: place.index + steps, changes: [] });
  remember();
  scrollTo(0, 0);
}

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
  const taken = event.target instanceof Element && event.target.closest("canvas, input, pre, table");
  swipe = taken || event.touches.length > 1 ? undefined : event.touches[0];
});
addEventListener("touchend", ({ changedTouches: [end] }) => {
  if (!swipe) return;
  const across = end.clientX - swipe.clientX;
  if (Math.abs(across) > Math.max(SWIPE_PIXELS, 2 * Math.abs(end.clientY - swipe.clientY))) turn(-Math.sign(across));
});

addEventListener("hashchange", () => show(placeInTheAddress()));
find("#back").addEventListener("click", () => turn(-1));
find("#next").addEventListener("click", () => turn(1));
find("#turning").hidden = slides.length < 2;
document.body.classList.add("paged");
show(place);

/** @param {string} reason */
function giveUp(reason) {
  live = undefined;
  find("#live").hidden = true;
  document.querySelector(".alive")?.classList.remove("alive");
  status.textContent = `These are stills: ${reason}.`;
}

/** @param {string | null} id None forgets them all. @param {Value} value */
function noteChange(id, value) {
  place.changes = id === null ? [] : [...place.changes.filter(([other]) => other !== id), [id, value]];
  remember();
}

async function comeAlive() {
  if (!document.createElement("canvas").getContext("webgl2")) return giveUp("this browser has no WebGL 2");
  status.textContent = "Coming alive: fetching three.js (1 of 4)…";
  const { Live } = await import("gyroscene/live");
  live = new Live(JSON.parse(find("#payload").textContent ?? ""), status, giveUp, noteChange);
  show(place);
}

comeAlive().catch(() => giveUp("three.js could not be fetched, so check the network and reload"));
