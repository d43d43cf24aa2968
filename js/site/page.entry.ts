// The page that is a table and little else: the site's front page, and `plopp play`.

import { recall, remember } from "../state/storage";
import { mountTable } from "../table/mount";
import { Line } from "../transport/line";
import { portTransport } from "../transport/port";
import { onServer } from "../transport/server";
import { inWorker } from "../transport/worker";
import * as session from "./session";
import { type PageWords, Surround } from "./surround";

/** Written into the page by plopp_widget/teaching/site/front_page.py. */
type Site = {
  language: string | null;
  /** Plopp for the web worker. Without it, Python is on the server. */
  wheel: string | null;
  version: string;
  words: Record<string, PageWords>;
};

const site: Site = JSON.parse(document.getElementById("settings")?.textContent ?? "");
const beside = (path: string) => new URL(path, import.meta.url).href;

async function open(): Promise<void> {
  const language = session.firstLanguage(Object.keys(site.words), site.language);
  const surround = new Surround(site.words, language, Boolean(site.wheel));
  const memo = session.gameOfTab();
  let started = false;

  const python = site.wheel
    ? inWorker(beside(`worker.js?${site.version}`), {
        loader: beside("python/load.js"),
        wheel: beside(site.wheel),
        language,
      })
    : onServer(language);
  const transport = await portTransport(python, {
    settings: { speed: rememberedSpeed(), selected_card: 0, rotation: 0 },
    saved: ({ speed }) => speed !== undefined && remember("page.speed", speed),
    linkTo: site.wheel ? session.linkTo : undefined,
    changed: session.keepForTab,
    failed: (cause) =>
      surround.fail(site.wheel ? (started ? "stopped" : "failedToStart") : "serverGone", cause),
  });

  const line = new Line(transport, () => {});
  const ask = (name: string, details: object) =>
    line.ask(name, { revision: transport.latest().view.revision, ...details });
  transport.listen(({ reply }) => reply && line.hear(reply));

  async function openLink(): Promise<void> {
    const code = session.codeInLink();
    if (!code) return;
    const problem = (await ask("load", { code }))?.problem;
    surround.tell(problem && `${surround.words.badLink} ${problem.text}`);
    session.forgetLink(); // or a reload would go back to it
  }

  if (memo) await ask("resume", { memo });
  await openLink();
  transport.listen(({ view }) => {
    if (!view || view.language === surround.language) return;
    session.keepLanguage(view.language);
    surround.speak(view.language);
  });
  addEventListener("hashchange", openLink);

  started = true;
  surround.ready((language) => ask("language", { language }));
  mountTable(surround.table, transport).table.root.focus();
}

function rememberedSpeed(): number {
  const speed = recall("page.speed");
  return typeof speed === "number" && speed >= 0 && speed <= 10 ? speed : 1;
}

open();
