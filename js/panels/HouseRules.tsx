// House rules: the note that names those of the game, and their fields in the form for a new game.

import type { ComponentChildren } from "preact";
import { range } from "../state/marbles";
import { botNames, rulesText } from "../state/sentences";
import { showsResults } from "../state/state";
import type { Say } from "../state/translation";
import type { HouseRules, View } from "../state/view";
import { useTable } from "../table/controller";
import { Checkbox, Select } from "../widget/controls";

const [USUAL_FACE_UP, MAX_FACE_UP] = [3, 5];

type ChangedRules = View["rules"];

/** `base` is an index into the view's `ruleChoices`. */
export type RulesForm = { base: number; house: HouseRules };

export const houseRulesIn = (rules: ChangedRules): HouseRules => ({
  diagonals: !!rules.diagonals,
  pop_together: !!rules.pop_together,
  face_up: rules.face_up ?? USUAL_FACE_UP,
});

const withoutHouseRules = ({ diagonals, pop_together, face_up, ...others }: ChangedRules) => others;

const asChanges = ({ diagonals, pop_together, face_up }: HouseRules): ChangedRules => ({
  ...(diagonals && { diagonals: 1 }),
  ...(pop_together && { pop_together: 1 }),
  ...(face_up !== USUAL_FACE_UP && { face_up }),
});

export const rulesWith = (rules: ChangedRules, house: HouseRules): ChangedRules => ({
  ...withoutHouseRules(rules),
  ...asChanges(house),
});

/** Names the game's house rules and, after the game, the bots that have not learnt them. */
export function RulesNote() {
  const table = useTable();
  const { say, state, view } = table;
  const rules = rulesText(say, view.rules);
  const standIns = showsResults(state) ? view.standIns : [];
  if (!rules && !standIns.length) return null;
  return (
    <small class="rules-note">
      {standIns.length > 0 && (
        <b>{say("standIns", { n: standIns.length, names: botNames(table, standIns) })} </b>
      )}
      {rules && say("changedRules", { rules })}
    </small>
  );
}

/** Two choices can read alike, as with two decks. The first is then the table's own. */
function choiceLabels(say: Say, choices: ChangedRules[]) {
  const labels = choices.map((each) => rulesText(say, each) || say("usualRules"));
  return labels[0] === labels[1] ? [say("tablesRules"), say("lastRules")] : labels;
}

type FieldsProps = { value: RulesForm; onChange(value: RulesForm): void };

/** The fields are folded away, under a line that names the rules which are on. */
export function RulesFields({ value: { base, house }, onChange }: FieldsProps) {
  const { say, view } = useTable();
  const choices = view.lastGame.ruleChoices.map(withoutHouseRules);
  const rules = rulesText(say, rulesWith(choices[base], house));
  return (
    <details class="house-rules">
      <summary>{rules ? say("withRules", { rules }) : say("houseRules")}</summary>
      <div class="stack">
        <HouseRuleFields say={say} value={house} onChange={(house) => onChange({ base, house })}>
          {choices.length > 1 && (
            <Select
              label={say("otherRules")}
              options={choiceLabels(say, choices).map((label, n) => [`${n}`, label])}
              value={`${base}`}
              onChange={(index) => onChange({ base: +index, house })}
            />
          )}
        </HouseRuleFields>
        <small>
          {say("noRecord")} {view.allowHints && say("notInEditor")}
        </small>
      </div>
    </details>
  );
}

type HouseRuleProps = {
  say: Say;
  value: HouseRules;
  onChange(value: HouseRules): void;
  /** Further fields, which stand beside the last. */
  children?: ComponentChildren;
};

export function HouseRuleFields({ say, value, onChange, children }: HouseRuleProps) {
  const set = (change: Partial<HouseRules>) => onChange({ ...value, ...change });
  return (
    <>
      <Checkbox
        label={say("useDiagonals")}
        value={value.diagonals}
        onChange={(diagonals) => set({ diagonals })}
      />
      <Checkbox
        label={say("usePopTogether")}
        value={value.pop_together}
        onChange={(pop_together) => set({ pop_together })}
      />
      <div class="form-fields">
        <Select
          label={say("faceUp")}
          options={range(MAX_FACE_UP).map((index) => [`${index + 1}`, `${index + 1}`])}
          value={`${value.face_up}`}
          onChange={(count) => set({ face_up: +count })}
        />
        {children}
      </div>
    </>
  );
}
