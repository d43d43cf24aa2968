// The web worker that runs the table's Python in Pyodide, so that the page stays responsive.

import type { WorkerMessage, WorkerSetup } from "../transport/standalone";
import { missingFile } from "./missing";
import type { Pyodide } from "./python.entry";

/** Handles a request. If it needs NumPy, returns a request to repeat once NumPy is loaded. */
type Receive = (request: string) => string | undefined;

const OPEN_TABLE = `
import json
from plopp_widget import Rules
from plopp_widget.table.port import front_page_port
lambda post, language, rules: front_page_port(post, language, Rules(**json.loads(rules))).receive
`;

const post = (message: WorkerMessage) => postMessage(message);
const reportFailure = (error: unknown) => post({ failure: String(error) });

async function download(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw missingFile(url, response);
  return response.arrayBuffer();
}

async function start({ loader, wheel, language, rules }: WorkerSetup): Promise<void> {
  const [python, archive] = await Promise.all([
    import(loader).then((module): Promise<Pyodide> => module.loadPyodide()),
    download(wheel),
  ]);
  python.unpackArchive(archive, "zip");
  const openTable = python.runPython(OPEN_TABLE) as (
    send: typeof post,
    language: string,
    rules: string,
  ) => Receive;
  const receive = openTable(post, language, rules);

  async function handleRequest(request: string): Promise<void> {
    const postponed = receive(request);
    if (!postponed) return;
    // If NumPy fails to load, the repeated request gets an error that the table shows.
    await python.loadPackage("numpy").catch(() => {});
    receive(postponed);
  }
  self.onmessage = ({ data }) => handleRequest(data).catch(reportFailure);
}

self.onmessage = ({ data }) => start(data).catch(reportFailure);
