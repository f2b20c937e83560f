// Runs our own package under Pyodide, off the page's thread. It answers each request with one frame.

/** @param {Reply} reply @param {Transferable[]} transfer */
function send(reply, transfer = []) {
  postMessage(reply, { transfer });
}

/** @param {Payload} payload */
async function start(payload) {
  send({ progress: "fetching Python (2 of 4)" });
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(`${payload.pyodide}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL: payload.pyodide });
  send({ progress: "fetching NumPy (3 of 4)" });
  await pyodide.loadPackage("numpy");
  pyodide.pyimport("numpy");
  send({ progress: "starting the physics (4 of 4)" });
  pyodide.unpackArchive(Uint8Array.from(atob(payload.package), (letter) => letter.charCodeAt(0)), "zip");
  return pyodide.pyimport("gyroscene.page.session").Session();
}

/** @type {ReturnType<typeof start> | undefined} */
let starting;

addEventListener("message", async ({ data }) => {
  if (!starting) {
    starting = start(data);
    starting.catch(() => send({ failure: "Python or NumPy could not be fetched, so check the network and reload" }));
    return;
  }
  const session = await starting;
  try {
    const began = performance.now();
    const answer = session.answer(JSON.stringify(data));
    const [frame, bytes] = answer.toJs();
    answer.destroy();
    const milliseconds = performance.now() - began;
    send({ frame: JSON.parse(frame), numbers: new Float32Array(bytes.buffer), milliseconds }, [bytes.buffer]);
  } catch (error) {
    console.error(error);
    send({ failure: "the physics stopped on an error, which the console shows" });
  }
});
