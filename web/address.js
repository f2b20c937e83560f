// Reads and writes the address, which holds the slide and the values that the student has changed.

// Safari refuses more than 100 writes in 10 s, and some of its versions more than 100 in 30 s.
const MILLISECONDS_BETWEEN_WRITES = 350;

/** @typedef {{ index: number, changes: string }} Place */

/** @type {Place | undefined} */
let unwritten;
let coolingOff = false;

/** @param {number} slideCount @returns {Place} */
export function readAddress(slideCount) {
  // A write that is still waiting belongs to the address that the student has just left.
  unwritten = undefined;
  const query = new URLSearchParams(location.hash.slice(1));
  const number = Math.trunc(Number(query.get("slide"))) || 1;
  return { index: Math.min(Math.max(number, 1), slideCount) - 1, changes: query.get("set") ?? "" };
}

function flush() {
  coolingOff = Boolean(unwritten);
  if (!unwritten) return;
  const query = new URLSearchParams({ slide: String(unwritten.index + 1) });
  if (unwritten.changes) query.set("set", unwritten.changes);
  unwritten = undefined;
  setTimeout(flush, MILLISECONDS_BETWEEN_WRITES);
  // A bare fragment would be resolved against the parent's address in a frame that was given as `srcdoc`.
  history.replaceState(null, "", `${location.href.split("#")[0]}#${query}`);
}

/** @param {Place} place */
export function writeAddress(place) {
  unwritten = place;
  if (!coolingOff) flush();
}
