// What a player picks from: the cards and their rotations, or the sets or point cards on offer.

import type { ComponentChildren } from "preact";
import { Marble, Pattern } from "../board/Marbles";
import { Button } from "../page/controls";
import { describeColumns } from "../state/descriptions";
import { heldOf, picked, turnedTo } from "../state/hand";
import { COLORS, letterOf } from "../state/marbles";
import { moveText, outcome } from "../state/sentences";
import { type Change, frameOf, playable, sceneOf } from "../state/table";
import { carry } from "../table/carrying";
import { useTable } from "./context";

type GroupProps = { title: string; kind: string; children: ComponentChildren };

const Group = ({ title, kind, children }: GroupProps) => (
  // biome-ignore lint/a11y/useSemanticElements: a fieldset cannot be laid out as a grid's item is
  <div class="stack" role="group" aria-label={title}>
    <span class="label">{title}</span>
    <div class={kind}>{children}</div>
  </div>
);

export function Hand() {
  const table = useTable();
  const { say, state } = table;
  const scene = sceneOf(state);
  const frame = frameOf(state);
  if (!scene && playable(state) && frame.wanted) return <Choices />;
  const held = scene ? scene.option?.move : heldOf(state);
  const turns = frame.cards[held?.card ?? state.selected_card] ?? frame.cards.find(Boolean);
  const handlers = (take: Change, there: unknown) => ({
    action: !!there && playable(state) && (() => table.act(take)),
    onPointerDown: (event: PointerEvent) => there && carry(table, event, take),
  });
  return (
    <div class="hand">
      <Group title={say("pickCard")} kind="cards">
        {frame.cards.map((card, slot) => (
          <Button
            {...handlers(picked(slot), card)}
            class={card ? "card" : "card gone"}
            aria-pressed={held?.card === slot}
            aria-label={`${say("card", { n: slot + 1 })}. ${card ? describeColumns(say, card[0]) : say("empty")}`}
          >
            <small>{slot + 1}</small>
            {card && <Pattern rows={card[0]} />}
          </Button>
        ))}
      </Group>
      <Group title={say("turnIt")} kind="turns">
        {[0, 90, 180, 270].map((rotation, index) => (
          <Button
            {...handlers(turnedTo(rotation), turns)}
            class="turn"
            aria-pressed={held?.rotation === rotation}
            aria-label={`${rotation}°. ${turns ? describeColumns(say, turns[index]) : ""}`}
          >
            {turns && <Pattern rows={turns[index]} />}
            <small>{rotation}°</small>
          </Button>
        ))}
      </Group>
    </div>
  );
}

function Choices() {
  const { say, view } = useTable();
  const { wanted, seats, current } = view.frame;
  const sets = wanted?.type === "PopWanted" && wanted.sets;
  return (
    <div class="hand choosing">
      <Group title={say(sets ? "whichSet" : "whichCard")} kind="sets">
        {view.options.map((option, index) => (
          <Choice index={index}>
            {sets ? (
              sets[index].cells.map(([row, column]) => (
                <Marble letter={seats[current].rows[row][column]} />
              ))
            ) : (
              <Marble letter={letterOf(COLORS[index])} />
            )}
            {!view.puzzle && <b>+{option.points}</b>}
          </Choice>
        ))}
      </Group>
    </div>
  );
}

type ChoiceProps = { index: number; class?: string; children: ComponentChildren };

/** One of the options while a choice is open. Pointing at it previews it. */
export function Choice({ index, ...more }: ChoiceProps) {
  const table = useTable();
  const option = table.view.options[index];
  const point = () => table.update({ choice: index });
  return (
    <Button
      action={(event) => event.detail < 2 && table.play(option)}
      onPointerMove={point}
      onFocus={point}
      aria-current={table.state.choice === index}
      aria-label={`${moveText(table, option)}: ${outcome(table, option)}`}
      {...more}
    />
  );
}
