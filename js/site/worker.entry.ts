// The table's Python, on a thread of its own so that the page never waits for it.

import type { FromWorker, Start } from "../transport/worker";
import type { Pyodide } from "./python.entry";

type Receive = (request: string) => string | undefined;

const OPEN_TABLE = `
from plopp_widget.table.port import Port
lambda post, language: Port(post, players=2, bots={1: "greedy"}, language=language).receive
`;

const post = (message: FromWorker) => postMessage(message);
const fail = (error: unknown) => post({ failure: String(error) });

async function download(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

async function start({ loader, wheel, language }: Start): Promise<void> {
  const [python, plopp] = await Promise.all([
    import(loader).then((module): Promise<Pyodide> => module.loadPyodide()),
    download(wheel),
  ]);
  python.unpackArchive(plopp, "zip");
  const open = python.runPython(OPEN_TABLE) as (to: typeof post, language: string) => Receive;
  const receive = open(post, language);

  async function answer(request: string): Promise<void> {
    const withNumPy = receive(request);
    if (!withNumPy) return;
    await python.loadPackage("numpy").catch(() => {}); // a failure is for the table to tell
    receive(withNumPy);
  }
  self.onmessage = ({ data }) => answer(data).catch(fail);
}

self.onmessage = ({ data }) => start(data).catch(fail);
