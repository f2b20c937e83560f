// The frame loop: it sends input to Python, and shows what comes back.

import { showCharts } from "gyroscene/charts";
import { showControls, showRefusal } from "gyroscene/controls";
import { colour, find, make, styled } from "gyroscene/dom";
import { showEquations } from "gyroscene/equations";
import { listen } from "gyroscene/pointer";
import { startPython } from "gyroscene/python";
import { Stage } from "gyroscene/stage";
import { say, sayProgress } from "gyroscene/status";

const light = matchMedia("(prefers-color-scheme: light)");
const timeline = /** @type {HTMLInputElement} */ (find("#timeline"));
const speed = /** @type {HTMLInputElement} */ (find("#speed"));
const KEYS = { " ": "pause", n: "step", r: "reset", 0: "home" };
const RESTORE_MILLISECONDS = 500;

/**
 * @typedef {object} Host What the frame loop needs from the page.
 * @property {(reason: string, retry: () => void) => void} giveUp
 * @property {(index: number, changes: string) => void} noteChanges
 * @property {() => void} reload
 * @property {() => void} reopen
 */

export class Live {
  /** @type {Input[]} */
  #inputs = [];
  /** @type {Element | undefined} */
  #slide;
  /** @type {Worker | MessagePort | undefined} */
  #python;
  #running = false;
  #failed = false;
  #sideBySide = false;
  #waiting = false;
  #askedAt = 0;
  #askedFor = "";
  #resting = false;
  #contextLostAt = Infinity;

  /** @param {Payload} payload @param {Host} host */
  constructor(payload, host) {
    this.payload = payload;
    this.host = host;
    const canvas = /** @type {HTMLCanvasElement} */ (find("#live canvas"));
    this.stage = new Stage(canvas, payload);
    this.#listenToTheCanvas(canvas);
    this.#listenToTheTransport();
    this.#start();
    requestAnimationFrame(this.#ask);
  }

  /** @param {Element} slide @param {number} index @param {string} changes */
  open(slide, index, changes) {
    showTheStill();
    this.#slide = slide.querySelector(".stage") ?? undefined;
    this.#sideBySide = /\b(left|right)\b/i.test(slide.textContent ?? "");
    this.#inputs = [["open", index, changes]];
  }

  async #start() {
    this.#failed = false;
    this.#waiting = false;
    this.#python = await startPython(this.payload, this.#hear);
  }

  #retry = () => {
    // Only a new worker starts clean. The page's own thread remembers which modules it failed to fetch.
    if (!(this.#python instanceof Worker)) return this.host.reload();
    this.#python.terminate();
    say("");
    this.host.reopen();
    this.#start();
  };

  /** @param {string} reason @param {() => void} retry */
  #fail(reason, retry) {
    this.#failed = true;
    this.#running = false;
    showTheStill();
    this.host.giveUp(reason, retry);
  }

