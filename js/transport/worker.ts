// Python in a web worker, for the page without Jupyter. js/site/worker.entry.ts is the other end.

import type { Connect } from "./port";

export type Start = { loader: string; wheel: string; language: string };

/** A message of the table's, or the worker's end. */
export type FromWorker = string | { failure: string };

export const inWorker =
  (script: string, start: Start): Connect =>
  (events) => {
    const worker = new Worker(script, { type: "module" });
    worker.onerror = (error) => events.failed(error.message || `${script} could not be loaded`);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (typeof data === "string") events.heard(data);
      else events.failed(data.failure);
    };
    worker.postMessage(start);
    return (request) => worker.postMessage(request);
  };
