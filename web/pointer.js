// Drag, wheel, pinch and keys, as moves of the camera. A press that is held still takes hold of a body.

const DEGREES_PER_HEIGHT = 220;
const PINCH_NOTCHES = 8;
const HOLD_MILLISECONDS = 250;
const STILL_PIXELS = 8;
/** @type {Record<string, Input>} */
const KEYS = {
  a: ["orbit", -10, 0],
  d: ["orbit", 10, 0],
  w: ["orbit", 0, 10],
  s: ["orbit", 0, -10],
  "+": ["zoom", 1],
  "=": ["zoom", 1],
  "-": ["zoom", -1],
};

/** @param {HTMLCanvasElement} canvas @param {(...input: Input) => void} send */
export function listen(canvas, send) {
  /** @type {Map<number, PointerEvent>} */
  const fingers = new Map();
  /** @type {{ timer: number, press: PointerEvent } | undefined} */
  let holding;
  const stopWaiting = () => {
    clearTimeout(holding?.timer);
    holding = undefined;
  };
  const spread = () => {
    const [one, other] = fingers.values();
    return Math.hypot(one.x - other.x, one.y - other.y) + 1;
  };

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
    stopWaiting();
    const { offsetX, offsetY } = event;
    const grab = () => send("grab", offsetX, offsetY);
    if (fingers.size > 1) send("release");
    else if (event.ctrlKey || event.metaKey) grab();
    else holding = { timer: setTimeout(grab, HOLD_MILLISECONDS), press: event };
  });
  canvas.addEventListener("lostpointercapture", (event) => {
    fingers.delete(event.pointerId);
    stopWaiting();
    send("release");
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault()); // A long press would open it.
  canvas.addEventListener("pointermove", (event) => {
    const before = fingers.get(event.pointerId);
    if (!before) return;
    const wasApart = fingers.size > 1 ? spread() : 0;
    fingers.set(event.pointerId, event);
    if (holding && Math.hypot(event.x - holding.press.x, event.y - holding.press.y) > STILL_PIXELS) stopWaiting();
    const degrees = DEGREES_PER_HEIGHT / canvas.clientHeight;
    if (wasApart) send("zoom", PINCH_NOTCHES * Math.log(spread() / wasApart));
    else send("drag", event.offsetX, event.offsetY, (before.x - event.x) * degrees, (event.y - before.y) * degrees);
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    send("zoom", -event.deltaY / (event.deltaMode ? 3 : 100));
  });
  canvas.addEventListener("keydown", (event) => {
    if (event.key in KEYS && !event.ctrlKey && !event.metaKey) send(...KEYS[event.key]);
  });
}
