// Loads Pyodide, for the table's worker and for JupyterLite. Older web servers refuse .mjs and .wasm
// files or send them with a wrong MIME type. So the site names Pyodide's modules .js, and this
// loader corrects the type of the .wasm file, or takes its copy.

import { missingFile } from "./missing";

export type Pyodide = {
  runPython(code: string): unknown;
  loadPackage(name: string): Promise<unknown[]>;
  unpackArchive(archive: ArrayBuffer, format: string): void;
};

const resolveUrl = (name: string) => new URL(name, import.meta.url).href;
const plainFetch = fetch.bind(globalThis);

export async function loadPyodide(options: object = {}): Promise<Pyodide> {
  const instantiate = WebAssembly.instantiateStreaming;
  // If a file fails to load or compile, Pyodide only logs that, and waits for ever or goes on.
  const failed = new Promise<never>((_, reject) => {
    const watched = <T>(result: Promise<T>) => {
      result.catch(reject);
      return result;
    };
    WebAssembly.instantiateStreaming = (source, imports) => watched(instantiate(source, imports));
    globalThis.fetch = (url, init) =>
      `${url}`.startsWith(resolveUrl("."))
        ? watched(fetchOwn(`${url}`, init))
        : plainFetch(url, init);
  });
  const loaded = Promise.all([
    import(resolveUrl("pyodide.js")),
    import(resolveUrl("pyodide.asm.js")),
  ]).then(([loader, core]) =>
    loader.loadPyodide({
      indexURL: resolveUrl("."),
      ...options,
      createPyodideModule: core.default,
    }),
  );
  try {
    return await Promise.race([loaded, failed]);
  } catch (error) {
    throw new Error(`Python did not start: ${error instanceof Error ? error.message : error}`);
  } finally {
    globalThis.fetch = plainFetch;
  }
}

async function fetchOwn(url: string, init?: RequestInit): Promise<Response> {
  // After an update of the site, a cached lock file would name a wheel that is gone.
  const cache = url.endsWith(".json") ? "no-cache" : init?.cache;
  let response = await plainFetch(url, { ...init, cache }).catch(async (error) => {
    // When a request checks a hash, a 404 fails like a lost connection. Ask again without it.
    const unchecked = await plainFetch(url);
    return unchecked.ok ? Promise.reject(error) : unchecked;
  });
  const isWasm = url.endsWith(".wasm");
  if (isWasm && !response.ok) response = await plainFetch(url.replace(/wasm$/, "bin"));
  if (!response.ok) throw missingFile(url, response);
  const type = "application/wasm";
  if (!isWasm || response.headers.get("Content-Type") === type) return response;
  return new Response(response.body, { headers: { "Content-Type": type } });
}
