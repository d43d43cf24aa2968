// The form that starts a new game, solo challenge or puzzle.

import { useState } from "preact/hooks";
import { range } from "../state/marbles";
import { LEVELS } from "../state/state";
import type { View } from "../state/view";
import { useTable } from "../table/controller";
import { Button, Checkbox, FormField, Select, submitHandler } from "../widget/controls";
import { houseRulesIn, RulesFields } from "./HouseRules";
import { type Occupant, SeatField } from "./SeatField";

const MAX_PLAYERS = 4;

/** The form starts with the current game's options. Fields that a mode hides keep their values. */
function initialForm({ lastGame, puzzle, solo, advanced }: View) {
  return {
    mode: puzzle ? "puzzle" : solo ? "solo" : "game",
    seats: range(MAX_PLAYERS).map((index): Occupant => {
      const seat = lastGame.seats[index];
      if (seat?.bot) return { bot: seat.label, name: "" };
      return { bot: null, name: seat?.name ?? "", empty: !seat };
    }),
    level: (solo ?? puzzle)?.level ?? "easy",
    advanced,
    fair: lastGame.fair,
    rules: { base: 0, house: houseRulesIn(lastGame.ruleChoices[0]) },
    seed: "",
  };
}

export function NewGamePanel() {
  const table = useTable();
  const { say, view } = table;
  const [form, setForm] = useState(() => initialForm(view));
  const { mode, level, advanced, fair, rules, seed } = form;
  const set = (change: Partial<typeof form>) => setForm((form) => ({ ...form, ...change }));
  const optionsFor = (...keys: string[]) => keys.map((key) => [key, say(key)] as const);
  const seats = form.seats.slice(0, { game: MAX_PLAYERS, solo: 1 }[mode] ?? 0);
  const start = () => {
    if (mode === "puzzle") return table.command("puzzle", { level, seed });
    const taken = seats.filter(({ empty }) => !empty);
    // A bot that keeps its seat keeps the name that it was given in Python.
    const nameOf = (seat: Occupant) => {
      const before = view.lastGame.seats[seats.indexOf(seat)];
      if (!seat.bot) return seat.name;
      return before?.label === seat.bot ? before.name : null;
    };
    return table.command("new", {
      seats: taken.map(({ bot }) => bot),
      names: taken.map(nameOf),
      fair,
      solo: mode === "solo" ? level : null,
      advanced,
      seed,
      rules: rules.base,
      house_rules: rules.house,
    });
  };
  return (
    <form class="sheet stack" onSubmit={submitHandler(start)}>
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset would bring its own styles */}
      <div class="row" role="group" aria-label={say("mode")}>
        {optionsFor("game", "solo", "puzzle").map(([key, text]) => (
          <Button
            action={() => set({ mode: key })}
            aria-pressed={key === mode}
            data-autofocus={key === mode || undefined}
          >
            {text}
          </Button>
        ))}
        {view.allowHints && (
          <Button action={() => table.openPanel("editor")}>{say("setUp")}</Button>
        )}
      </div>
      <div class="form-fields">
        {seats.map((seat, index) => (
          <SeatField
            player={index}
            label={say("seat", { n: index + 1 })}
            occupant={seat}
            canBeEmpty={index > 0}
            onChange={(seat) => set({ seats: form.seats.with(index, seat) })}
          />
        ))}
        {mode !== "game" && (
          <Select
            label={say("level")}
            options={optionsFor(...LEVELS)}
            value={level}
            onChange={(level) => set({ level })}
          />
        )}
        <FormField label={say("seed")}>
          <input
            inputMode="numeric"
            placeholder={say("anySeed")}
            value={seed}
            onInput={(event) => set({ seed: event.currentTarget.value })}
          />
        </FormField>
      </div>
      {mode !== "puzzle" && (
        <Checkbox
          label={say("advanced")}
          value={advanced}
          onChange={(advanced) => set({ advanced })}
        />
      )}
      {mode !== "puzzle" && !view.alwaysFair && (
        <Checkbox label={say("fair")} value={fair} onChange={(fair) => set({ fair })} />
      )}
      {mode !== "puzzle" && <RulesFields value={rules} onChange={(rules) => set({ rules })} />}
      <div class="row">
        <button type="submit" class="primary">
          {say("start")}
        </button>
        <Button action={() => table.openPanel(null)}>{say("close")}</Button>
        {view.seed && !view.puzzle && <small>{say("thisSeed", { seed: view.seed })}</small>}
      </div>
    </form>
  );
}
