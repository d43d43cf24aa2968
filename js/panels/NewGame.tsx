// The form that starts a new game, solo challenge or puzzle.

import { useState } from "preact/hooks";
import { range } from "../state/marbles";
import { botName } from "../state/sentences";
import type { View } from "../state/view";
import { useTable } from "../table/controller";
import { Button, Checkbox, FormField, Select, submitHandler } from "../widget/controls";

const MAX_PLAYERS = 4;
/** In the form, a seat's value is "nobody", "person", or this prefix and a bot's label. */
const BOT_PREFIX = "bot:";

/** The form starts with the current game's options. Fields that a mode hides keep their values. */
function initialForm({ seats, puzzle, solo, advanced }: View) {
  return {
    mode: puzzle ? "puzzle" : solo ? "solo" : "game",
    seats: range(MAX_PLAYERS).map((index) => {
      const seat = seats[index];
      return !seat ? "nobody" : seat.bot ? BOT_PREFIX + seat.label : "person";
    }),
    level: (solo ?? puzzle)?.level ?? "easy",
    advanced,
    seed: "",
  };
}

export function NewGamePanel() {
  const table = useTable();
  const { say, view } = table;
  const [form, setForm] = useState(() => initialForm(view));
  const { mode, level, advanced, seed } = form;
  const set = (change: Partial<typeof form>) => setForm((form) => ({ ...form, ...change }));
  const optionsFor = (...keys: string[]) => keys.map((key) => [key, say(key)] as const);
  const bots = view.bots.map((label, index) => {
    const name = botName(say, label);
    return [
      BOT_PREFIX + label,
      name === label ? name : say("rung", { n: index + 1, name }),
    ] as const;
  });
  const seats = form.seats.slice(0, { game: MAX_PLAYERS, solo: 1 }[mode] ?? 0);
  const start = () => {
    if (mode === "puzzle") return table.command("puzzle", { level, seed });
    const taken = seats.filter((occupant) => occupant !== "nobody");
    return table.command("new", {
      seats: taken.map((occupant) =>
        occupant === "person" ? null : occupant.slice(BOT_PREFIX.length),
      ),
      solo: mode === "solo" ? level : null,
      advanced,
      seed,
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
      <div class="fields">
        {seats.map((occupant, index) => (
          <Select
            label={say("player", { n: index + 1 })}
            options={[...(index ? optionsFor("nobody", "person") : optionsFor("person")), ...bots]}
            value={occupant}
            onChange={(chosen) => set({ seats: form.seats.with(index, chosen) })}
          />
        ))}
        {mode !== "game" && (
          <Select
            label={say("level")}
            options={optionsFor("easy", "medium", "hard")}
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
