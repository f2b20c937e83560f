// The status line, with its button for trying again.

import { find } from "gyroscene/dom";

const STALL_MILLISECONDS = 20_000;
const line = find("#status");
const button = find("#retry");
let stallTimer = 0;
/** @type {(() => void) | undefined} */
let retryAction;

button.addEventListener("click", () => retryAction?.());

/** @param {string} text @param {() => void} [retry] The button is offered only if this is given. */
export function say(text, retry) {
  clearTimeout(stallTimer);
  // A screen reader speaks the line whenever it is set.
  if (line.textContent !== text) line.textContent = text;
  button.hidden = !retry;
  retryAction = retry;
}

/** A stalled download is left running, in case the network comes back.
 * @param {string} step @param {() => void} retry */
export function sayProgress(step, retry) {
  say(`Coming alive: ${step}…`);
  stallTimer = setTimeout(() => say("These are stills: the download has stalled.", retry), STALL_MILLISECONDS);
}
