// The moves so far. It only looks: nothing here changes the game.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, Icon } from "../page/controls";
import { moveText, nameOf } from "../state/sentences";
import { movedTo } from "../state/table";
import { Copier } from "./Copier";
import { useTable } from "./context";

export function History() {
  const table = useTable();
  const { say, view } = table;
  const { history, cursor } = table.state;
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // Only the list scrolls, where scrollIntoView would move the notebook too.
    const box = list.current;
    const row = box?.children[Math.min(cursor, view.count - 1)] as HTMLElement | undefined;
    if (box && row) box.scrollTop = row.offsetTop - (box.clientHeight - row.clientHeight) / 2;
  }, [cursor, history]);
  return (
    <div class="past">
      <div class="moves" ref={list}>
        {history?.steps.map((step) => (
          <Button
            action={() => table.act(movedTo(step.number))}
            aria-current={step.number === cursor}
          >
            {step.points > 0 && !view.puzzle && <b>+{step.points}</b>}
            <small class="name">
              {step.before.turn}. {nameOf(table, step.before.current)}
            </small>
            {moveText(table, step)}
            <code>{step.code}</code>
          </Button>
        ))}
        {!view.count && <small>{say("noMoves")}</small>}
      </div>
      <Copier text={history?.script} title={say("copyScript")} />
    </div>
  );
}

/** Steps through the game's moves, in the history and in the review. */
export function Slider() {
  const table = useTable();
  const { say, view } = table;
  const { cursor } = table.state;
  const go = (to: number) => to >= 0 && to <= view.count && (() => table.act(movedTo(to)));
  return (
    <div class="slider">
      <Button action={go(cursor - 1)} aria-label={say("earlier")}>
        <Icon path="M15 5l-7 7 7 7" />
      </Button>
      <input
        type="range"
        max={view.count}
        value={cursor}
        data-autofocus
        aria-label={say("movesMade")}
        onInput={(event) => table.act(movedTo(+event.currentTarget.value))}
      />
      <Button action={go(cursor + 1)} aria-label={say("later")}>
        <Icon path="M9 5l7 7-7 7" />
      </Button>
      <Button action={() => table.open(null)}>{say("close")}</Button>
    </div>
  );
}
