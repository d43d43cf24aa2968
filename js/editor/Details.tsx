// The rest of a position: who is to move, the scores, the variant, and what is gone.

import { Pattern } from "../board/Marbles";
import { Button, Check, Field, Select } from "../page/controls";
import { useTable } from "../panels/context";
import { COLORS, letterOf, range } from "../state/marbles";
import type { Color } from "../state/view";
import { swappedIn, toggled, withPlayers } from "./draft";
import type { Editing } from "./Editor";
import { Count, Tokens } from "./Pieces";

export function Details({ draft, kit, set }: Editing) {
  const { say } = useTable();
  const { seats, solo, soloOrder, advanced, playedCards } = draft;
  const numbers = (from: number, count: number, text = (n: number) => `${n}`) =>
    range(count).map((index) => [`${from + index}`, text(from + index)] as const);
  const name = (seat: number) => say("player", { n: seat + 1 });
  const scoreParts = advanced ? (["points", "stars"] as const) : (["points"] as const);
  return (
    <details>
      <summary>
        {say("turn", { n: draft.turn, turns: draft.turns })}.{" "}
        {say("turnOf", { name: name(draft.current) })} {say("ed_more")}
      </summary>
      <div class="stack">
        <div class="fields">
          <Select
            title={say("ed_players")}
            options={numbers(1, kit.turns.length)}
            value={`${seats.length}`}
            onChange={(players) => set(withPlayers(draft, kit, +players))}
          />
          <Select
            title={say("ed_mover")}
            options={numbers(0, seats.length, name)}
            value={`${draft.current}`}
            onChange={(current) => set({ current: +current })}
          />
          <Select
            title={say("ed_turn")}
            options={numbers(1, draft.turns)}
            value={`${draft.turn}`}
            onChange={(turn) => set({ turn: +turn })}
          />
          <Select
            title={say("ed_turns")}
            options={numbers(1, Math.max(draft.turns, kit.turns[seats.length - 1]))}
            value={`${draft.turns}`}
            onChange={(turns) => set({ turns: +turns, turn: Math.min(draft.turn, +turns) })}
          />
          {seats.map((seat, index) =>
            scoreParts.map((part) => (
              <Field title={`${name(index)}: ${say(`ed_${part}`)}`}>
                <Count
                  value={seat[part]}
                  change={(n) => set({ seats: seats.with(index, { ...seat, [part]: n }) })}
                />
              </Field>
            )),
          )}
          {seats.length === 1 && (
            <Select
              title={say("solo")}
              options={["", "easy", "medium", "hard"].map((key) => [key, key ? say(key) : "–"])}
              value={solo ?? ""}
              onChange={(level) => set({ solo: level || null })}
            />
          )}
          {seats.length === 1 &&
            solo && [
              soloOrder.map((color, index) => (
                <Select
                  title={say("ed_soloCard", { n: index + 1 })}
                  options={COLORS.map((each) => [each, say(letterOf(each))])}
                  value={color}
                  onChange={(to) => set({ soloOrder: swappedIn(soloOrder, index, to as Color) })}
                />
              )),
              <Select
                title={say("ed_soloDone")}
                options={numbers(0, COLORS.length + 1)}
                value={`${draft.soloDone}`}
                onChange={(done) => set({ soloDone: +done })}
              />,
            ]}
        </div>
        <Check title={say("advanced")} value={advanced} onChange={(on) => set({ advanced: on })} />
        <Tokens
          title={say("ed_spent")}
          counts={draft.spentTokens}
          change={(spentTokens) => set({ spentTokens })}
        />
        <span class="label">{say("ed_played")}</span>
        <div class="row deck">
          {kit.deck.map((rows, place) => (
            <Button
              action={() => set({ playedCards: toggled(playedCards, place) })}
              aria-pressed={playedCards.includes(place)}
              aria-label={rows.join("/").replace(/\w/g, (letter) => ` ${say(letter)} `)}
            >
              <Pattern rows={rows} />
            </Button>
          ))}
        </div>
      </div>
    </details>
  );
}
