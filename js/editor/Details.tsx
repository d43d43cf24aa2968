// The editor's collapsed section: the turn, the scores, the variant, and the used cards and tokens.

import { Pattern } from "../board/Runway";
import { COLORS } from "../state/marbles";
import { colorName } from "../state/sentences";
import { LEVELS } from "../state/state";
import type { Color } from "../state/view";
import { useTable } from "../table/controller";
import { Button, Checkbox, FormField, Select } from "../widget/controls";
import { numberOptions, swapInto, toggleItem, withSeat } from "./draft";
import type { DraftProps } from "./Editor";
import { CountInput, TokenInputs } from "./Sections";

export function Details(props: DraftProps & { onUnmarkAll(): void }) {
  const { draft, kit, changeDraft, onUnmarkAll } = props;
  const { say } = useTable();
  const { players, turn, solo, soloOrder, advanced, playedCards } = draft;
  const usualTurns = kit.turns[players - 1];
  const turns = draft.turns ?? usualTurns;
  const seats = draft.seats.slice(0, players);
  // A field that the game would leave out stays in sight as long as it holds something.
  const showsStars = advanced || seats.some(({ stars }) => stars);
  const scoreParts = showsStars ? (["points", "stars"] as const) : (["points"] as const);
  return (
    <details>
      <summary>
        <b>{say("turn", { n: turn, turns })}</b> · {say("ed_more")}
      </summary>
      <div class="stack">
        <div class="fields">
          <Select
            label={say("ed_turn")}
            options={numberOptions(1, Math.max(turn, turns))}
            value={`${turn}`}
            onChange={(chosen) => changeDraft({ turn: +chosen })}
          />
          <Select
            label={say("ed_turns")}
            options={[
              ["", say("ed_usual", { n: usualTurns })],
              ...numberOptions(1, Math.max(turns, ...kit.turns)),
            ]}
            value={`${draft.turns ?? ""}`}
            onChange={(chosen) => changeDraft({ turns: +chosen || null })}
          />
          {seats.map((seat, player) =>
            scoreParts.map((part) => (
              <FormField label={`${say("player", { n: player + 1 })}: ${say(`ed_${part}`)}`}>
                <CountInput
                  value={seat[part]}
                  onChange={(count) => changeDraft(withSeat(draft, player, { [part]: count }))}
                />
              </FormField>
            )),
          )}
          {(players === 1 || solo) && (
            <Select
              label={say("solo")}
              options={["", ...LEVELS].map((key) => [key, key ? say(key) : "–"])}
              value={solo ?? ""}
              onChange={(level) => changeDraft({ solo: level || null })}
            />
          )}
          {players === 1 &&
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
                options={numberOptions(0, COLORS.length)}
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
        <div class="row">
          <span class="label">{say("ed_played", { n: playedCards.length })}</span>
          <Button action={playedCards.length > 0 && onUnmarkAll}>{say("ed_unmark")}</Button>
        </div>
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
