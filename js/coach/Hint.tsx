// The hint panel. It selects the suggested move, gives the reason for it, and steps through the
// rest of the turn on the main runway.

import { useLayoutEffect, useState } from "preact/hooks";
import { selectMove, suggestMove } from "../state/selection";
import type { Hint } from "../state/view";
import { type TableController, useTable } from "../table/controller";
import { Button, CloseButton } from "../widget/controls";
import { AnalyseButton } from "./Analysis";
import { Reason, ScrollingText } from "./Reason";
import { SlideStepper } from "./Slides";
import { useLatestAnswer } from "./useLatestAnswer";

/** The delay before each request for a better hint, so that Python has time to compile. */
const POLL_INTERVAL_MS = 600;

/** Yields a list with the quick hint. If a deeper search finds a better one, yields both. */
async function* fetchHints(table: TableController, stage: number): AsyncIterable<Hint[]> {
  const quick = await table.request("hint", { stage });
  if (!quick) return table.update({ hintRequests: 0 });
  yield [quick];
  while (quick.mayImprove && quick.move) {
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
    yield [quick]; // lets useLatestAnswer stop the generator if the panel has been closed
    const improvement = await table.request("improve", { move: quick.move });
    if (improvement?.hint) yield [quick, improvement.hint];
    if (!improvement?.waiting) return;
  }
}

export function HintPanel() {
  const table = useTable();
  const { say, state, view } = table;
  // A puzzle's first hint names only the card or token. The second gives the whole move.
  const stage = view.puzzle && state.hintRequests > 1 ? 1 : 0;
  const hints = useLatestAnswer(() => fetchHints(table, stage), [stage, view.language]) ?? [];
  // A better hint is shown only on request, so that the selected card never changes by itself.
  const [hintIndex, setHintIndex] = useState(0);
  const hint = hints[hintIndex] ?? hints[0];
  useLayoutEffect(() => setHintIndex(Math.max(hints.length - 1, 0)), [state.hintRequests]);
  useLayoutEffect(() => {
    table.update({ slideIndex: 0 });
    if (hint?.move) table.applyInput(suggestMove(hint.move));
    else if (hint?.hold) {
      table.applyInput(selectMove(hint.hold));
      table.update({ aimedColumn: null }); // a preview would look like a part of the hint
    }
  }, [hint, state.hintRequests]);

  const showMore = () => {
    table.requestHint();
    table.root.focus();
  };
  const close = () => {
    table.applyInput({ hintRequests: 0, suggestion: null });
    table.root.focus();
  };
  return (
    <div class="sheet hint-panel">
      <ScrollingText>{hint ? <Reason {...hint} /> : say("coachThinks")}</ScrollingText>
      {hints[hintIndex + 1] && <Button action={showMore}>{say("betterHint")}</Button>}
      <div class="row">
        {!!hint?.slides.length && <SlideStepper slides={hint.slides} />}
        {hint && <AnalyseButton number={view.count} />}
        {hint?.hold && <Button action={showMore}>{say("showWhere")}</Button>}
        <CloseButton label={say("closeHint")} action={close} />
      </div>
    </div>
  );
}
