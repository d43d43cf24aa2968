// Loads Pyodide, for the table's worker and for JupyterLite, from a web space of any age.
// An old one does not know the types of .mjs and .wasm files, and browsers insist on them.

export type Pyodide = {
  runPython(code: string): unknown;
  loadPackage(name: string): Promise<unknown[]>;
  unpackArchive(archive: ArrayBuffer, format: string): void;
};

const beside = (name: string) => new URL(name, import.meta.url).href;

export async function loadPyodide(options: object = {}): Promise<Pyodide> {
  const instantiate = WebAssembly.instantiateStreaming;
  // Pyodide only logs a failure to fetch or compile, and would then wait for ever.
  const failed = new Promise<never>((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instance = instantiate(typed(source), imports);
      instance.catch(reject);
      return instance;
    };
  });
  const loaded = Promise.all([import(beside("pyodide.js")), import(beside("pyodide.asm.js"))]).then(
    ([loader, core]) =>
      loader.loadPyodide({ indexURL: beside("."), ...options, createPyodideModule: core.default }),
  );
  return Promise.race([loaded, failed]);
}

async function typed(source: Response | PromiseLike<Response>): Promise<Response> {
  const response = await source;
  const type = "application/wasm";
  if (response.headers.get("Content-Type") === type || !response.ok) return response;
  return new Response(response.body, { headers: { "Content-Type": type } });
}
