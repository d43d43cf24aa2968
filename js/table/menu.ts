// Saving, opening and sharing a game, and the settings.

import { box, button, type Child, h } from "../shared/dom";
import type { Table } from "./table";

const MAX_BYTES = 5_000_000;

export const field = (title: string, control: Child) =>
  box("label.stack", box("span.label", title), control);

export function select(name: string, options: unknown[][], chosen: unknown, more = {}) {
  const items = options.map(([value, text]) =>
    h("option", { value: `${value}`, selected: value === chosen }, `${text}`),
  );
  return h("select", { name, ...more }, items);
}

export const typed = (event: Event) => (event.target as HTMLInputElement).value;

/** A form that hands over its fields as text. */
export function form(submit: (fields: Record<string, string>) => void, ...children: Child[]) {
  const onsubmit = (event: Event) => {
    event.preventDefault();
    submit(Object.fromEntries(new FormData(event.target as HTMLFormElement) as never));
  };
  return h("form.sheet.stack", { onsubmit }, children);
}

export function menu(t: Table) {
  const { say } = t;
  const code = t.answers.code ?? "";
  const speed = t.model.get("speed");
  const paces = [...new Set([0, 0.5, 1, 2, 4, speed])].map((n) => [
    n,
    n ? `${n} ×` : say("noMotion"),
  ]);
  const languages = [
    ["en", "English"],
    ["de", "Deutsch"],
  ];
  const setting = (trait: string, options: unknown[][], read: (text: string) => unknown) =>
    field(
      say(trait),
      select(trait, options, t.model.get(trait), {
        onchange: (event: Event) => t.set(trait, read(typed(event))),
      }),
    );
  return box(
    ".tiles",
    box(
      ".sheet.stack",
      box("b", say("keep")),
      button(say("download"), t.send("download"), { autofocus: true }),
      field(say("shareCode"), h("input.code", { readonly: true, value: code })),
      button(say(t.copied ? "copied" : "copyCode"), !!code && (() => copy(t, code))),
    ),
    form(
      ({ code }) => t.request("load", { code }),
      box("b", say("openGame")),
      button(say("openFile"), () => t.find("[type=file]")?.click()),
      h("input", { type: "file", hidden: true, onchange: (event: Event) => openFile(t, event) }),
      field(say("pasteCode"), h("input", { name: "code", required: true })),
      h("button", {}, say("openCode")),
    ),
    box(
      ".sheet.stack",
      box("b", say("settings")),
      setting("speed", paces, Number),
      setting("language", languages, String),
    ),
  );
}

/** A page without HTTPS has no clipboard, so the text is also shown and selected. */
export async function copy(t: Table, text: string): Promise<void> {
  t.copied = true;
  t.paint();
  (t.find("[readonly]") as HTMLInputElement).select();
  await (navigator.clipboard?.writeText(text) ?? Promise.reject()).catch(() =>
    document.execCommand("copy"),
  );
}

export function saveFile(text: string): void {
  const link = document.createElement("a");
  link.href = `data:application/json,${encodeURIComponent(text)}`;
  link.download = "plopp.json";
  link.click();
}

function openFile(t: Table, event: Event): void {
  const input = event.target as HTMLInputElement;
  const reader = new FileReader();
  reader.onload = () => t.request("load", { file: `${reader.result}`.split(",")[1] ?? "" });
  // One byte past the limit is enough for Python to refuse the file.
  if (input.files?.[0]) reader.readAsDataURL(input.files[0].slice(0, MAX_BYTES + 1));
  input.value = "";
}
