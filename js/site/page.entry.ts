// The script of the standalone page, which is the static site's front page and `plopp play`.

import { mountTable } from "../table";
import { saveProgress } from "../table/autosave";
import { RequestClient } from "../transport/client";
import { connectToServer, connectToWorker, standaloneTransport } from "../transport/standalone";
import { startFailure } from "./missing";
import * as session from "./session";
import { PageShell, type ShellWords } from "./shell";

/** Python writes this into index.html. */
type PageConfig = {
  language: string | null;
  /** The path of Plopp's wheel, for the web worker. Null if Python runs on the server. */
  wheel: string | null;
  version: string;
  /** The arguments of `Rules` for the first game, as JSON. */
  rules: string;
  /** A checksum of those rules, or empty for the standard game. */
  rulesId: string;
  words: Record<string, ShellWords>;
};

const config: PageConfig = JSON.parse(document.getElementById("settings")?.textContent ?? "");
const resolveUrl = (path: string) => new URL(path, import.meta.url).href;

async function main(): Promise<void> {
  const { wheel, rules, rulesId } = config;
  const language = session.initialLanguage(Object.keys(config.words), config.language);
  const shell = new PageShell(config.words, language, Boolean(wheel));
  // Read this now, because Python's first view overwrites it.
  const savedGame = session.readTabGame(rulesId);
  let started = false;

  const connect = wheel
    ? connectToWorker(resolveUrl(`worker.js?${config.version}`), {
        loader: resolveUrl("python/load.js"),
        wheel: resolveUrl(wheel),
        language,
        rules,
      })
    : connectToServer(language);
  const transport = await standaloneTransport(connect, {
    settings: { speed: session.storedSpeed(), selected_card: 0, rotation: 0 },
    shareLink: wheel ? session.shareLink : undefined,
    onSettingsChange: session.saveSpeed,
    onGameChange: (memo) => session.saveTabGame(rulesId, memo),
    onFailure: (cause) =>
      shell.showFailure(wheel ? (started ? "stopped" : startFailure(cause)) : "serverGone", cause),
  });

  // The page has a client of its own, since it loads the game before the table is mounted.
  const client = new RequestClient(transport);
  const request = (name: string, args: object) =>
    client.request(name, { revision: transport.snapshot().view.revision, ...args });
  transport.subscribe(({ reply }) => reply && client.handleReply(reply));

  async function openLinkedGame(): Promise<void> {
    const code = session.codeInUrl();
    if (!code) return;
    const problem = (await request("load", { code }))?.problem;
    shell.showMessage(problem && `${shell.words.badLink} ${problem.text}`);
    session.removeCodeFromUrl(); // otherwise a reload would open the linked position again
  }

  // Once the table is mounted, it saves the games itself.
  let lastView = transport.snapshot().view;
  const stopSaving = transport.subscribe(({ view }) => {
    if (view) saveProgress(lastView, view);
    lastView = view ?? lastView;
  });
  if (savedGame) await request("resume", { memo: savedGame });
  await openLinkedGame();
  stopSaving();
  transport.subscribe(({ view }) => {
    if (!view || view.language === shell.language) return;
    session.saveLanguage(view.language);
    shell.setLanguage(view.language);
  });
  addEventListener("hashchange", openLinkedGame);

  started = true;
  shell.finishLoading((language) => request("language", { language }));
  mountTable(shell.tableContainer, transport).root.focus();
}

main();
