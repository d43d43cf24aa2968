import { useState } from "preact/hooks";
import { Button, Check, Field, Select, submitting } from "../page/controls";
import { range } from "../state/marbles";
import { botName } from "../state/sentences";
import type { View } from "../state/view";
import { useTable } from "./context";

const MAX_PLAYERS = 4;
/** A seat is "nobody", "person", or this and a bot's label. */
const BOT = "bot:";

/** All that the form holds. What one kind of game does not ask for waits for the next. */
function formFor({ seats, puzzle, solo, advanced }: View) {
  return {
    mode: puzzle ? "puzzle" : solo ? "solo" : "game",
    seats: range(MAX_PLAYERS).map((index) => {
      const seat = seats[index];
      return !seat ? "nobody" : seat.bot ? BOT + seat.label : "person";
    }),
    level: (solo ?? puzzle)?.level ?? "easy",
    advanced,
    seed: "",
  };
}

export function NewGame() {
  const table = useTable();
  const { say, view } = table;
  const [form, setForm] = useState(() => formFor(view));
  const { mode, level, advanced, seed } = form;
  const set = (change: Partial<typeof form>) => setForm((form) => ({ ...form, ...change }));
  const named = (...keys: string[]) => keys.map((key) => [key, say(key)] as const);
  const bots = view.bots.map((label, index) => {
    const name = botName(table, label);
    return [BOT + label, name === label ? name : say("rung", { n: index + 1, name })] as const;
  });
  const seats = form.seats.slice(0, { game: MAX_PLAYERS, solo: 1 }[mode] ?? 0);
  const start = () => {
    if (mode === "puzzle") return table.command("puzzle", { level, seed });
    const taken = seats.filter((who) => who !== "nobody");
    return table.command("new", {
      seats: taken.map((who) => (who === "person" ? null : who.slice(BOT.length))),
      solo: mode === "solo" ? level : null,
      advanced,
      seed,
    });
  };
  return (
    <form class="sheet stack new-game" onSubmit={submitting(start)}>
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset cannot be laid out as a row */}
      <div class="row" role="group" aria-label={say("mode")}>
        {named("game", "solo", "puzzle").map(([key, text]) => (
          <Button
            action={() => set({ mode: key })}
            aria-pressed={key === mode}
            data-autofocus={key === mode || undefined}
          >
            {text}
          </Button>
        ))}
        {view.allowHints && <Button action={() => table.open("editor")}>{say("setUp")}</Button>}
      </div>
      <div class="fields">
        {seats.map((who, index) => (
          <Select
            title={say("player", { n: index + 1 })}
            options={[...(index ? named("nobody", "person") : named("person")), ...bots]}
            value={who}
            onChange={(chosen) => set({ seats: form.seats.with(index, chosen) })}
          />
        ))}
        {mode !== "game" && (
          <Select
            title={say("level")}
            options={named("easy", "medium", "hard")}
            value={level}
            onChange={(level) => set({ level })}
          />
        )}
        <Field title={say("seed")}>
          <input
            inputMode="numeric"
            placeholder={say("anySeed")}
            value={seed}
            onInput={(event) => set({ seed: event.currentTarget.value })}
          />
        </Field>
      </div>
      {mode !== "puzzle" && (
        <Check
          title={say("advanced")}
          value={advanced}
          onChange={(advanced) => set({ advanced })}
        />
      )}
      <div class="row">
        <button type="submit" class="main">
          {say("start")}
        </button>
        <Button action={() => table.open(null)}>{say("close")}</Button>
        {view.seed && !view.puzzle && <small>{say("thisSeed", { seed: view.seed })}</small>}
      </div>
    </form>
  );
}
