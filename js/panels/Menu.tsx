// The menu panel: saving, sharing and opening games, the settings, and the list of recent games.

import { useEffect, useRef, useState } from "preact/hooks";
import {
  clearRecentGames,
  isSaved,
  type RecentGame,
  readClearedGames,
  readRecentGames,
  restoreRecentGames,
} from "../state/recentGames";
import { summaryText } from "../state/sentences";
import type { ResumableGame } from "../state/state";
import { resumeGame } from "../table/autosave";
import { useTable } from "../table/controller";
import { Button, Checkbox, FormField, Select, submitHandler } from "../widget/controls";
import { CopyButton } from "./CopyButton";

/** The size of the largest file that Python opens. */
const MAX_FILE_BYTES = 5_000_000;

export function MenuPanel() {
  const table = useTable();
  const { room, revision } = table.view;
  const rerender = useRerenderOnStorageChange();
  return (
    <div class="stack">
      <div class="tiles">
        {(!room || room.canSave) && <SaveSection key={revision} />}
        {!room && <OpenSection />}
        <SettingsSection />
      </div>
      {!room && <RecentGamesSection onChange={rerender} />}
      <div class="row">
        <Button action={() => table.openPanel(null)}>{table.say("close")}</Button>
      </div>
    </div>
  );
}

/** Renders again when another tab changes the storage. For this tab's changes, call the result. */
function useRerenderOnStorageChange(): () => void {
  const [, setChanges] = useState(0);
  const rerender = () => setChanges((changes) => changes + 1);
  useEffect(() => {
    addEventListener("storage", rerender);
    return () => removeEventListener("storage", rerender);
  }, []);
  return rerender;
}

function SaveSection() {
  const table = useTable();
  const { say, transport, view } = table;
  const [code, setCode] = useState<string>();
  useEffect(() => {
    table.request("share").then((answer) => setCode(answer?.code));
  }, []);
  const download = async () => {
    const file = await table.request("download");
    if (file) downloadFile(file.name, file.text);
  };
  return (
    <div class="sheet stack">
      <b>{say("keep")}</b>
      {view.memo?.played && !isSaved(view) && <small>{say("notStored")}</small>}
      {view.retry !== null && <small>{say("sharesCopy")}</small>}
      {view.analysis && <small>{say("sharesGame")}</small>}
      {view.puzzle && view.count > 0 && <small>{say("sharedUnsolved")}</small>}
      <Button action={download} data-autofocus>
        {say("download")}
      </Button>
      <FormField label={say("shareCode")}>
        <input class="code" readOnly value={code ?? ""} />
      </FormField>
      <CopyButton text={code} label={say("copyCode")} />
      {transport.shareLink && (
        <CopyButton text={code && transport.shareLink(code)} label={say("copyLink")} />
      )}
    </div>
  );
}

function downloadFile(name: string, json: string): void {
  // VS Code saves a blob link only if its click event bubbles up to the body.
  const link = document.body.appendChild(document.createElement("a"));
  link.href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  link.download = name;
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function OpenSection() {
  const table = useTable();
  const { say } = table;
  const fileInput = useRef<HTMLInputElement>(null);
  const [code, setCode] = useState("");
  const openFile = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file) table.command("load", { file: await readAsBase64(file) });
    input.value = "";
  };
  return (
    <form class="sheet stack" onSubmit={submitHandler(() => table.command("load", { code }))}>
      <b>{say("openGame")}</b>
      <Button action={() => fileInput.current?.click()}>{say("openFile")}</Button>
      <input
        ref={fileInput}
        type="file"
        hidden
        onChange={(event) => openFile(event.currentTarget)}
      />
      <FormField label={say("pasteCode")}>
        <input required value={code} onInput={(event) => setCode(event.currentTarget.value)} />
      </FormField>
      <button type="submit">{say("openCode")}</button>
    </form>
  );
}

/** Reads at most one byte more than the limit, which is enough for Python to refuse the file. */
function readAsBase64(file: File): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(`${reader.result}`.split(",")[1] ?? "");
    reader.readAsDataURL(file.slice(0, MAX_FILE_BYTES + 1));
  });
}

function SettingsSection() {
  const table = useTable();
  const { say, state, view } = table;
  const speeds = [...new Set([0, 0.5, 1, 2, 4, state.speed])].map(
    (n) => [`${n}`, n ? `${n.toLocaleString(view.language)} ×` : say("noMotion")] as const,
  );
  const setSound = (sound: boolean) => {
    table.update({ sound });
    if (sound) table.playback.sound.pop(1);
  };
  return (
    <div class="sheet stack">
      <b>{say("settings")}</b>
      <Select
        label={say("speed")}
        options={speeds}
        value={`${state.speed}`}
        onChange={(speed) => table.update({ speed: +speed })}
      />
      <Select
        label={say("language")}
        options={view.languages}
        value={view.language}
        onChange={(language) => table.request("language", { language })}
      />
      <Checkbox label={say("sound")} value={state.sound} onChange={setSound} />
    </div>
  );
}

/** Lists the games that this table has replaced, and then the others in localStorage. */
function RecentGamesSection({ onChange }: { onChange(): void }) {
  const table = useTable();
  const { say, view } = table;
  const stored = readRecentGames();
  const cleared = readClearedGames().length;
  const isAtThisTable = ({ id, text }: RecentGame) =>
    text === view.memo?.text || [view, ...view.earlier].some((game) => game.id === id);
  const games: (ResumableGame & Partial<RecentGame>)[] = [
    ...view.earlier.map((game) => ({ ...stored.find(({ id }) => id === game.id), ...game })),
    ...stored.filter((game) => !isAtThisTable(game)),
  ];
  if (!games.length && !cleared) return null;
  const dates = new Intl.DateTimeFormat(view.language, { dateStyle: "medium", timeStyle: "short" });
  const changeList = (change: () => void) => () => {
    change();
    onChange();
    table.root.focus(); // the button that had the focus is gone
  };
  return (
    <div class="sheet stack">
      <div class="row">
        <b class="grow">{say("recentGames")}</b>
        {cleared > 0 && (
          <Button key="restore" action={changeList(restoreRecentGames)}>
            {say("restore", { n: cleared })}
          </Button>
        )}
        {stored.length > 0 && (
          <Button key="forget" class="quiet" action={changeList(clearRecentGames)}>
            {say("forget")}
          </Button>
        )}
      </div>
      <div class="recent">
        {games.map((game) => (
          <Button key={game.id} action={() => resumeGame(table, game)}>
            <span class="grow">{summaryText(table, game)}</span>
            <small>{game.time && dates.format(game.time)}</small>
          </Button>
        ))}
      </div>
    </div>
  );
}
