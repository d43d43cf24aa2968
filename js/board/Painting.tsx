// What the position editor and the explorer paint with.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, CROSS, Icon } from "../page/controls";
import { type Cell, type Rows, widthOf } from "../state/marbles";
import type { Say } from "../state/words";
import { Marble } from "./Marbles";
import { at } from "./Runway";

/** In the order of their keys, from 0. The gap rubs out. */
export const BRUSHES = ".BYRPW";

const STEPS: Record<string, Cell> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

type BrushProps = { say: Say; brush: string; choose(brush: string): void };

export const Brushes = ({ say, brush, choose }: BrushProps) =>
  [..."BYRPW."].map((letter) => {
    const name = letter === "." ? say("erase") : say("paint", { color: say(letter) });
    return (
      <Button
        class="brush"
        action={() => choose(letter)}
        aria-pressed={letter === brush}
        aria-label={name}
        title={`${name} (${BRUSHES.indexOf(letter)})`}
      >
        {letter === "." ? <Icon path={CROSS} /> : <Marble letter={letter} />}
      </Button>
    );
  });

type CellProps = {
  rows: Rows;
  /** Where Tab stops at first. */
  first?: Cell | null;
  name(cell: Cell, letter: string): string;
  press(cell: Cell): void;
  look?(cell: Cell): string;
  content?(cell: Cell, letter: string): ComponentChildren;
};

/** A button for each cell of a grid. Tab stops at one of them, and the arrow keys move on. */
export function Cells({ rows, first, name, press, look, content }: CellProps) {
  const [stop, setStop] = useState(first);
  const width = widthOf(rows);
  const [stopRow, stopColumn] = stop && rows[stop[0]]?.[stop[1]] ? stop : [rows.length - 1, 0];
  const move = (event: KeyboardEvent, [row, column]: Cell) => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    const buttons = (event.target as Element).parentElement?.querySelectorAll<HTMLElement>(".cell");
    const [toRow, toColumn] = [row + step[0], column + step[1]];
    if (rows[toRow]?.[toColumn]) buttons?.[toRow * width + toColumn].focus();
  };
  return rows.flatMap((letters, row) =>
    [...letters].map((letter, column) => {
      const cell: Cell = [row, column];
      return (
        <Button
          class={`cell ${look?.(cell) ?? ""}`}
          style={at(cell)}
          action={() => press(cell)}
          tabIndex={row === stopRow && column === stopColumn ? 0 : -1}
          aria-label={name(cell, letter)}
          onFocus={() => setStop(cell)}
          onKeyDown={(event) => move(event, cell)}
        >
          {content?.(cell, letter)}
        </Button>
      );
    }),
  );
}
