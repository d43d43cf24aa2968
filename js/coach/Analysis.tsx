// The free analysis. The table holds a copy of the game, in which the player moves for every seat,
// and this panel lists the best turns in each position.

import { useState } from "preact/hooks";
import { suggestMove } from "../state/selection";
import { useTable } from "../table/controller";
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

export function AnalysisPanel() {
  const table = useTable();
  const { say, view } = table;
  const answer = useLatestAnswer(
    async function* () {
      yield await table.request("best_turns");
    },
    [view.language],
  );
  const [selected, setSelected] = useState<number>();
  const turns = answer?.turns ?? [];
  const select = (index: number) => {
    setSelected(index);
    table.applyInput({ slideIndex: 0 });
    table.update(suggestMove(turns[index].move));
  };
  return (
    <div class="analysis-panel">
      <div class="row">
        <span class="label grow">{say("bestTurns")}</span>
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
        {answer ? answer.shortened && say("quickLook") : say("coachThinks")}
      </small>
    </div>
  );
}
