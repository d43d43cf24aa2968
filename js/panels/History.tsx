// The list of moves so far. Selecting one shows its position, and does not change the game.

import { useLayoutEffect, useRef } from "preact/hooks";
import { AnalyseButton } from "../coach/Analysis";
import { moveText, playerName } from "../state/sentences";
import { setCursor } from "../state/state";
import { useTable } from "../table/controller";
import { Button, Icon } from "../widget/controls";
import { CopyButton } from "./CopyButton";

export function HistoryPanel() {
  const table = useTable();
  const { say, view } = table;
  const { history, cursor } = table.state;
  const listRef = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // Centre the selected move in the list. scrollIntoView would scroll the notebook too.
    const list = listRef.current;
    const row = list?.children[Math.min(cursor, view.count - 1)] as HTMLElement | undefined;
    if (list && row) list.scrollTop = row.offsetTop - (list.clientHeight - row.clientHeight) / 2;
  }, [cursor, history]);
  return (
    <div class="history-panel">
      <div class="moves" ref={listRef}>
        {history?.steps.map((step) => (
          <Button
            action={() => table.applyInput(setCursor(step.number))}
            aria-current={step.number === cursor}
          >
            {step.points > 0 && !view.puzzle && <b>+{step.points}</b>}
            <small class="name">
              {step.before.turn}. {playerName(table, step.before.current)}
            </small>
            {moveText(say, step)}
            <code>{step.code}</code>
          </Button>
        ))}
        {!view.count && <small>{say("noMoves")}</small>}
      </div>
      <div class="row">
        <AnalyseButton number={cursor} />
        {!view.room && <CopyButton text={history?.script} label={say("copyScript")} />}
      </div>
    </div>
  );
}

/** Steps through the game's moves, in the history and in the review. */
export function MoveSlider() {
  const table = useTable();
  const { say, view } = table;
  const { cursor } = table.state;
  const goTo = (number: number) => table.applyInput(setCursor(number));
  return (
    <div class="slider">
      <Button action={cursor > 0 && (() => goTo(cursor - 1))} aria-label={say("earlier")}>
        <Icon name="previous" />
      </Button>
      <input
        type="range"
        max={view.count}
        value={cursor}
        data-autofocus
        aria-label={say("movesMade")}
        onInput={(event) => goTo(+event.currentTarget.value)}
      />
      <Button action={cursor < view.count && (() => goTo(cursor + 1))} aria-label={say("later")}>
        <Icon name="next" />
      </Button>
      <Button action={() => table.openPanel(null)}>{say("close")}</Button>
    </div>
  );
}
