// The form that starts a new game, solo challenge or puzzle.

import { useState } from "preact/hooks";
import { range } from "../state/marbles";
import { recordAgainst } from "../state/records";
import { botName } from "../state/sentences";
import type { View } from "../state/view";
import { useTable } from "../table/controller";
import { Button, Checkbox, FormField, Select, submitHandler } from "../widget/controls";

const MAX_PLAYERS = 4;
/** In the form, a seat's value is "nobody", "person", or this prefix and a bot's label. */
const BOT_PREFIX = "bot:";
/** The length of the longest name that Python accepts. */
const MAX_NAME = 100;

/** `name` is the person's name. It is kept while a bot or nobody has the seat. */
type FormSeat = { occupant: string; name: string };

const botOf = ({ occupant }: FormSeat) =>
  occupant.startsWith(BOT_PREFIX) ? occupant.slice(BOT_PREFIX.length) : null;

/** The form starts with the current game's options. Fields that a mode hides keep their values. */
function initialForm({ seats, puzzle, solo, advanced, allowHints, allowUndo }: View) {
  return {
    mode: puzzle ? "puzzle" : solo ? "solo" : "game",
    seats: range(MAX_PLAYERS).map((index): FormSeat => {
      const seat = seats[index];
      if (seat?.bot) return { occupant: BOT_PREFIX + seat.label, name: "" };
      return { occupant: seat ? "person" : "nobody", name: seat?.name ?? "" };
    }),
    level: (solo ?? puzzle)?.level ?? "easy",
    advanced,
    fair: !allowHints && !allowUndo,
    seed: "",
  };
}

export function NewGamePanel() {
  const table = useTable();
  const { say, view } = table;
  const [form, setForm] = useState(() => initialForm(view));
  const { mode, level, advanced, fair, seed } = form;
  const set = (change: Partial<typeof form>) => setForm((form) => ({ ...form, ...change }));
  const optionsFor = (...keys: string[]) => keys.map((key) => [key, say(key)] as const);
  const seats = form.seats.slice(0, { game: MAX_PLAYERS, solo: 1 }[mode] ?? 0);
  const start = () => {
    if (mode === "puzzle") return table.command("puzzle", { level, seed });
    const taken = seats.filter(({ occupant }) => occupant !== "nobody");
    // A bot that keeps its seat keeps the name that it was given in Python.
    const nameOf = (seat: FormSeat) => {
      const before = view.seats[seats.indexOf(seat)];
      if (!botOf(seat)) return seat.name;
      return before?.label === botOf(seat) ? before.name : null;
    };
    return table.command("new", {
      seats: taken.map(botOf),
      names: taken.map(nameOf),
      fair,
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
      <div class="form-fields">
        {seats.map((seat, index) => (
          <SeatFields
            index={index}
            seat={seat}
            onChange={(seat) => set({ seats: form.seats.with(index, seat) })}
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
      {mode !== "puzzle" && !view.alwaysFair && (
        <Checkbox label={say("fair")} value={fair} onChange={(fair) => set({ fair })} />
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

type SeatProps = { index: number; seat: FormSeat; onChange(seat: FormSeat): void };

/** Who takes a seat, and beside that a person's name or the record against a bot. */
function SeatFields({ index, seat, onChange }: SeatProps) {
  const { say, view } = useTable();
  const people = (index ? ["nobody", "person"] : ["person"]).map((key) => [key, say(key)] as const);
  const bots = view.bots.map((label, rung) => {
    const name = botName(say, label);
    const text = name === label ? name : say("rung", { n: rung + 1, name });
    const record = recordIfPlayed(label);
    const tally = record ? ` (${record.won}–${record.drawn}–${record.lost})` : "";
    return [BOT_PREFIX + label, text + tally] as const;
  });
  const record = recordIfPlayed(botOf(seat));
  return (
    <div class="seat-fields">
      <Select
        label={say("player", { n: index + 1 })}
        options={[...people, ...bots]}
        value={seat.occupant}
        onChange={(occupant) => onChange({ ...seat, occupant })}
      />
      {seat.occupant === "person" && (
        <input
          aria-label={say("nameInSeat", { n: index + 1 })}
          placeholder={say("name")}
          maxLength={MAX_NAME}
          dir="auto"
          value={seat.name}
          onInput={(event) => onChange({ ...seat, name: event.currentTarget.value })}
        />
      )}
      {record && <small>{say("yourRecord", record)}</small>}
    </div>
  );
}

function recordIfPlayed(label: string | null) {
  const record = label && recordAgainst(label);
  return record && record.won + record.drawn + record.lost > 0 ? record : null;
}
