// The editor's main sections: a player's runway and tokens, the face-up cards, and the point board.

import { CellButtons } from "../board/Painting";
import { gridStyle, Marble, Runway } from "../board/Runway";
import { type Cell, COLORS, letterOf, withCells } from "../state/marbles";
import { colorName, marbleName, setSizeLabels } from "../state/sentences";
import type { Say } from "../state/translation";
import type { DraftSeat } from "../state/view";
import { useTable } from "../table/controller";
import { Button } from "../widget/controls";
import { paintRunway } from "./draft";
import type { DraftProps } from "./Editor";

type PaintProps = DraftProps & { brush: string };

const cellLabel =
  (say: Say, place: string) =>
  ([row, column]: Cell, letter: string) => {
    const marble = marbleName(say, letter);
    return say("ed_cell", { place, row: row + 1, column: column + 1, marble });
  };

type CountInputProps = { value: number; onChange(value: number): void; label?: string };

export const CountInput = ({ value, onChange, label }: CountInputProps) => (
  <input
    type="number"
    min={0}
    max={999}
    placeholder="0"
    value={value || ""}
    aria-label={label}
    onInput={(event) => onChange(Math.max(0, Math.floor(+event.currentTarget.value)))}
  />
);

type TokenInputsProps = { label: string; counts: number[]; onChange(counts: number[]): void };

export function TokenInputs({ label, counts, onChange }: TokenInputsProps) {
  const { say } = useTable();
  return (
    <div class="stack">
      <span class="label">{label}</span>
      <div class="token-counts">
        {COLORS.map((color, index) => (
          <span class="inline-row">
            <Marble letter={letterOf(color)} />
            <CountInput
              label={`${label}, ${colorName(say, color)}`}
              value={counts[index]}
              onChange={(count) => onChange(counts.with(index, count))}
            />
          </span>
        ))}
      </div>
    </div>
  );
}

type SeatEditorProps = PaintProps & { player: number; onSelectPlayer(player: number): void };

export function SeatEditor(props: SeatEditorProps) {
  const { draft, changeDraft, brush, player, onSelectPlayer } = props;
  const { say } = useTable();
  const seat = draft.seats[player];
  const changeSeat = (fields: Partial<DraftSeat>) =>
    changeDraft({ seats: draft.seats.with(player, { ...seat, ...fields }) });
  return (
    <div class="stack seat-editor">
      <div class="row">
        <span class="label">{say("ed_runway")}</span>
        {draft.seats.length > 1 &&
          draft.seats.map((_, other) => (
            <Button
              action={() => onSelectPlayer(other)}
              aria-pressed={other === player}
              aria-label={say("player", { n: other + 1 })}
            >
              {other === player ? say("player", { n: other + 1 }) : other + 1}
            </Button>
          ))}
      </div>
      <Runway key={player} rows={seat.rows}>
        <CellButtons
          rows={seat.rows}
          labelFor={cellLabel(say, say("ed_runway"))}
          onPress={(cell) => changeSeat({ rows: paintRunway(seat.rows, cell, brush) })}
        />
      </Runway>
      <TokenInputs
        label={say("tokens")}
        counts={seat.tokens}
        onChange={(tokens) => changeSeat({ tokens })}
      />
    </div>
  );
}

export function CardsEditor({ draft, changeDraft, brush }: PaintProps) {
  const { say } = useTable();
  return (
    <div class="stack">
      <span class="label">{say("ed_cards")}</span>
      <div class="row">
        {draft.cards.map((rows, slot) => (
          <span class="pattern card-editor" style={gridStyle(rows)}>
            <CellButtons
              rows={rows}
              labelFor={cellLabel(say, say("card", { n: slot + 1 }))}
              onPress={(cell) =>
                changeDraft({ cards: draft.cards.with(slot, withCells(rows, [[cell, brush]])) })
              }
              contentFor={(_, letter) => <Marble letter={letter} />}
            />
          </span>
        ))}
      </div>
    </div>
  );
}

export function PointBoardEditor({ draft, kit, changeDraft }: DraftProps) {
  const { say } = useTable();
  const sizes = setSizeLabels(kit.minSize);
  const setCard = (row: number, column: number, card: string) => {
    const [value, tier] = card.split(" ");
    changeDraft({ board: draft.board.with(row, draft.board[row].with(column, [+value, tier])) });
  };
  return (
    <div class="stack">
      <span class="label">{say("pointsFor")}</span>
      <div class="point-editor">
        <i />
        {sizes.map((size) => (
          <b>{size}</b>
        ))}
        {draft.board.map((cards, row) => [
          <Marble letter={letterOf(COLORS[row])} />,
          cards.map(([value, tier], column) => (
            <select
              style={`background:var(--${tier})`}
              aria-label={say("set", { n: sizes[column], color: colorName(say, COLORS[row]) })}
              value={`${value} ${tier}`}
              onChange={(event) => setCard(row, column, event.currentTarget.value)}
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
