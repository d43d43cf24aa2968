// The position editor, in place of the table.

import { useEffect, useState } from "preact/hooks";
import { BRUSHES, Brushes } from "../board/Painting";
import { Button, Select, submitting } from "../page/controls";
import { useTable } from "../panels/context";
import { range } from "../state/marbles";
import type { Draft, Kit } from "../state/view";
import { askForHint } from "../table/keys";
import type { Table } from "../table/table";
import { Details } from "./Details";
import { emptied } from "./draft";
import { Cards, PointBoard, Seat } from "./Pieces";

export type Editing = { draft: Draft; kit: Kit; set(change: Partial<Draft>): void };

type Work = { from: string; draft: Draft; kit: Kit };

/** What was painted waits here while the editor is closed, until the game on the table moves on. */
const unfinished = new WeakMap<Table, Work>();
const MOST_SETS = 6;

export function Editor() {
  const table = useTable();
  const { say, view } = table;
  const from = `${view.id} ${view.revision}`;
  const kept = unfinished.get(table);
  const [work, setWork] = useState(kept?.from === from ? kept : undefined);
  const [brush, setBrush] = useState("B");
  const [chosen, setChosen] = useState<number>();
  const load = async () => {
    const answer = await table.ask("edit");
    if (answer) setWork({ from, draft: answer[0], kit: answer[1] });
  };
  useEffect(() => void (work || load()), []);
  useEffect(() => table.root.focus(), [!work]);
  if (!work) return null;

  unfinished.set(table, work);
  const { draft, kit } = work;
  const set = (change: Partial<Draft>) =>
    setWork((now = work) => ({ ...now, draft: { ...now.draft, ...change } }));
  const editing = { draft, kit, set };
  const player = Math.min(chosen ?? draft.current, draft.seats.length - 1);
  const use = async (request: "set_up" | "make_puzzle") => {
    await table.command(request, { draft });
    // The editor can be taller than the screen, and a refusal or the new game shows at its top.
    (table.root.find(".problem:not(:empty)") ?? table.root.element).scrollIntoView({
      block: "nearest",
    });
  };
  const askCoach = async () => {
    await use("set_up");
    if (!table.state.panel) askForHint(table);
  };
  const pickBrush = (event: KeyboardEvent) => {
    const typing = (event.target as Element).matches("input, select");
    if (!typing && /^[0-5]$/.test(event.key)) setBrush(BRUSHES[+event.key]);
  };
  return (
    <form class="sheet stack editor" onSubmit={submitting(() => {})} onKeyDown={pickBrush}>
      <div class="row brushes">
        <Brushes say={say} brush={brush} choose={setBrush} />
        <small tabIndex={-1} data-autofocus>
          {say("ed_how")}
        </small>
      </div>
      <div class="pieces">
        <Seat {...editing} brush={brush} player={player} choose={setChosen} />
        <Cards {...editing} brush={brush} />
        <PointBoard {...editing} />
      </div>
      <div class="row">
        <Button action={() => set(emptied(draft, kit))}>{say("ed_empty")}</Button>
        <Button action={load}>{say("ed_reset")}</Button>
      </div>
      <Details {...editing} />
      <div class="row ends">
        <Button class="main" action={() => use("set_up")}>
          {say("ed_play")}
        </Button>
        <Button action={askCoach}>{say("ed_coach")}</Button>
        <Button action={() => table.open(null)}>{say("close")}</Button>
        <span class="grow" />
        <div class="row ends">
          <Select
            title={say("ed_goal")}
            options={[
              ...range(MOST_SETS).map((n) => [`${n + 1}`, say("ed_sets", { n: n + 1 })] as const),
              ["clear", say("ed_clear")],
            ]}
            value={`${draft.goal}`}
            onChange={(goal) => set({ goal: +goal || goal })}
          />
          <Button action={() => use("make_puzzle")}>{say("ed_puzzle")}</Button>
        </div>
      </div>
    </form>
  );
}
