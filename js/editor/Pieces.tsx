// What is painted: a player's runway and tokens, the face-up cards and the point board.

import { Marble, sizeOf } from "../board/Marbles";
import { Cells } from "../board/Painting";
import { Runway } from "../board/Runway";
import { Button } from "../page/controls";
import { useTable } from "../panels/context";
import { type Cell, COLORS, letterOf, painted } from "../state/marbles";
import type { DraftSeat } from "../state/view";
import type { Say } from "../state/words";
import { paintedOnRunway } from "./draft";
import type { Editing } from "./Editor";

type Painting = Editing & { brush: string };

const cellName =
  (say: Say, place: string) =>
  ([row, column]: Cell, letter: string) => {
    const marble = say(letter === "." ? "empty" : letter);
    return say("ed_cell", { place, row: row + 1, column: column + 1, marble });
  };

type CountProps = { value: number; change(value: number): void; label?: string };

export const Count = ({ value, change, label }: CountProps) => (
  <input
    type="number"
    min={0}
    max={999}
    placeholder="0"
    value={value || ""}
    aria-label={label}
    onInput={(event) => change(Math.max(0, Math.floor(+event.currentTarget.value)))}
  />
);

type TokenProps = { title: string; counts: number[]; change(counts: number[]): void };

export function Tokens({ title, counts, change }: TokenProps) {
  const { say } = useTable();
  return (
    <div class="stack">
      <span class="label">{title}</span>
      <div class="counts">
        {COLORS.map((color, index) => (
          <span class="check">
            <Marble letter={letterOf(color)} />
            <Count
              label={`${title}, ${say(letterOf(color))}`}
              value={counts[index]}
              change={(count) => change(counts.with(index, count))}
            />
          </span>
        ))}
      </div>
    </div>
  );
}

export function Seat(props: Painting & { player: number; choose(player: number): void }) {
  const { draft, set, brush, player, choose } = props;
  const { say } = useTable();
  const seat = draft.seats[player];
  const change = (parts: Partial<DraftSeat>) =>
    set({ seats: draft.seats.with(player, { ...seat, ...parts }) });
  return (
    <div class="stack canvas">
      <div class="row">
        <span class="label">{say("ed_runway")}</span>
        {draft.seats.length > 1 &&
          draft.seats.map((_, other) => (
            <Button
              action={() => choose(other)}
              aria-pressed={other === player}
              aria-label={say("player", { n: other + 1 })}
            >
              {other === player ? say("player", { n: other + 1 }) : other + 1}
            </Button>
          ))}
      </div>
      <Runway key={player} rows={seat.rows}>
        <Cells
          rows={seat.rows}
          name={cellName(say, say("ed_runway"))}
          press={(cell) => change({ rows: paintedOnRunway(seat.rows, cell, brush) })}
        />
      </Runway>
      <Tokens title={say("tokens")} counts={seat.tokens} change={(tokens) => change({ tokens })} />
    </div>
  );
}

export function Cards({ draft, set, brush }: Painting) {
  const { say } = useTable();
  return (
    <div class="stack">
      <span class="label">{say("ed_cards")}</span>
      <div class="row">
        {draft.cards.map((rows, slot) => (
          <span class="pattern square" style={sizeOf(rows)}>
            <Cells
              rows={rows}
              name={cellName(say, say("card", { n: slot + 1 }))}
              press={(cell) =>
                set({ cards: draft.cards.with(slot, painted(rows, [[cell, brush]])) })
              }
              content={(_, letter) => <Marble letter={letter} />}
            />
          </span>
        ))}
      </div>
    </div>
  );
}

export function PointBoard({ draft, kit, set }: Editing) {
  const { say } = useTable();
  const sizes = [kit.minSize, kit.minSize + 1, `${kit.minSize + 2}+`];
  const choose = (row: number, column: number, card: string) => {
    const [value, tier] = card.split(" ");
    set({ board: draft.board.with(row, draft.board[row].with(column, [+value, tier])) });
  };
  return (
    <div class="stack">
      <span class="label">{say("pointsFor")}</span>
      <div class="values">
        <i />
        {sizes.map((size) => (
          <b>{size}</b>
        ))}
        {draft.board.map((cards, row) => [
          <Marble letter={letterOf(COLORS[row])} />,
          cards.map(([value, tier], column) => (
            <select
              style={`background:var(--${tier})`}
              aria-label={say("set", { n: sizes[column], color: say(letterOf(COLORS[row])) })}
              value={`${value} ${tier}`}
              onChange={(event) => choose(row, column, event.currentTarget.value)}
            >
              {["teal", "orange"].map((tier, index) => (
                <optgroup label={say(`ed_${tier}`)} style={`background:var(--${tier})`}>
                  {kit.values[column][index].map((value) => (
                    <option value={`${value} ${tier}`}>{value}</option>
                  ))}
                </optgroup>
              ))}
            </select>
          )),
        ])}
      </div>
    </div>
  );
}
