// How the site's files reach a student, and how they get along with those saved in the browser.

import { missingFile } from "../missing";
import { type Contents, type FileModel, lab, type NotebookJson, type Panel } from "./jupyter";

export const exists = (contents: Contents, path: string) =>
  contents.get(path, { content: false }).then(
    () => true,
    () => false,
  );

/**
 * Reads each file of the site from its copy, whose ending every web server knows. Python then also
 * gets its exact bytes: JupyterLite would decode a CSV file as UTF-8, and round the numbers in JSON.
 */
export function readFromCopies(contents: Contents): void {
  const get = contents.get.bind(contents);
  contents.get = async (path, options) => {
    if (!options?.content) return get(path, options);
    const model = await get(path, { ...options, content: false });
    if (!model.copy || (await isInBrowser(contents, path))) return get(path, options);
    const format = options.format ?? (model.type === "notebook" ? "json" : "base64");
    return { ...model, format, content: await readCopy(model, format) };
  };

  // A browser would keep a folder's listing for days, and not see what the teacher has added.
  const plainFetch = fetch.bind(globalThis);
  const listings = `${lab.PageConfig.getBaseUrl()}api/contents/`;
  globalThis.fetch = (url, init) =>
    plainFetch(url, `${url}`.startsWith(listings) ? { ...init, cache: "no-cache" } : init);
}

async function isInBrowser(contents: Contents, path: string): Promise<boolean> {
  const url = await contents.getDownloadUrl(path);
  URL.revokeObjectURL(url);
  return url.startsWith("blob:");
}

async function readCopy({ copy }: FileModel, format: string): Promise<unknown> {
  const url = lab.PageConfig.getBaseUrl() + copy;
  const response = await fetch(url);
  if (!response.ok) throw missingFile(url, response);
  if (format !== "base64") return format === "json" ? response.json() : response.text();
  const reader = new FileReader();
  reader.readAsDataURL(await response.blob());
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  return `${reader.result}`.split(",")[1] ?? "";
}

/** Stores a notebook's folders in the browser, so that the work stays if the site drops them. */
export async function keepFolders(contents: Contents, path: string): Promise<void> {
  const parts = path.split("/");
  for (let depth = 1; depth < parts.length; depth++) {
    await contents.save(parts.slice(0, depth).join("/"), { type: "directory", format: "json" });
  }
}

export const isIndex = (panel: Panel) => /^[a-z]{2}\/index\.ipynb$/.test(panel.context.path);

/** A saved index would hide what the site has added since. Cells that the student added stay. */
export async function updateIndex(contents: Contents, panel: Panel): Promise<void> {
  const [language] = panel.context.path.split("/");
  const response = await fetch(`${lab.PageConfig.getBaseUrl()}api/contents/${language}/all.json`);
  const listing: (FileModel & { name: string })[] = (await response.json()).content;
  const model = listing.find(({ name }) => name === "index.ipynb");
  if (!model || !(await isInBrowser(contents, panel.context.path))) return;
  const index = (await readCopy(model, "json")) as NotebookJson;
  const added = panel.model.toJSON().cells.filter(({ id }) => !id?.startsWith("cell-"));
  panel.model.fromJSON({ ...index, cells: [...index.cells, ...added] });
  await panel.context.save();
}
