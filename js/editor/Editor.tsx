// The position editor. It edits a draft, which Python then turns into a game or a puzzle.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Brushes, brushForKey } from "../board/Painting";
import { RulesNote } from "../panels/HouseRules";
import type { Draft, DraftReport, Kit, TableDraft } from "../state/view";
import { useTable } from "../table/controller";
import { Actions } from "./Actions";
import { Details } from "./Details";
import { DraftPicker } from "./DraftPicker";
import { clearDraft, moverOf } from "./draft";
import { CardsEditor, PlayersEditor, PointBoardEditor, SeatEditor } from "./Sections";
import {
  draftsFor,
  draftToOpen,
  readDrafts,
  type StoredDraft,
  saveDraft,
  sourceOf,
} from "./storedDrafts";

export type DraftProps = { draft: Draft; kit: Kit; changeDraft(fields: Partial<Draft>): void };

export function EditorPanel() {
  const table = useTable();
  const [onTable, setOnTable] = useState<TableDraft>();
  useEffect(() => {
    table.request("edit").then((answer) => answer && setOnTable(answer));
  }, [table.view.revision]);
  return onTable ? <Editor onTable={onTable} /> : null;
}

function Editor({ onTable }: { onTable: TableDraft }) {
  const table = useTable();
  const { say, view } = table;
  const { kit } = onTable;
  // Undefined while the editor shows the position on the table.
  const [shown, setShown] = useState(() => draftToOpen(draftsFor(readDrafts(), kit), view));
  const [brush, setBrush] = useState("B");
  const [selectedPlayer, setSelectedPlayer] = useState<number>();
  const draft = shown?.draft ?? onTable.draft;
  const report = useReport(draft);
  useEffect(() => table.root.focus(), []);

  // "Start empty" and "Unmark all" pass no `replaces`, so the previous draft stays in the list.
  const save = (changed: Draft, replaces?: StoredDraft) => {
    const entry = { rules: kit.rules, source: sourceOf(view), time: Date.now(), draft: changed };
    saveDraft(entry, replaces);
    setShown(entry);
  };
  const changeDraft = (fields: Partial<Draft>) => save({ ...draft, ...fields }, shown);
  const draftProps = { draft, kit, changeDraft };
  const player = Math.min(selectedPlayer ?? moverOf(draft), draft.players - 1);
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
      <DraftPicker
        onTable={onTable}
        shown={shown}
        onShow={setShown}
        onStartEmpty={() => save(clearDraft(draft, kit))}
      />
      <RulesNote />
      <div class="stack">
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
          <PointBoardEditor {...draftProps} stacks={report?.stacks ?? []} />
          <PlayersEditor {...draftProps} />
        </div>
      </div>
      <Details {...draftProps} onUnmarkAll={() => save({ ...draft, playedCards: [] })} />
      <Actions {...draftProps} report={report} />
    </form>
  );
}

/** Python's report on the draft. The previous one stays until it arrives, so nothing flickers. */
function useReport(draft: Draft): DraftReport | undefined {
  const table = useTable();
  const [report, setReport] = useState<DraftReport>();
  useLayoutEffect(() => {
    table.request("check_draft", { draft }).then(setReport); // replies come in order
  }, [draft, table.view.language]);
  return report;
}
