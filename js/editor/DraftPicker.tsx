// Says whether the editor shows the table's position or a draft, and switches between them.

import type { TableDraft } from "../state/view";
import { useTable } from "../table/controller";
import { Button, Select } from "../widget/controls";
import {
  canStoreDrafts,
  draftsFor,
  isForRules,
  isSameDraft,
  MAX_DRAFTS,
  readDrafts,
  type StoredDraft,
} from "./storedDrafts";

type DraftPickerProps = {
  onTable: TableDraft;
  /** Undefined for the position on the table. */
  shown: StoredDraft | undefined;
  onShow(entry: StoredDraft | undefined): void;
  onStartEmpty(): void;
};

export function DraftPicker({ onTable, shown, onShow, onStartEmpty }: DraftPickerProps) {
  const { say, view } = useTable();
  const entries = readDrafts();
  const drafts = draftsFor(entries, onTable.kit);
  // Another tab may have changed the draft that this one still shows.
  if (shown && !drafts.some((each) => isSameDraft(each, shown))) drafts.push(shown);
  const otherRules = entries.filter((entry) => !isForRules(entry, onTable.kit)).length;
  const dates = new Intl.DateTimeFormat(view.language, {
    dateStyle: "short",
    timeStyle: "medium",
  });
  const titles = drafts.map(({ time }, index) =>
    index ? say("ed_earlier", { time: dates.format(time) }) : say("ed_latest"),
  );
  const draftNote = say(canStoreDrafts() ? "ed_stored" : "ed_notStored", { n: MAX_DRAFTS });
  const tableNote = [
    say(`ed_from_${onTable.origin}`),
    drafts.some((each) => !isSameDraft(each, shown)) ? say("ed_hasDrafts") : "",
  ].join(" ");
  const rulesNote = otherRules ? say("ed_otherRules", { n: otherRules }) : "";
  return (
    <div class="row align-bottom draft-picker">
      <Select
        label={say("ed_shown")}
        options={[say("ed_table"), ...titles].map((title, index) => [`${index - 1}`, title])}
        value={`${drafts.findIndex((each) => isSameDraft(each, shown))}`}
        onChange={(index) => onShow(drafts[+index])}
      />
      <Button action={onStartEmpty}>{say("ed_empty")}</Button>
      {/* Both notes take up room, so that the first marble painted does not move the runway. */}
      <small class="draft-notes">
        <span aria-hidden={!shown}>{`${draftNote} ${rulesNote}`}</span>
        <span aria-hidden={!!shown}>{`${tableNote} ${rulesNote}`}</span>
      </small>
    </div>
  );
}
