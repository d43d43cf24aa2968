// The extension's texts in a notebook's language, and the bar at its foot that shows a message.

import { initialLanguage } from "../session";
import { lab, type Panel } from "./jupyter";

/** plopp_widget/site/jupyterlite.py writes this into JupyterLite's configuration. */
type Config = { language: string | null; words: Record<string, Record<string, string>> };
type Values = Record<string, string | number>;

let config: Config | undefined;

function readConfig(): Config {
  config ??= JSON.parse(lab.PageConfig.getOption("plopp")) as Config;
  return config;
}

export function say(panel: Panel | null, key: string, values: Values = {}): string {
  const text = readConfig().words[languageOf(panel)][key];
  return text.replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);
}

export function languageOf(panel: Panel | null): string {
  const known = Object.keys(readConfig().words);
  const own = panel && languageHints(panel).find((code) => code && known.includes(code));
  return own || initialLanguage(known, readConfig().language);
}

/** A lesson names its language. Other notebooks may tell it by their folder or their code. */
function languageHints({ model, context, content }: Panel): (string | undefined)[] {
  const code = content.widgets.map((cell) => cell.model.sharedModel.getSource()).join("\n");
  const chosen = /^set_language\(["'](\w\w)/m.exec(code)?.[1].toLowerCase();
  return [model?.getMetadata("plopp")?.language, context.path.split("/")[0], chosen];
}

export function showMessage(panel: Panel, key: string, values?: Values, detail = ""): void {
  hideMessage(panel);
  const element = (tag: string, textContent = "") =>
    Object.assign(document.createElement(tag), { textContent });
  const [bar, text] = [element("div"), element("p", say(panel, key, values))];
  const close = element("button", say(panel, "close"));
  close.onclick = () => bar.remove();
  text.append(element("small", detail));
  bar.className = "plopp-message";
  bar.setAttribute("role", "alert");
  bar.append(text, close);
  panel.node.append(bar);
}

export function hideMessage(panel: Panel): void {
  panel.node.querySelector(".plopp-message")?.remove();
}
