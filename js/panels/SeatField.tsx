// The fields that say who sits in one seat, in the form for a new game and in the editor.

import { ladder } from "../state/levels";
import { recordAgainst } from "../state/records";
import { botName } from "../state/sentences";
import { useTable } from "../table/controller";
import { Select } from "../widget/controls";

/** `bot` is a bot's label, or null for a person. `name` is kept while no person has the seat. */
export type Occupant = { bot: string | null; name: string; empty?: boolean };

type Props = {
  player: number;
  label: string;
  occupant: Occupant;
  canBeEmpty?: boolean;
  onChange(occupant: Occupant): void;
};

/** An option's value is "nobody", "person", or this prefix and a bot's label. */
const BOT_PREFIX = "bot:";

/** Who takes a seat, and beside that a person's name or the record against a bot. */
export function SeatField({ player, label, occupant, canBeEmpty, onChange }: Props) {
  const table = useTable();
  const { say, view } = table;
  const { bot, name, empty } = occupant;
  const people = (canBeEmpty ? ["nobody", "person"] : ["person"]).map(
    (key) => [key, say(key)] as const,
  );
  const botOption = (label: string) => {
    const title = botName(table, label);
    const text = label === view.levels[0] ? say("beginner", { name: title }) : title;
    const record = recordAgainst(label);
    const tally = record ? ` (${record.won}–${record.drawn}–${record.lost})` : "";
    return [BOT_PREFIX + label, text + tally] as const;
  };
  const ranked = ladder(view);
  // A saved game or a stored draft can name a bot that this table does not list.
  const others = [...new Set([...view.bots, ...(bot ? [bot] : [])])];
  const groups = {
    [say("byStrength")]: ranked.map(botOption),
    [say("otherBots")]: others.filter((label) => !ranked.includes(label)).map(botOption),
  };
  const value = empty ? "nobody" : bot ? BOT_PREFIX + bot : "person";
  const choose = (chosen: string) => {
    const bot = chosen.startsWith(BOT_PREFIX) ? chosen.slice(BOT_PREFIX.length) : null;
    onChange({ bot, name, empty: chosen === "nobody" });
  };
  const record = bot && recordAgainst(bot);
  return (
    <div class={value === "person" ? "seat-field with-name" : "seat-field"}>
      <Select label={label} options={people} groups={groups} value={value} onChange={choose} />
      {value === "person" && (
        <input
          aria-label={say("nameInSeat", { n: player + 1 })}
          placeholder={say("name")}
          dir="auto"
          value={name}
          onInput={(event) => onChange({ ...occupant, name: event.currentTarget.value })}
        />
      )}
      {record && <small>{say("yourRecord", record)}</small>}
    </div>
  );
}
