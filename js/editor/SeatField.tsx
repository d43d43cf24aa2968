// The fields that say who sits in one seat: a person with a name, or a bot.

import { botName } from "../state/sentences";
import { useTable } from "../table/controller";
import { FormField, Select } from "../widget/controls";

type Occupant = { name: string; bot: string | null };

type SeatFieldProps = Occupant & { player: number; onChange(change: Partial<Occupant>): void };

export function SeatField({ player, name, bot, onChange }: SeatFieldProps) {
  const { say, view } = useTable();
  const label = say("player", { n: player + 1 });
  // A stored draft can name a bot that this table does not have.
  const bots = [...new Set([...view.bots, ...(bot ? [bot] : [])])];
  return (
    <div class="seat-field">
      <Select
        label={label}
        options={[["", say("person")], ...bots.map((each) => [each, botName(say, each)] as const)]}
        value={bot ?? ""}
        onChange={(chosen) => onChange({ bot: chosen || null })}
      />
      {!bot && (
        <FormField label={say("ed_name")}>
          <input
            aria-label={`${label}: ${say("ed_name")}`}
            value={name}
            onInput={(event) => onChange({ name: event.currentTarget.value })}
          />
        </FormField>
      )}
    </div>
  );
}
