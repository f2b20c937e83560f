// Starts Python in a worker if the site's policy allows one, and otherwise on the page's own thread.

import { serve } from "gyroscene/worker";

/**
 * @param {string} url
 * @param {Payload} payload
 * @param {(reply: Reply) => void} hear
 * @returns {Promise<Worker>} It resolves with the worker's first reply, and rejects if the worker may not start.
 */
function startWorker(url, payload, hear) {
  return new Promise((resolve, reject) => {
    const worker = new Worker(url, { type: "module" });
    worker.addEventListener("error", reject);
    worker.addEventListener("message", ({ data }) => {
      resolve(worker);
      hear(data);
    });
    worker.postMessage(payload);
  });
}

/**
 * @param {Payload} payload
 * @param {(reply: Reply) => void} hear
 * @returns {Promise<Worker | MessagePort>}
 */
export async function startPython(payload, hear) {
  const source = `(${serve})(self);`;
  // A page on a disk has no origin, and so may start a module only from a data URL.
  const dataUrl = `data:text/javascript,${encodeURIComponent(source)}`;
  const blobUrl = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  for (const url of [dataUrl, blobUrl]) {
    const worker = await startWorker(url, payload, hear).catch(() => undefined);
    if (worker) return worker;
  }
  const { port1: ours, port2: theirs } = new MessageChannel();
  ours.addEventListener("message", ({ data }) => hear(data));
  serve(theirs);
  ours.start();
  theirs.start();
  ours.postMessage(payload);
  return ours;
}
