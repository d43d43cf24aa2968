// The brushes and cell buttons with which the position editor and the explorer paint marbles.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Cell, type Rows, widthOf } from "../state/marbles";
import type { Say } from "../state/translation";
import { Button, Icon } from "../widget/controls";
import { cellStyle, Marble } from "./Runway";

/** The letters to paint, in the order of their keys 0 to 5. "." is the eraser. */
const BRUSHES = ".BYRPW";

export const brushForKey = (key: string) => (/^[0-5]$/.test(key) ? BRUSHES[+key] : undefined);

const ARROW_OFFSETS: Record<string, Cell> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

type BrushesProps = { say: Say; brush: string; onSelect(brush: string): void };

export const Brushes = ({ say, brush, onSelect }: BrushesProps) =>
  [..."BYRPW."].map((letter) => {
    const label = letter === "." ? say("erase") : say("paint", { color: say(letter) });
    return (
      <Button
        class="brush"
        action={() => onSelect(letter)}
        aria-pressed={letter === brush}
        aria-label={label}
        title={`${label} (${BRUSHES.indexOf(letter)})`}
      >
        {letter === "." ? <Icon name="cross" /> : <Marble letter={letter} />}
      </Button>
    );
  });

type CellButtonsProps = {
  rows: Rows;
  /** The cell that Tab reaches at first. By default it is the bottom left one. */
  initialCell?: Cell | null;
  labelFor(cell: Cell, letter: string): string;
  classFor?(cell: Cell): string;
  contentFor?(cell: Cell, letter: string): ComponentChildren;
  onPress(cell: Cell): void;
};

/** A button for each cell of a grid. Only one is a tab stop, and the arrow keys move the focus. */
export function CellButtons(props: CellButtonsProps) {
  const { rows, initialCell, labelFor, classFor, contentFor, onPress } = props;
  const [focused, setFocused] = useState(initialCell);
  const exists = ([row, column]: Cell) => Boolean(rows[row]?.[column]);
  const [tabRow, tabColumn] = focused && exists(focused) ? focused : [rows.length - 1, 0];
  const moveFocus = (event: KeyboardEvent, [row, column]: Cell) => {
    const offset = ARROW_OFFSETS[event.key];
    if (!offset) return;
    event.preventDefault();
    event.stopPropagation();
    const buttons = (event.target as Element).parentElement?.querySelectorAll<HTMLElement>(".cell");
    const [toRow, toColumn] = [row + offset[0], column + offset[1]];
    if (exists([toRow, toColumn])) buttons?.[toRow * widthOf(rows) + toColumn].focus();
  };
  return rows.flatMap((letters, row) =>
    [...letters].map((letter, column) => {
      const cell: Cell = [row, column];
      return (
        <Button
          class={`cell ${classFor?.(cell) ?? ""}`}
          style={cellStyle(cell)}
          action={() => onPress(cell)}
          tabIndex={row === tabRow && column === tabColumn ? 0 : -1}
          aria-label={labelFor(cell, letter)}
          onFocus={() => setFocused(cell)}
          onKeyDown={(event) => moveFocus(event, cell)}
        >
          {contentFor?.(cell, letter)}
        </Button>
      );
    }),
  );
}
