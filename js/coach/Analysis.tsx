// The free analysis. The table holds a copy of the game, in which the player moves for every seat,
// and this panel lists the best turns in each position.

import { useState } from "preact/hooks";
import { suggestMove } from "../state/selection";
import { sayAbout } from "../state/sentences";
import type { BestTurns } from "../state/view";
import { type TableController, useTable } from "../table/controller";
import { Button } from "../widget/controls";
import { formatPoints } from "./reviewTurns";
import { SlideStepper } from "./Slides";
import { useLatestAnswer } from "./useLatestAnswer";

/** Opens the analysis at the position before the move with this number. */
export function AnalyseButton({ number }: { number: number }) {
  const table = useTable();
  const { canReview, puzzle, count, frame } = table.view;
  if (!canReview || puzzle) return null;
  // Nothing is left to play in the final position, so begin with the last move.
  const first = frame.over ? Math.min(number, count - 1) : number;
  return (
    <Button action={() => table.command("analyse", { number: first })}>
      {table.say("analyse")}
    </Button>
  );
}

/** The delay before Python is asked again whether its full search is ready. */
const POLL_INTERVAL_MS = 3000;

/** Yields the best turns. If they are a quick estimate, the better ones follow when they can. */
async function* fetchBestTurns(table: TableController): AsyncIterable<BestTurns> {
  let answer = await table.request("best_turns");
  const first = answer ?? { turns: [], lastLoss: null, shortened: false, compiling: false };
  yield first;
  while (answer?.compiling) {
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
    yield first; // lets useLatestAnswer stop the generator if the position has changed
    answer = await table.request("best_turns");
  }
  if (answer) yield answer;
}

export function AnalysisPanel() {
  const table = useTable();
  const { say, view } = table;
  // Once the player has selected a turn, a better answer no longer replaces the list.
  const [selection, setSelection] = useState<{ answer: BestTurns; index: number }>();
  const latest = useLatestAnswer(
    async function* () {
      if (!selection) yield* fetchBestTurns(table);
    },
    [view.language, !selection],
  );
  const { answer = latest, index: selected } = selection ?? {};
  const turns = answer?.turns ?? [];
  const [loss, lastStep] = [answer?.lastLoss ?? null, view.steps.at(-1)];
  const lastMove =
    loss !== null &&
    lastStep &&
    sayAbout(table, lastStep.before.current, loss ? "lastMoveCost" : "lastMoveFine", {
      n: formatPoints(view.language, loss),
    });
  const select = (index: number) => {
    setSelection(answer && { answer, index });
    table.applyInput({ slideIndex: 0 });
    table.update(suggestMove(turns[index].move));
  };
  return (
    <div class="analysis-panel">
      <div class="row">
        <span class="label grow">{sayAbout(table, view.frame.current, "bestTurns")}</span>
        {selected !== undefined && turns[selected] && (
          <SlideStepper slides={turns[selected].slides} />
        )}
      </div>
      {turns.map(({ expected, text, points }, index) => (
        <Button class="best-turn" action={() => select(index)} aria-pressed={index === selected}>
          <b>{formatPoints(view.language, expected)}</b>
          <span class="grow">{text}</span>
          {points > 0 && <small>+{points}</small>}
        </Button>
      ))}
      <small role="status">
        {lastMove} {answer ? answer.shortened && say("quickLook") : say("coachThinks")}{" "}
        {view.solo && say("soloStake")}
      </small>
    </div>
  );
}
