// The position editor. It edits a draft, which Python then turns into a game or a puzzle.

import { useEffect, useState } from "preact/hooks";
import { Brushes, brushForKey } from "../board/Painting";
import { range } from "../state/marbles";
import type { Draft, Kit } from "../state/view";
import { type TableController, useTable } from "../table/controller";
import { Button, Select } from "../widget/controls";
import { Details } from "./Details";
import { clearDraft } from "./draft";
import { CardsEditor, PointBoardEditor, SeatEditor } from "./Sections";

export type DraftProps = { draft: Draft; kit: Kit; changeDraft(fields: Partial<Draft>): void };

/** `source` identifies the position on the table from which the draft was made. */
type EditorState = { source: string; draft: Draft; kit: Kit };

/** Keeps the draft while the editor is closed. It is reused until the table's position changes. */
const savedStates = new WeakMap<TableController, EditorState>();

/** The largest number of sets that can be chosen as a puzzle's goal. */
const MAX_GOAL = 6;

export function EditorPanel() {
  const table = useTable();
  const { say, view } = table;
  const source = `${view.id} ${view.revision}`;
  const saved = savedStates.get(table);
  const [editor, setEditor] = useState(saved?.source === source ? saved : undefined);
  const [brush, setBrush] = useState("B");
  const [selectedPlayer, setSelectedPlayer] = useState<number>();
  const loadFromTable = async () => {
    const answer = await table.request("edit");
    if (answer) setEditor({ source, draft: answer[0], kit: answer[1] });
  };
  useEffect(() => {
    if (!editor) loadFromTable();
  }, []);
  useEffect(() => table.root.focus(), [!editor]);
  if (!editor) return null;

  savedStates.set(table, editor);
  const { draft, kit } = editor;
  const changeDraft = (fields: Partial<Draft>) =>
    setEditor((current = editor) => ({ ...current, draft: { ...current.draft, ...fields } }));
  const draftProps = { draft, kit, changeDraft };
  const player = Math.min(selectedPlayer ?? draft.current, draft.seats.length - 1);
  const submit = async (request: "set_up" | "make_puzzle") => {
    await table.command(request, { draft });
    // The editor can be taller than the screen, and the error or the new game appears at its top.
    const result = table.root.find(".problem:not(:empty)") ?? table.root.element;
    result.scrollIntoView({ block: "nearest" });
  };
  const askCoach = async () => {
    await submit("set_up");
    if (!table.state.panel) table.requestHint();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const brush = brushForKey(event.key);
    if (brush && !(event.target as Element).matches("input, select")) setBrush(brush);
  };
  return (
    <form
      class="sheet stack editor"
      onSubmit={(event) => event.preventDefault()}
      onKeyDown={onKeyDown}
    >
      <div class="row brushes">
        <Brushes say={say} brush={brush} onSelect={setBrush} />
        <small tabIndex={-1} data-autofocus>
          {say("ed_how")}
        </small>
      </div>
      <div class="editor-sections">
        <SeatEditor
          {...draftProps}
          brush={brush}
          player={player}
          onSelectPlayer={setSelectedPlayer}
        />
        <CardsEditor {...draftProps} brush={brush} />
        <PointBoardEditor {...draftProps} />
      </div>
      <div class="row">
        <Button action={() => changeDraft(clearDraft(draft, kit))}>{say("ed_empty")}</Button>
        <Button action={loadFromTable}>{say("ed_reset")}</Button>
      </div>
      <Details {...draftProps} />
      <div class="row align-bottom">
        <Button class="primary" action={() => submit("set_up")}>
          {say("ed_play")}
        </Button>
        <Button action={askCoach}>{say("ed_coach")}</Button>
        <Button action={() => table.openPanel(null)}>{say("close")}</Button>
        <span class="grow" />
        <div class="row align-bottom">
          <Select
            label={say("ed_goal")}
            options={[
              ...range(MAX_GOAL).map((n) => [`${n + 1}`, say("ed_sets", { n: n + 1 })] as const),
              ["clear", say("ed_clear")],
            ]}
            value={`${draft.goal}`}
            onChange={(goal) => changeDraft({ goal: +goal || goal })}
          />
          <Button action={() => submit("make_puzzle")}>{say("ed_puzzle")}</Button>
        </div>
      </div>
    </form>
  );
}
