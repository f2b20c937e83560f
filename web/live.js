// The frame loop: it sends input to Python, and shows what comes back.

import { showCharts } from "gyroscene/charts";
import { showControls } from "gyroscene/controls";
import { colour, find, make, styled } from "gyroscene/dom";
import { listen } from "gyroscene/pointer";
import { Stage } from "gyroscene/stage";

const light = matchMedia("(prefers-color-scheme: light)");
const timeline = /** @type {HTMLInputElement} */ (find("#timeline"));
const speed = /** @type {HTMLInputElement} */ (find("#speed"));
const KEYS = { " ": "pause", n: "step", r: "reset", 0: "home" };

export class Live {
  /** @type {Input[]} */
  #inputs = [];
  /** @type {Element | undefined} */
  #slide;
  #index = -1;
  #waiting = false;
  #askedAt = 0;
  #askedFor = "";
  #resting = false;

  /**
   * @param {Payload} payload
   * @param {HTMLElement} status
   * @param {(reason: string) => void} giveUp
   * @param {(id: string | null, value: Value) => void} noteChange
   */
  constructor(payload, status, giveUp, noteChange) {
    const canvas = /** @type {HTMLCanvasElement} */ (find("#live canvas"));
    this.stage = new Stage(canvas, payload);
    this.noteChange = noteChange;
    // A page on a disk has no origin, and so may start a module only from a data URL.
    this.worker = new Worker(import.meta.resolve("gyroscene/worker"), { type: "module" });
    this.worker.addEventListener("error", () => giveUp("this browser cannot run Python in a worker"));
    this.worker.addEventListener("message", (/** @type {MessageEvent<Reply>} */ { data }) => {
      if ("progress" in data) status.textContent = `Coming alive: ${data.progress}…`;
      else if ("failure" in data) giveUp(data.failure);
      else {
        if (status.textContent !== data.frame.notice) status.textContent = data.frame.notice;
        this.#show(data.frame, data.numbers);
      }
    });
    this.worker.postMessage(payload);
    listen(canvas, (...input) => this.#inputs.push(input));
    this.#listenToTheTransport();
    requestAnimationFrame(this.#ask);
  }

  /** @param {Element} slide @param {number} index @param {[string, Value][]} changes */
  open(slide, index, changes) {
    document.querySelector(".alive")?.classList.remove("alive");
    find("#live").hidden = true;
    this.#slide = slide.querySelector(".stage") ?? undefined;
    this.#index = index;
    this.#inputs = [["open", index, changes]];
  }

  #listenToTheTransport() {
    for (const button of find("#live").querySelectorAll("button")) {
      button.addEventListener("click", () => this.#inputs.push([button.value]));
    }
    find("#forget").addEventListener("click", () => this.noteChange(null, ""));
    timeline.addEventListener("input", () => this.#inputs.push(["scrub", timeline.valueAsNumber]));
    speed.addEventListener("input", () => this.#inputs.push(["speed", 2 ** speed.valueAsNumber]));
    addEventListener("keydown", (event) => {
      const action = KEYS[/** @type {keyof typeof KEYS} */ (event.key)];
      const taken = event.target instanceof Element && event.target.matches("input, select, button, summary");
      if (!action || taken || event.ctrlKey || event.metaKey || !this.#slide) return;
      event.preventDefault();
      this.#inputs.push([action]);
    });
  }

  /** @param {number} now */
  #ask = (now) => {
    requestAnimationFrame(this.#ask);
    if (this.#waiting || !this.#slide) return;
    const { clientWidth, clientHeight } = find("#view");
    /** @type {Ask} */
    const ask = {
      seconds: (now - this.#askedAt) / 1000,
      size: [clientWidth || 640, clientHeight || 360],
      theme: light.matches ? "light" : "dark",
      inputs: this.#inputs.splice(0),
    };
    const setting = [ask.size, ask.theme].join();
    const unchanged = this.#resting && !ask.inputs.length && setting === this.#askedFor;
    this.#askedAt = now;
    this.#askedFor = setting;
    if (unchanged) return;
    this.#waiting = true;
    this.worker.postMessage(ask);
  };

  /** @param {Frame} frame @param {Float32Array} numbers */
  #show(frame, numbers) {
    this.#waiting = false;
    this.#resting = frame.resting;
    this.stage.keep(frame, numbers);
    if (frame.slide !== this.#index || !this.#slide) return;
    if (find("#live").hidden) {
      this.#slide.append(find("#live"));
      this.#slide.classList.add("alive");
      find("#live").hidden = false;
    }
    this.stage.draw(frame.lanes, numbers);
    find("#lanes").replaceChildren(...frame.lanes.flatMap(wordsOf));
    if (frame.charts) showCharts(find("#charts"), frame.charts, numbers);
    if (frame.controls && !this.#unsent("control")) {
      showControls(find("#controls"), frame.controls, (id, value) => {
        this.#inputs.push(["control", id, value]);
        this.noteChange(id, value);
      });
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

/** @param {Frame} frame */
function showTheClock(frame) {
  const pause = frame.playing ? "Pause" : "Play";
  if (find("#pause").textContent !== pause) find("#pause").textContent = pause;
  find("#time").textContent = `${frame.time.toFixed(2)} s`;
  find("#pace").textContent = `${Number(frame.speed.toPrecision(2))}×`;
}

/** @param {Lane} lane */
function wordsOf({ rect: [left, top, right, bottom], title, flips, tagline, notes, labels }) {
  const heading = make("div", {}, styled("title", title), styled("flips", flips), styled("tagline", tagline));
  const frame = make("div", { className: "lane" }, heading, ...notes.map((note) => styled("note", note)));
  frame.style.cssText = `left: ${left}px; top: ${top}px; width: ${right - left}px; height: ${bottom - top}px`;
  const placed = labels.map(({ text, role, x, y, size }) => {
    return styled("label", text, { left: `${x}px`, top: `${y}px`, color: colour(role), fontSize: `${size}px` });
  });
  return [frame, ...placed];
}
