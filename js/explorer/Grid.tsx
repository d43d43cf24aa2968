// The explorer's runway, which can be painted on and shows the search's progress.

import { Brushes, CellButtons } from "../board/Painting";
import { Marble, Runway } from "../board/Runway";
import { type Cell, includesCell, letterOf, range, widthOf } from "../state/marbles";
import { colorName, marbleName } from "../state/sentences";
import { Button } from "../widget/controls";
import type { ExplorerController } from "./controller";

export function Grid({ explorer }: { explorer: ExplorerController }) {
  const { say, variables, state } = explorer;
  const { rows, start, sizes } = state.view;
  const selectBrush = (brush: string) => explorer.update({ brush });
  // Each key is both the CSS class of these cells and the key of their text for screen readers.
  const highlights = {
    found: variables.visited,
    inFrontier: variables.frontier,
    current: variables.current ? [variables.current] : [],
    looked: variables.examined ? [variables.examined] : [],
  };
  const highlightsOf = (cell: Cell) =>
    Object.entries(highlights).flatMap(([key, cells]) => (includesCell(cells, cell) ? [key] : []));
  const cellLabel = (cell: Cell, letter: string) => {
    const text = say("cellAt", { row: cell[0], column: cell[1], marble: marbleName(say, letter) });
    return [text, ...highlightsOf(cell).map((key) => say(key))].join(", ");
  };
  const visitNumber = (cell: Cell) => {
    const number = variables.visited.findIndex((other) => includesCell([other], cell)) + 1;
    return start && includesCell([start], cell) ? <b>⚑</b> : number > 0 && <b>{number}</b>;
  };
  const axis = (className: string, length: number) => (
    <div class={className} aria-hidden="true">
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
          action={() => selectBrush("")}
          aria-pressed={!state.brush}
          aria-label={say("pick")}
          title={say("pick")}
        >
          ⚑
        </Button>
        <Brushes say={say} brush={state.brush} onSelect={selectBrush} />
      </div>
      <div class="board" style={`--columns:${widthOf(rows)}`}>
        {axis("row-axis", rows.length)}
        <Runway rows={rows}>
          <CellButtons
            rows={rows}
            initialCell={start}
            labelFor={cellLabel}
            classFor={(cell) => highlightsOf(cell).join(" ")}
            contentFor={visitNumber}
            onPress={(cell) => explorer.pressCell(cell)}
          />
        </Runway>
        {axis("column-axis", widthOf(rows))}
      </div>
      {Object.keys(sizes).length > 1 && (
        <>
          <span class="label">{say("searchAs")}</span>
          <div class="row">
            {Object.entries(sizes).map(([color, n]) => (
              <Button
                class="inline-row"
                action={() => explorer.changeSettings({ color })}
                aria-label={say("asColor", { color: colorName(say, color), n })}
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
