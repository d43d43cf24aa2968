// The editor's collapsed section: the turn, the scores, the variant, and the used cards and tokens.

import { Pattern } from "../board/Runway";
import { COLORS, range } from "../state/marbles";
import { colorName } from "../state/sentences";
import type { Color } from "../state/view";
import { useTable } from "../table/controller";
import { Button, Checkbox, FormField, Select } from "../widget/controls";
import { swapInto, toggleItem, withPlayerCount } from "./draft";
import type { DraftProps } from "./Editor";
import { CountInput, TokenInputs } from "./Sections";

export function Details({ draft, kit, changeDraft }: DraftProps) {
  const { say } = useTable();
  const { seats, solo, soloOrder, advanced, playedCards } = draft;
  const numberOptions = (from: number, count: number, text = (n: number) => `${n}`) =>
    range(count).map((index) => [`${from + index}`, text(from + index)] as const);
  const playerLabel = (seat: number) => say("player", { n: seat + 1 });
  const scoreParts = advanced ? (["points", "stars"] as const) : (["points"] as const);
  return (
    <details>
      <summary>
        {say("turn", { n: draft.turn, turns: draft.turns })}.{" "}
        {say("turnOf", { name: playerLabel(draft.current) })} {say("ed_more")}
      </summary>
      <div class="stack">
        <div class="fields">
          <Select
            label={say("ed_players")}
            options={numberOptions(1, kit.turns.length)}
            value={`${seats.length}`}
            onChange={(players) => changeDraft(withPlayerCount(draft, kit, +players))}
          />
          <Select
            label={say("ed_mover")}
            options={numberOptions(0, seats.length, playerLabel)}
            value={`${draft.current}`}
            onChange={(current) => changeDraft({ current: +current })}
          />
          <Select
            label={say("ed_turn")}
            options={numberOptions(1, draft.turns)}
            value={`${draft.turn}`}
            onChange={(turn) => changeDraft({ turn: +turn })}
          />
          <Select
            label={say("ed_turns")}
            options={numberOptions(1, Math.max(draft.turns, kit.turns[seats.length - 1]))}
            value={`${draft.turns}`}
            onChange={(turns) => changeDraft({ turns: +turns, turn: Math.min(draft.turn, +turns) })}
          />
          {seats.map((seat, index) =>
            scoreParts.map((part) => (
              <FormField label={`${playerLabel(index)}: ${say(`ed_${part}`)}`}>
                <CountInput
                  value={seat[part]}
                  onChange={(n) =>
                    changeDraft({ seats: seats.with(index, { ...seat, [part]: n }) })
                  }
                />
              </FormField>
            )),
          )}
          {seats.length === 1 && (
            <Select
              label={say("solo")}
              options={["", "easy", "medium", "hard"].map((key) => [key, key ? say(key) : "–"])}
              value={solo ?? ""}
              onChange={(level) => changeDraft({ solo: level || null })}
            />
          )}
          {seats.length === 1 &&
            solo && [
              soloOrder.map((color, index) => (
                <Select
                  label={say("ed_soloCard", { n: index + 1 })}
                  options={COLORS.map((each) => [each, colorName(say, each)])}
                  value={color}
                  onChange={(to) =>
                    changeDraft({ soloOrder: swapInto(soloOrder, index, to as Color) })
                  }
                />
              )),
              <Select
                label={say("ed_soloDone")}
                options={numberOptions(0, COLORS.length + 1)}
                value={`${draft.soloDone}`}
                onChange={(done) => changeDraft({ soloDone: +done })}
              />,
            ]}
        </div>
        <Checkbox
          label={say("advanced")}
          value={advanced}
          onChange={(on) => changeDraft({ advanced: on })}
        />
        <TokenInputs
          label={say("ed_spent")}
          counts={draft.spentTokens}
          onChange={(spentTokens) => changeDraft({ spentTokens })}
        />
        <span class="label">{say("ed_played")}</span>
        <div class="row deck">
          {kit.deck.map((rows, index) => (
            <Button
              action={() => changeDraft({ playedCards: toggleItem(playedCards, index) })}
              aria-pressed={playedCards.includes(index)}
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
