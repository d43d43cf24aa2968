// The runway to paint on, with the search marked on it.

import { Marble } from "../board/Marbles";
import { Brushes, Cells } from "../board/Painting";
import { Runway } from "../board/Runway";
import { Button } from "../page/controls";
import { type Cell, holds, letterOf, range, widthOf } from "../state/marbles";
import type { Explorer } from "./explorer";

export function Grid({ explorer }: { explorer: Explorer }) {
  const { say, now, state } = explorer;
  const { rows, start, sizes } = state.view;
  const choose = (brush: string) => explorer.update({ brush });
  const marked = {
    found: now.visited,
    inFrontier: now.frontier,
    current: now.current ? [now.current] : [],
    looked: now.cell ? [now.cell] : [],
  };
  const marksOf = (cell: Cell) =>
    Object.entries(marked).flatMap(([mark, cells]) => (holds(cells, ...cell) ? [mark] : []));
  const name = ([row, column]: Cell, letter: string) => {
    const place = say("cellAt", { row, column, marble: say(letter === "." ? "empty" : letter) });
    return [place, ...marksOf([row, column]).map((mark) => say(mark))].join(", ");
  };
  const number = (cell: Cell) => {
    const visit = now.visited.findIndex((other) => holds([other], ...cell)) + 1;
    return start && holds([start], ...cell) ? <b>⚑</b> : visit > 0 && <b>{visit}</b>;
  };
  const numbers = (kind: string, length: number) => (
    <div class={kind} aria-hidden="true">
      {range(length).map((index) => (
        <small>{index}</small>
      ))}
    </div>
  );
  return (
    <>
      <span class="label">{say("tools")}</span>
      <div class="row">
        <Button
          class="brush"
          action={() => choose("")}
          aria-pressed={!state.brush}
          aria-label={say("pick")}
          title={say("pick")}
        >
          ⚑
        </Button>
        <Brushes say={say} brush={state.brush} choose={choose} />
      </div>
      <div class="board" style={`--across:${widthOf(rows)}`}>
        {numbers("down", rows.length)}
        <Runway rows={rows}>
          <Cells
            rows={rows}
            first={start}
            name={name}
            press={(cell) => explorer.press(cell)}
            look={(cell) => marksOf(cell).join(" ")}
            content={number}
          />
        </Runway>
        {numbers("across", widthOf(rows))}
      </div>
      {Object.keys(sizes).length > 1 && (
        <>
          <span class="label">{say("searchAs")}</span>
          <div class="row">
            {Object.entries(sizes).map(([color, n]) => (
              <Button
                class="check"
                action={() => explorer.set({ color })}
                aria-label={say("asColor", { color: say(letterOf(color)), n })}
                aria-pressed={color === state.color}
              >
                <Marble letter={letterOf(color)} />
                {n}
              </Button>
            ))}
          </div>
        </>
      )}
    </>
  );
}
