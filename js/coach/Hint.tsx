// The hint: its move in the player's hand, its reason, and its line on a runway of its own.

import { useLayoutEffect, useState } from "preact/hooks";
import { Button, CROSS, Icon } from "../page/controls";
import { useTable } from "../panels/context";
import type { Hint as Answer } from "../state/view";
import type { Table } from "../table/table";
import { useAnswers } from "./asking";
import { OtherRunway, Stepper, slideAt } from "./Line";

/** How long to leave Python alone while it compiles, in milliseconds. */
const REST = 600;

/** The quick hint, and then a better one beside it, if a closer look finds one. */
async function* hints(table: Table, stage: number): AsyncIterable<Answer[]> {
  const quick = await table.ask("hint", { stage });
  if (!quick) return table.update({ hints: 0 });
  yield [quick];
  while (quick.mayImprove && quick.move) {
    await new Promise((resolve) => setTimeout(resolve, REST));
    yield [quick]; // it ends here if the hint has been closed meanwhile
    const closer = await table.ask("improve", { move: quick.move });
    if (closer?.hint) yield [quick, closer.hint];
    if (!closer?.waiting) return;
  }
}

/** Beside the runway, once a hint has been asked for in this position. */
export function Hint() {
  const table = useTable();
  const { say, state, view } = table;
  const stage = view.puzzle && state.hints > 1 ? 1 : 0;
  const found = useAnswers(() => hints(table, stage), [stage, view.language]) ?? [];
  // A better hint waits to be asked for, so that the card in hand never changes by itself.
  const [taken, setTaken] = useState(0);
  const [index, setIndex] = useState(0);
  const hint = found[taken] ?? found[0];
  useLayoutEffect(() => setTaken(Math.max(found.length - 1, 0)), [state.hints]);
  useLayoutEffect(() => {
    setIndex(0);
    if (hint?.move) table.suggest(hint.move);
    else if (hint?.hold) {
      table.hold(hint.hold);
      table.update({ column: null }); // a preview would look like a part of the hint
    }
  }, [hint, state.hints]);

  const again = () => table.act(({ hints }) => ({ hints: hints + 1 }));
  const close = () => {
    table.act({ hints: 0, marked: null });
    table.root.focus();
  };
  const offer = found[taken + 1] ? "betterHint" : hint?.hold && "showWhere";
  const slide = hint && slideAt(hint.slides, index);
  return (
    <>
      <div class="sheet advice">
        <Button class="quiet" action={close} aria-label={say("closeHint")}>
          <Icon path={CROSS} />
        </Button>
        <p role="status">
          <b>{say("hint")}: </b>
          {hint?.text ?? say("coachThinks")}
        </p>
        {offer && (
          <Button
            action={() => {
              again();
              table.root.focus();
            }}
          >
            {say(offer)}
          </Button>
        )}
      </div>
      {slide && (
        <div class="hinted-line">
          <OtherRunway frame={view.frame} slide={slide} />
          <small class="slide" aria-live="polite">
            {slide.text}
          </small>
          <Stepper index={index} length={hint.slides.length} go={setIndex} />
        </div>
      )}
    </>
  );
}
