// Loads Pyodide, for the table's worker and for JupyterLite. Older web servers send .mjs and .wasm
// files with a wrong MIME type, and browsers then refuse them. So the site names Pyodide's modules
// .js, and this loader corrects the type of the .wasm file.

export type Pyodide = {
  runPython(code: string): unknown;
  loadPackage(name: string): Promise<unknown[]>;
  unpackArchive(archive: ArrayBuffer, format: string): void;
};

const resolveUrl = (name: string) => new URL(name, import.meta.url).href;

export async function loadPyodide(options: object = {}): Promise<Pyodide> {
  const instantiate = WebAssembly.instantiateStreaming;
  // If the .wasm file fails to load or compile, Pyodide only logs that and would wait for ever.
  const failed = new Promise<never>((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instance = instantiate(withWasmType(source), imports);
      instance.catch(reject);
      return instance;
    };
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
  return Promise.race([loaded, failed]);
}

async function withWasmType(source: Response | PromiseLike<Response>): Promise<Response> {
  const response = await source;
  const type = "application/wasm";
  if (response.headers.get("Content-Type") === type || !response.ok) return response;
  return new Response(response.body, { headers: { "Content-Type": type } });
}
