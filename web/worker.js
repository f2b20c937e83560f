// Runs our own package under Pyodide. It answers each request with one frame.

/**
 * This function's own text becomes the worker's script, so it may use nothing else from this file.
 * @param {MessagePort} port The worker's global scope, or a port if the page may start no worker.
 */
export function serve(port) {
  const MILLISECONDS_BETWEEN_REPORTS = 1000;
  /** @type {(reply: Reply, transfer?: Transferable[]) => void} */
  const send = (reply, transfer = []) => port.postMessage(reply, { transfer });
  const failToFetch = () => send({ failure: "Python or NumPy could not be fetched" });
  let step = "";
  let reportedAt = 0;

  /** @param {string} progress */
  function report(progress) {
    step = progress;
    reportedAt = performance.now();
    send({ progress });
  }

  /** Tells the page that bytes still arrive, so that it can tell a slow download from a stalled one.
   * @param {Response} response */
  async function follow(response) {
    const reader = response.body?.getReader();
    if (!reader) return;
    while (!(await reader.read()).done) {
      if (performance.now() > reportedAt + MILLISECONDS_BETWEEN_REPORTS) report(step);
    }
  }

  /** Pyodide neither resolves nor rejects when its WebAssembly is cut off, so its downloads are watched. */
  function watchTheDownloads() {
    const { fetch } = globalThis;
    const { instantiateStreaming } = WebAssembly;
    globalThis.fetch = (...request) => {
      const response = fetch(...request);
      response.then((begun) => follow(begun.clone())).catch(failToFetch);
      return response;
    };
    WebAssembly.instantiateStreaming = (...source) => {
      const instance = instantiateStreaming(...source);
      instance.catch((error) => {
        const forbidden = /security.policy|CSP/i.test(String(error));
        if (forbidden) send({ failure: "this site's security policy forbids WebAssembly" });
        else failToFetch();
      });
      return instance;
    };
  }

  /** @param {Payload} payload */
  async function start(payload) {
    report("fetching Python (2 of 4)");
    watchTheDownloads();
    /** @type {typeof import("pyodide")} */
    const { loadPyodide } = await import(`${payload.pyodide}pyodide.mjs`);
    const pyodide = await loadPyodide({ indexURL: payload.pyodide });
    report("fetching NumPy (3 of 4)");
    await pyodide.loadPackage("numpy");
    pyodide.pyimport("numpy");
    report("starting the physics (4 of 4)");
    pyodide.unpackArchive(Uint8Array.from(atob(payload.package), (letter) => letter.charCodeAt(0)), "zip");
    const session = pyodide.pyimport("gyroscene.page.session").Session();
    send({ ready: true });
    return session;
  }

  /** @type {ReturnType<typeof start> | undefined} */
  let starting;

  port.addEventListener("message", async ({ data }) => {
    if (!starting) {
      starting = start(data);
      starting.catch(failToFetch);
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
}
