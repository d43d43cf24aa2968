// The host's form for new games: random tables, one chosen table, or a challenge.

import { useState } from "preact/hooks";
import { HouseRuleFields, houseRulesIn, rulesWith } from "../panels/HouseRules";
import { rulesText } from "../state/sentences";
import { LEVELS } from "../state/state";
import type { HouseRules } from "../state/view";
import { Button, Checkbox, FormField, firstClickOnly, Select } from "../widget/controls";
import { useRoom } from "./controller";
import type { GuestRow, Overview } from "./messages";
import { useBotOptions } from "./parts";

const FORMS = { pair: PairForm, table: TableForm, challenge: ChallengeForm };

type Props = { overview: Overview; bot: string };
type FormProps = Props & { variant: { advanced: boolean; house_rules: HouseRules } };

export function NewGames({ overview, bot }: Props) {
  const { say } = useRoom();
  const [kind, setKind] = useState<keyof typeof FORMS>("pair");
  const [advanced, setAdvanced] = useState(false);
  const [chosenRules, setHouse] = useState<HouseRules>();
  const house = chosenRules ?? houseRulesIn(overview.rules);
  const rules = rulesText(say, rulesWith(overview.rules, house));
  const Form = FORMS[kind];
  return (
    <section class="sheet stack">
      <div class="row">
        {(Object.keys(FORMS) as (typeof kind)[]).map((each) => (
          <Button key={each} aria-pressed={each === kind} action={() => setKind(each)}>
            {say(`new_${each}`)}
          </Button>
        ))}
      </div>
      <Checkbox label={say("advanced")} value={advanced} onChange={setAdvanced} />
      <details class="house-rules">
        <summary>{rules ? say("withRules", { rules }) : say("houseRules")}</summary>
        <div class="stack">
          <HouseRuleFields say={say} value={house} onChange={setHouse} />
        </div>
      </details>
      <Form overview={overview} bot={bot} variant={{ advanced, house_rules: house }} />
    </section>
  );
}

/** The guests who can be seated. A game against a bot that they began themselves gives way. */
function freeGuests({ guests, tables }: Overview): GuestRow[] {
  const practice = new Set(tables.filter(({ kind }) => kind === "practice").map(({ id }) => id));
  return guests.filter(({ table, left }) => !left && (table === null || practice.has(table)));
}

function PracticeNote({ guests }: { guests: GuestRow[] }) {
  const n = guests.filter(({ table }) => table !== null).length;
  const { say } = useRoom();
  return n > 0 ? <small>{say("stopsPractice", { n })}</small> : null;
}

const StartButton = ({
  action,
  children,
}: {
  action: (() => unknown) | false;
  children: string;
}) => (
  <div class="row">
    <Button class="primary" action={action && firstClickOnly(action)}>
      {children}
    </Button>
  </div>
);

function PairForm({ overview, bot, variant }: FormProps) {
  const room = useRoom();
  const { say } = room;
  const [size, setSize] = useState(2);
  const [withAbsent, setWithAbsent] = useState(false);
  const free = freeGuests(overview);
  const absent = free.filter(({ present }) => !present).length;
  const chosen = free.filter(({ present }) => present || withAbsent);
  const pair = () =>
    room.request("pair", { guests: chosen.map(({ id }) => id), size, bot, ...variant });
  return (
    <>
      <Select
        label={say("tableSize")}
        options={["2", "3", "4"].map((n) => [n, n])}
        value={`${size}`}
        onChange={(n) => setSize(+n)}
      />
      {absent > 0 && (
        <Checkbox
          label={say("withAbsent", { n: absent })}
          value={withAbsent}
          onChange={setWithAbsent}
        />
      )}
      <PracticeNote guests={chosen} />
      <StartButton action={chosen.length > 0 && pair}>
        {say("seatGuests", { n: chosen.length })}
      </StartButton>
    </>
  );
}

function TableForm({ overview, variant }: FormProps) {
  const room = useRoom();
  const { say } = room;
  /** A seat is empty, a guest's id, or a bot's label. */
  const [choices, setChoices] = useState(["", "", "", ""]);
  const free = freeGuests(overview);
  const people = free.map(({ id, name }) => [`${id}`, name] as const);
  const bots = useBotOptions();
  const isOffered = (seat: string) => [...people, ...bots].some(([value]) => value === seat);
  const seats = choices.map((seat) => (isOffered(seat) ? seat : ""));
  const taken = seats.filter(Boolean).map((seat) => Number(seat) || seat);
  const open = () => room.request("open_table", { seats: taken, ...variant });
  return (
    <>
      <div class="form-fields">
        {seats.map((seat, index) => (
          <Select
            label={say("seatNumber", { n: index + 1 })}
            options={[["", say("nobody")]]}
            groups={{ [say("guests")]: people, [say("bots")]: bots }}
            value={seat}
            onChange={(chosen) => setChoices(seats.with(index, chosen))}
          />
        ))}
      </div>
      <PracticeNote guests={free.filter(({ id }) => taken.includes(id))} />
      <StartButton action={taken.length > 1 && open}>{say("openTable")}</StartButton>
    </>
  );
}

function ChallengeForm({ overview, variant }: FormProps) {
  const room = useRoom();
  const { say } = room;
  const [solo, setSolo] = useState("");
  const [seed, setSeed] = useState("");
  const n = overview.tables.filter(({ status }) => status === "running").length;
  const away = overview.guests.filter(({ present, left }) => !present && !left).length;
  const start = () =>
    (!n || confirm(say("confirmChallenge", { n }))) &&
    room.request("start_challenge", { solo: solo || null, seed, ...variant });
  return (
    <>
      <div class="form-fields">
        <Select
          label={say("soloCards")}
          options={[["", say("noSolo")], ...LEVELS.map((level) => [level, say(level)] as const)]}
          value={solo}
          onChange={setSolo}
        />
        <FormField label={say("seed")}>
          <input
            inputMode="numeric"
            placeholder={say("newDeal")}
            value={seed}
            onInput={(event) => setSeed(event.currentTarget.value)}
          />
        </FormField>
      </div>
      <small>{say(seed.trim() ? "knownDeal" : "aboutChallenge")}</small>
      {away > 0 && <small>{say("awayFromChallenge", { n: away })}</small>}
      <StartButton action={start}>{say("startChallenge")}</StartButton>
    </>
  );
}
