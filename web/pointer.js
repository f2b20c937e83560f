// Drag, wheel, pinch and keys, as moves of the camera.

const DEGREES_PER_HEIGHT = 220;
const PINCH_NOTCHES = 8;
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
  const spread = () => {
    const [one, other] = fingers.values();
    return Math.hypot(one.x - other.x, one.y - other.y) + 1;
  };

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
  });
  canvas.addEventListener("lostpointercapture", (event) => fingers.delete(event.pointerId));
  canvas.addEventListener("pointermove", (event) => {
    const before = fingers.get(event.pointerId);
    if (!before) return;
    const wasApart = fingers.size > 1 ? spread() : 0;
    fingers.set(event.pointerId, event);
    const degrees = DEGREES_PER_HEIGHT / canvas.clientHeight;
    if (wasApart) send("zoom", PINCH_NOTCHES * Math.log(spread() / wasApart));
    else send("orbit", (before.x - event.x) * degrees, (event.y - before.y) * degrees);
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    send("zoom", -event.deltaY / (event.deltaMode ? 3 : 100));
  });
  canvas.addEventListener("keydown", (event) => {
    if (event.key in KEYS && !event.ctrlKey && !event.metaKey) send(...KEYS[event.key]);
  });
}
