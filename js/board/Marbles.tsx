// Still pictures of marbles and cards.

import type { HTMLAttributes } from "preact";
import { type Rows, widthOf } from "../state/marbles";

export const sizeOf = (rows: Rows) => `--w:${widthOf(rows)};--h:${rows.length}`;

/** A "." is a gap of a marble's size. */
export const Marble = ({ letter, ...more }: { letter: string } & HTMLAttributes<HTMLElement>) => (
  <i {...more} class={`marble ${more.class ?? ""}`} data-letter={letter} />
);

export const Pattern = ({ rows }: { rows: Rows }) => (
  <span class="pattern" style={sizeOf(rows)}>
    {[...rows.join("")].map((letter) => (
      <Marble letter={letter} />
    ))}
  </span>
);