  /** @param {Reply} reply */
  #hear = (reply) => {
    if (this.#failed) return;
    if ("failure" in reply) this.#fail(reply.failure, this.#retry);
    else if ("frame" in reply) this.#show(reply.frame, reply.numbers);
    else if ("ready" in reply) {
      this.#running = true;
      say("");
    } else if (!this.#running) sayProgress(reply.progress, this.#retry);
  };

  /** @param {HTMLCanvasElement} canvas */
  #listenToTheCanvas(canvas) {
    listen(canvas, (...input) => this.#inputs.push(input));
    canvas.addEventListener("webglcontextlost", () => (this.#contextLostAt = performance.now()), { once: true });
  }

  /** A browser need never give a lost context back, so the stage gets a new canvas. */
  #replaceTheCanvas() {
    this.#contextLostAt = Infinity;
    const lost = find("#live canvas");
    const canvas = /** @type {HTMLCanvasElement} */ (lost.cloneNode());
    lost.replaceWith(canvas);
    try {
      this.stage.moveTo(canvas);
    } catch {
      return this.#fail("the browser has stopped this page's graphics", this.host.reload);
    }
    this.#listenToTheCanvas(canvas);
    this.#resting = false;
  }

  #listenToTheTransport() {
    for (const button of find("#live").querySelectorAll("button")) {
      if (button.value) button.addEventListener("click", () => this.#inputs.push([button.value]));
    }
    find("#change").addEventListener("click", toggleThePanel);
    timeline.addEventListener("input", () => this.#inputs.push(["scrub", timeline.valueAsNumber]));
    speed.addEventListener("input", () => this.#inputs.push(["speed", 2 ** speed.valueAsNumber]));
    addEventListener("keydown", (event) => {
      const action = KEYS[/** @type {keyof typeof KEYS} */ (event.key.toLowerCase())];
      if (!action || belongsToAControl(event) || event.ctrlKey || event.metaKey || find("#live").hidden) return;
      event.preventDefault();
      this.#inputs.push([action]);
    });
  }

  /** @param {number} now */
  #ask = (now) => {
    requestAnimationFrame(this.#ask);
    if (now > this.#contextLostAt + RESTORE_MILLISECONDS) this.#replaceTheCanvas();
    if (!this.#running || this.#waiting || !this.#slide) return;
    const { clientWidth, clientHeight } = find("#view");
    /** @type {Ask} */
    const ask = {
      seconds: (now - this.#askedAt) / 1000,
      size: [clientWidth || 640, clientHeight || 360],
      theme: light.matches ? "light" : "dark",
      sideBySide: this.#sideBySide,
      inputs: this.#inputs.splice(0),
    };
    const setting = [ask.size, ask.theme].join();
    const unchanged = this.#resting && !ask.inputs.length && setting === this.#askedFor;
    this.#askedAt = now;
    this.#askedFor = setting;
    if (unchanged) return;
    this.#waiting = true;
    this.#python?.postMessage(ask);
  };

  /** @param {Frame} frame @param {Float32Array} numbers */
  #show(frame, numbers) {
    this.#waiting = false;
    this.#resting = frame.resting;
    this.stage.keep(frame, numbers);
    if (this.#unsent("open") || !this.#slide) return;
    this.host.noteChanges(frame.slide, frame.changes);
    say(frame.notice);
    if (find("#live").hidden) {
      this.#slide.append(find("#live"));
      this.#slide.classList.add("alive");
      find("#live").hidden = false;
    }
    this.stage.draw(frame.lanes, numbers);
    find("#lanes").replaceChildren(...frame.lanes.flatMap(wordsOf));
    if (frame.charts) showCharts(find("#charts"), frame.charts, numbers);
    if (frame.equations && this.#slide.parentElement) showEquations(this.#slide.parentElement, frame.equations);
    if (frame.controls && !this.#unsent("control")) {
      showControls(find("#controls"), frame.controls, (id, value) => this.#inputs.push(["control", id, value]));
      showRefusal(frame.refusal);
    }
    showTheClock(frame);
    if (!this.#unsent("speed") && !speed.matches(":active")) speed.valueAsNumber = Math.log2(frame.speed);
    if (!this.#unsent("scrub") && !timeline.matches(":active")) {
      [timeline.min, timeline.max] = frame.history.map(String);
      timeline.valueAsNumber = frame.time;
    }
  }

  /**
   * A frame knows nothing of what was done while it was on its way, and would put the control back.
   * @param {string} action
   */
  #unsent(action) {
    return this.#inputs.some(([name]) => name === action);
  }
}

function showTheStill() {
  document.querySelector(".alive")?.classList.remove("alive");
  find("#live").hidden = true;
}

function toggleThePanel() {
  const panel = find("#panel");
  panel.hidden = !panel.hidden;
  find("#change").setAttribute("aria-expanded", String(!panel.hidden));
  if (!panel.hidden) panel.scrollIntoView({ block: "nearest" });
}

/** A field keeps what is typed in it, and a button that has the focus keeps Space.
 * @param {KeyboardEvent} event */
function belongsToAControl({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (key === " ") return target.matches("button, select, [type=checkbox]");
  return target.matches("select") || (key === "0" && target.matches("[type=number]"));
}

/** @param {Frame} frame */
function showTheClock(frame) {
  const pause = frame.playing ? "Pause" : "Play";
  if (find("#pause").textContent !== pause) find("#pause").textContent = pause;
  find("#time").textContent = `${frame.time.toFixed(2)} s`;
  find("#pace").textContent = `${Number(frame.speed.toPrecision(2))}×`;
}

/** @param {Lane} lane */
function wordsOf({ column: [left, top, right, bottom], role, title, flips, tagline, notes, readouts, labels }) {
  const heading = make("div", {}, styled("title", title, { color: colour(role ?? "text") }), styled("flips", flips), styled("tagline", tagline));
  const lines = [...readouts.map((text) => styled("readout", text)), ...notes.map((note) => styled("note", note))];
  const frame = make("div", { className: role ? "lane shared" : "lane" }, heading, ...lines);
  frame.style.cssText = `left: ${left}px; top: ${top}px; width: ${right - left}px; height: ${bottom - top}px`;
  const placed = labels.map(({ text, role, x, y, size }) => {
    return styled("label", text, { left: `${x}px`, top: `${y}px`, color: colour(role), fontSize: `${size}px` });
  });
  return [frame, ...placed];
}
