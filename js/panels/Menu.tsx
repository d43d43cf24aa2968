// Saving, opening and sharing a game, the settings, and the games to return to.

import { useEffect, useRef, useState } from "preact/hooks";
import { Button, Check, Field, Select, submitting } from "../page/controls";
import { readFile, saveFile } from "../page/files";
import { forgetAll, type Recent, recentGames } from "../state/recent";
import { gameText } from "../state/sentences";
import type { Offer } from "../state/table";
import { returnTo } from "../table/memory";
import { Copier } from "./Copier";
import { useTable } from "./context";

const MAX_BYTES = 5_000_000;

export function Menu() {
  const table = useTable();
  return (
    <div class="stack">
      <div class="tiles">
        <Keeping key={table.view.revision} />
        <Opening />
        <Settings />
      </div>
      <RecentGames />
      <div class="row">
        <Button action={() => table.open(null)}>{table.say("close")}</Button>
      </div>
    </div>
  );
}

function Keeping() {
  const table = useTable();
  const { say, transport } = table;
  const [code, setCode] = useState<string>();
  useEffect(() => {
    table.ask("share").then((shared) => setCode(shared?.code));
  }, []);
  const download = async () => {
    const file = await table.ask("download");
    if (file) saveFile(file.name, file.text);
  };
  return (
    <div class="sheet stack">
      <b>{say("keep")}</b>
      <Button action={download} data-autofocus>
        {say("download")}
      </Button>
      <Field title={say("shareCode")}>
        <input class="code" readOnly value={code ?? ""} />
      </Field>
      <Copier text={code} title={say("copyCode")} />
      {transport.linkTo && <Copier text={code && transport.linkTo(code)} title={say("copyLink")} />}
    </div>
  );
}

function Opening() {
  const table = useTable();
  const { say } = table;
  const chooser = useRef<HTMLInputElement>(null);
  const [code, setCode] = useState("");
  const openFile = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file) table.command("load", { file: await readFile(file, MAX_BYTES) });
    input.value = "";
  };
  return (
    <form class="sheet stack" onSubmit={submitting(() => table.command("load", { code }))}>
      <b>{say("openGame")}</b>
      <Button action={() => chooser.current?.click()}>{say("openFile")}</Button>
      <input ref={chooser} type="file" hidden onChange={(event) => openFile(event.currentTarget)} />
      <Field title={say("pasteCode")}>
        <input required value={code} onInput={(event) => setCode(event.currentTarget.value)} />
      </Field>
      <button type="submit">{say("openCode")}</button>
    </form>
  );
}

function Settings() {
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
        title={say("speed")}
        options={speeds}
        value={`${state.speed}`}
        onChange={(speed) => table.update({ speed: +speed })}
      />
      <Select
        title={say("language")}
        options={view.languages}
        value={view.language}
        onChange={(language) => table.ask("language", { language })}
      />
      <Check title={say("sound")} value={state.sound} onChange={setSound} />
    </div>
  );
}

/** Those that this table has replaced, and those that the browser remembers. */
function RecentGames() {
  const table = useTable();
  const { say, view } = table;
  const [remembered, setRemembered] = useState(recentGames);
  const games: (Offer & Partial<Recent>)[] = [
    ...view.earlier.map((game) => ({ ...remembered.find(({ id }) => id === game.id), ...game })),
    ...remembered.filter(({ id }) => ![view, ...view.earlier].some((game) => game.id === id)),
  ];
  if (!games.length) return null;
  const clock = new Intl.DateTimeFormat(view.language, { dateStyle: "medium", timeStyle: "short" });
  const forget = () => {
    forgetAll();
    setRemembered([]);
  };
  return (
    <div class="sheet stack">
      <div class="row">
        <b class="grow">{say("recentGames")}</b>
        {remembered.length > 0 && (
          <Button class="quiet" action={forget}>
            {say("forget")}
          </Button>
        )}
      </div>
      <div class="recent">
        {games.map((game) => (
          <Button key={game.id} action={() => returnTo(table, game)}>
            <span class="grow">{gameText(table, game)}</span>
            <small>{game.time && clock.format(game.time)}</small>
          </Button>
        ))}
      </div>
    </div>
  );
}
