// The editor's main sections: a runway with its tokens, the cards, the point board and who plays.

import { CellButtons } from "../board/Painting";
import { gridStyle, Marble, Runway } from "../board/Runway";
import { SeatField } from "../panels/SeatField";
import { type Cell, COLORS, letterOf, range, withCells } from "../state/marbles";
import { colorName, marbleName, setSizeLabels, setText } from "../state/sentences";
import type { Say } from "../state/translation";
import type { DraftSeat } from "../state/view";
import { useTable } from "../table/controller";
import { Button, Select } from "../widget/controls";
import { numberOptions, paintRunway, TIERS, withSeat } from "./draft";
import type { DraftProps } from "./Editor";

type PaintProps = DraftProps & { brush: string };

const cellLabel =
  (say: Say, place: string) =>
  ([row, column]: Cell, letter: string) => {
    const marble = marbleName(say, letter);
    return say("ed_cell", { place, row: row + 1, column: column + 1, marble });
  };

type CountInputProps = { value: string; onChange(value: string): void; label?: string };

/** A text field, because a number field does not tell what was typed unless it is a number. */
export const CountInput = ({ value, onChange, label }: CountInputProps) => (
  <input
    inputMode="numeric"
    placeholder="0"
    value={value}
    aria-invalid={!/^\d*$/.test(value.trim())}
    aria-label={label}
    onInput={(event) => onChange(event.currentTarget.value)}
  />
);

type TokenInputsProps = { label: string; counts: string[]; onChange(counts: string[]): void };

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
  const changeSeat = (fields: Partial<DraftSeat>) => changeDraft(withSeat(draft, player, fields));
  return (
    <div class="stack seat-editor">
      <div class="row">
        <span class="label">{say("ed_runway")}</span>
        {draft.players > 1 &&
          range(draft.players).map((other) => (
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
          <div class="card-editor">
            <small>{slot + 1}</small>
            <span class="pattern" style={gridStyle(rows)}>
              <CellButtons
                rows={rows}
                labelFor={cellLabel(say, say("card", { n: slot + 1 }))}
                onPress={(cell) =>
                  changeDraft({ cards: draft.cards.with(slot, withCells(rows, [[cell, brush]])) })
                }
                contentFor={(_, letter) => <Marble letter={letter} />}
              />
            </span>
          </div>
        ))}
      </div>
    </div>
  );
}

/** `stacks` tells how many cards each column's stack has left. */
export function PointBoardEditor(props: DraftProps & { stacks: number[] }) {
  const { draft, kit, changeDraft, stacks } = props;
  const { say } = useTable();
  const sizes = setSizeLabels(kit.minSize);
  const setCard = (row: number, column: number, card: [value: number | string, tier: string]) =>
    changeDraft({ board: draft.board.with(row, draft.board[row].with(column, card)) });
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
          cards.map(([value, tier], column) => {
            const place = setText(say, sizes[column], COLORS[row]);
            const otherTier = TIERS[1 - TIERS.indexOf(tier)];
            return (
              <span class="point-field" style={`--tier:var(--${tier});--other:var(--${otherTier})`}>
                <CountInput
                  label={place}
                  value={`${value}`}
                  onChange={(typed) => setCard(row, column, [typed, tier])}
                />
                <Button
                  action={() => setCard(row, column, [value, otherTier])}
                  aria-label={say("ed_tier", { place, tier: say(`ed_${tier}`) })}
                  title={say("ed_tier", { place, tier: say(`ed_${tier}`) })}
                />
              </span>
            );
          }),
        ])}
        <small>{say("ed_stack")}</small>
        {sizes.map((_, column) => (
          <small class="stack-size">{stacks[column] ?? "–"}</small>
        ))}
      </div>
    </div>
  );
}

export function PlayersEditor({ draft, kit, changeDraft }: DraftProps) {
  const { say } = useTable();
  const { players, current } = draft;
  const playerLabel = (seat: number) => say("player", { n: seat + 1 });
  return (
    <div class="players-editor">
      <div class="seat-field two-selects">
        <Select
          label={say("ed_players")}
          options={numberOptions(1, kit.turns.length)}
          value={`${players}`}
          onChange={(count) => changeDraft({ players: +count })}
        />
        {players > 1 && (
          <Select
            label={say("ed_mover")}
            options={numberOptions(0, Math.max(players - 1, current), playerLabel)}
            value={`${current}`}
            onChange={(seat) => changeDraft({ current: +seat })}
          />
        )}
      </div>
      {draft.seats.slice(0, players).map(({ name, bot }, player) => (
        <SeatField
          player={player}
          label={playerLabel(player)}
          occupant={{ name, bot }}
          onChange={({ name, bot }) => changeDraft(withSeat(draft, player, { name, bot }))}
        />
      ))}
    </div>
  );
}
