// The buttons that take a notebook out of the browser, and back into it.

import { readStored, writeStored } from "../../state/storage";
import { exists } from "./files";
import { type App, type Contents, lab, type NotebookJson, type Panel } from "./jupyter";
import { say, showMessage } from "./messages";

const folderOf = ({ context }: Panel) => context.path.replace(/\/?[^/]*$/, "");

/** Downloads the notebook as it is on the screen. That needs neither Python nor a saved file. */
export async function handIn(panel: Panel): Promise<void> {
  const stored = readStored("student");
  const { value } = await lab.InputDialog.getText({
    title: say(panel, "notebook.handIn"),
    label: say(panel, "notebook.yourName"),
    text: typeof stored === "string" ? stored : "",
    required: true,
    pattern: ".*[\\p{L}\\p{N}].*",
    okLabel: say(panel, "notebook.download"),
    cancelLabel: say(panel, "notebook.cancel"),
  });
  if (!value) return;
  const student = nameForFile(value);
  writeStored("student", student);
  const own = panel.context.path.split("/").at(-1) as string;
  const file = own.startsWith(`${student} - `) ? own : `${student} - ${own}`;
  const notebook = panel.model.toJSON();
  const plopp = { ...notebook.metadata?.plopp, folder: folderOf(panel) }; // for `upload`
  notebook.metadata = { ...notebook.metadata, plopp };
  // With a type that it knows, a tablet would add .json or .txt to the name.
  const type = "application/octet-stream";
  const href = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1)], { type }));
  Object.assign(document.createElement("a"), { href, download: file }).click();
  showMessage(panel, "notebook.downloaded", { file });
}

/** Drops what a file's name cannot hold, and the " - " that must end the student's name. */
function nameForFile(name: string): string {
  const words = name.normalize().replace(/[\\/:*?"<>|%#\s\p{C}]+/gu, " ");
  return [...words.replace(/ ?- ?/g, "-").replace(/^[ .]+/, "")].slice(0, 60).join("").trim();
}

/** Stores a chosen notebook under a name that is still free, and opens it. */
export async function upload(panel: Panel, app: App): Promise<void> {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  const file = await new Promise<File | undefined>((resolve) => {
    input.onchange = () => resolve(input.files?.[0]);
    input.click();
  });
  if (!file) return;
  const content = parseNotebook(await file.text());
  if (!content) return showMessage(panel, "notebook.noNotebook", { file: file.name });
  const { contents } = app.serviceManager;
  const name = file.name.replace(/(\.ipynb|\.txt|\.json)+$/i, "").replace(/[%#?:"\\]/g, "_");
  const folder = (await homeFolder(contents, content)) ?? folderOf(panel);
  const stem = folder ? `${folder}/${name}` : name;
  let path = `${stem}.ipynb`;
  for (let n = 2; await exists(contents, path); n++) path = `${stem} (${n}).ipynb`;
  await contents.save(path, { type: "notebook", format: "json", content });
  if (!lab.PageConfig.getOption("notebookPage")) {
    await app.commands.execute("docmanager:open", { path });
    return;
  }
  // The `notebooks` app would open a new window, which a browser blocks this long after the tap.
  await panel.context.save();
  location.search = `path=${encodeURIComponent(path)}`;
}

/** The folder that a notebook was handed in from, with the files it reads, if this site has it. */
async function homeFolder(contents: Contents, notebook: NotebookJson): Promise<string | null> {
  const folder = notebook.metadata?.plopp?.folder;
  if (typeof folder !== "string") return null;
  const model = await contents.get(folder, { content: false }).catch(() => null);
  return model?.type === "directory" ? folder : null;
}

function parseNotebook(text: string): NotebookJson | undefined {
  try {
    const notebook = JSON.parse(text);
    return notebook.nbformat === 4 && Array.isArray(notebook.cells) ? notebook : undefined;
  } catch {
    return undefined;
  }
}
