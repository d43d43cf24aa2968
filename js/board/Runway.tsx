import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { only } from "../state/events";
import {
  type Cell,
  follow,
  holds,
  type Marble as Lying,
  type Rows,
  range,
  widthOf,
} from "../state/marbles";
import type { GameEvent } from "../state/view";
import { Marble, sizeOf } from "./Marbles";

type Props = {
  rows: Rows;
  /** A move to preview: where its marbles would land, with rings on the set that pops first. */
  option?: { events: GameEvent[] };
  rings?: readonly Cell[];
  /** For a screen reader. Without it, the runway is only decoration. */
  label?: string;
  /** More to lay on the grid. `at` gives the style that puts it in a cell. */
  children?: ComponentChildren;
};

export const at = ([row, column]: Cell) => `grid-area:${row + 1}/${column + 1}`;

export const landingOf = (events: GameEvent[]) => only(events, "Dropped")[0]?.marbles ?? [];

function firstToPop(events: GameEvent[]): Cell[] {
  const sets = only(events, "Popped")[0] ?? only(events, "PopWanted")[0]?.sets ?? [];
  return [sets].flat().flatMap((set) => set.cells);
}

/** Its size is the CSS variable `--cell`. Each marble keeps its element while it lies or falls. */
export function Runway({ rows, option, rings, label, children }: Props) {
  const marbles = useRef<Lying[]>([]);
  // Most runways are unchanged when the table is drawn, and Preact skips what it has seen before.
  const lying = useMemo(() => {
    marbles.current = follow(marbles.current, rows);
    return (
      <>
        {range(widthOf(rows)).map((column) => (
          <i class="lane" style={`grid-area:1/${column + 1}/-1`} />
        ))}
        {marbles.current.map(({ id, letter, row, column }) => (
          <Marble
            key={id}
            letter={letter}
            style={at([row, column])}
            data-cell={`${row},${column}`}
          />
        ))}
      </>
    );
  }, [`${rows}`]);
  const events = option?.events ?? [];
  const ringed = rings ?? firstToPop(events);
  return (
    <span class="runway" style={sizeOf(rows)} {...(label && { role: "img", "aria-label": label })}>
      {lying}
      {landingOf(events).map(([cell, letter]) => (
        <Marble letter={letter} class="ghost" style={at(cell)} />
      ))}
      {ringed.map(
        (cell, index) =>
          !holds(ringed.slice(0, index), ...cell) && <i class="ring" style={at(cell)} />,
      )}
      {children}
    </span>
  );
}
