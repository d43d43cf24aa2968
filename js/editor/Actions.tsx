// The buttons that use the draft, with Python's remarks on it and its refusals.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Draft, DraftReport, Problem } from "../state/view";
import { useTable } from "../table/controller";
import { Button, firstClickOnly, Select } from "../widget/controls";
import { moverOf, numberOptions } from "./draft";
import type { DraftProps } from "./Editor";

/** The largest number of sets that is offered as a puzzle's goal. */
const MAX_GOAL = 6;

type Use = "play" | "coach" | "puzzle";

/** Why Python would not use `draft`. It is shown until the draft changes. */
type Refusal = Problem & { draft: Draft; use: Use };

export function Actions({ draft, changeDraft, report }: DraftProps & { report?: DraftReport }) {
  const table = useTable();
  const { say } = table;
  const [lastRefusal, setRefusal] = useState<Refusal>();
  const refusal = lastRefusal?.draft === draft ? lastRefusal : undefined;
  const submit = async (use: Use) => {
    const { id } = table.view;
    if (use === "puzzle") await table.command("make_puzzle", { draft });
    else await table.command("set_up", { draft, coach: use === "coach" });
    const { problem, panel, view } = table.state;
    if (view.id !== id) {
      // The editor can be taller than the screen, and the new game appears at its top.
      table.root.element.scrollIntoView({ block: "nearest" });
      if (use === "coach") table.requestHint();
    } else if (problem && panel === "editor") {
      table.update({ problem: null }); // its banner may be out of sight
      setRefusal({ ...problem, draft, use });
    }
  };
  const submitOnClick = (use: Use) => firstClickOnly(() => submit(use));
  const remarks = report?.problem ? [report.problem] : (report?.remarks ?? []);
  const unrefused = remarks.filter((text) => text !== refusal?.text);
  const setsText = (n: number) => say("ed_sets", { n });
  return (
    <>
      <div class="note remarks" role="status">
        {unrefused.length > 0 && (
          <div>
            <b>{say("ed_remarks")}</b>
            <ul>
              {unrefused.map((text) => (
                <li key={text}>{text}</li>
              ))}
            </ul>
          </div>
        )}
      </div>
      <div class="row">
        <Button class="primary" action={submitOnClick("play")}>
          {say("ed_play")}
        </Button>
        <Button action={submitOnClick("coach")}>{say("ed_coach")}</Button>
        <Button action={() => table.openPanel(null)}>{say("close")}</Button>
      </div>
      <RefusalNote refusal={refusal?.use === "puzzle" ? undefined : refusal} />
      <div class="row align-bottom puzzle-maker">
        <Select
          label={say("ed_goal")}
          options={[
            ...numberOptions(1, Math.max(MAX_GOAL, +draft.goal || 0), setsText),
            ["clear", say("ed_clear")],
          ]}
          value={`${draft.goal}`}
          onChange={(goal) => changeDraft({ goal: +goal || goal })}
        />
        <Button action={submitOnClick("puzzle")}>{say("ed_puzzle")}</Button>
        <small>{say("ed_puzzleTakes", { name: say("player", { n: moverOf(draft) + 1 }) })}</small>
      </div>
      <RefusalNote refusal={refusal?.use === "puzzle" ? refusal : undefined} />
    </>
  );
}

function RefusalNote({ refusal }: { refusal?: Refusal }) {
  const note = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (refusal) note.current?.scrollIntoView({ block: "nearest" });
  }, [refusal]);
  return (
    <div class="note problem refusal" role="alert" ref={note}>
      {refusal && (
        <span>
          {refusal.text} <small>{refusal.detail}</small>
        </span>
      )}
    </div>
  );
}
