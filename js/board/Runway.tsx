// Draws marbles, the patterns on cards, and runways. The CSS variable `--cell` sets their size.

import type { ComponentChildren, HTMLAttributes } from "preact";
import { useMemo, useRef } from "preact/hooks";
import {
  type Cell,
  type PlacedMarble,
  type Rows,
  range,
  trackMarbles,
  widthOf,
} from "../state/marbles";
import type { GameEvent } from "../state/view";
import { cellsOf, wavesIn } from "../state/waves";
import { ariaImage } from "../widget/controls";

/** The inline style that gives a grid its number of columns and rows. */
export const gridStyle = (rows: Rows) => `--w:${widthOf(rows)};--h:${rows.length}`;

/** The inline style that places an element in one cell of a grid. */
export const cellStyle = ([row, column]: Cell) => `grid-area:${row + 1}/${column + 1}`;

/** The letter "." draws an empty space of a marble's size. */
export const Marble = ({ letter, ...rest }: { letter: string } & HTMLAttributes<HTMLElement>) => (
  <i {...rest} class={`marble ${rest.class ?? ""}`} data-letter={letter} />
);

export const Pattern = ({ rows }: { rows: Rows }) => (
  <span class="pattern" style={gridStyle(rows)}>
    {[...rows.join("")].map((letter) => (
      <Marble letter={letter} />
    ))}
  </span>
);

/** The cell and the letter of each marble that a move drops. */
export const droppedMarbles = (events: GameEvent[]) =>
  events.find((event) => event.type === "Dropped")?.marbles ?? [];

/** The cells of the sets that pop first, or of all sets among which the player must choose. */
function firstCellsToPop(events: GameEvent[]): Cell[] {
  const choice = events.find((event) => event.type === "PopWanted");
  return cellsOf(wavesIn(events)[0] ?? choice?.sets ?? []);
}

type RunwayProps = {
  rows: Rows;
  /** A move to preview: pale marbles show where it lands, and rings show what pops first. */
  preview?: { events: GameEvent[] };
  /** The cells to put rings on, instead of those of the preview. */
  rings?: readonly Cell[];
  /** The description for screen readers. */
  label?: string;
  /** Further elements on the grid, placed with `cellStyle`. */
  children?: ComponentChildren;
};

/** Each marble keeps its DOM element from one render to the next, also when it falls. */
export function Runway({ rows, preview, rings, label, children }: RunwayProps) {
  const marbles = useRef<PlacedMarble[]>([]);
  // Most runways are unchanged in a render, and Preact skips a memoised subtree.
  const lanesAndMarbles = useMemo(() => {
    marbles.current = trackMarbles(marbles.current, rows);
    return (
      <>
        {range(widthOf(rows)).map((column) => (
          <i class="lane" style={`grid-area:1/${column + 1}/-1`} />
        ))}
        {marbles.current.map(({ id, letter, row, column }) => (
          <Marble
            key={id}
            letter={letter}
            style={cellStyle([row, column])}
            data-cell={`${row},${column}`}
          />
        ))}
      </>
    );
  }, [`${rows}`]);
  const events = preview?.events ?? [];
  const ringCells = rings ?? firstCellsToPop(events);
  return (
    <span class="runway" style={gridStyle(rows)} {...(label && ariaImage(label))}>
      {lanesAndMarbles}
      {droppedMarbles(events).map(([cell, letter]) => (
        <Marble letter={letter} class="ghost" style={cellStyle(cell)} />
      ))}
      {ringCells.map((cell) => (
        <i class="ring" style={cellStyle(cell)} />
      ))}
      {children}
    </span>
  );
}
