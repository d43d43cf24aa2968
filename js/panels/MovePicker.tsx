// The buttons for the face-up cards and their rotations. While the player must choose a set or a
// point card, buttons for those replace them.

import type { ComponentChildren } from "preact";
import { Marble, Pattern } from "../board/Runway";
import { COLORS, letterOf } from "../state/marbles";
import { rotateTo, selectCard, selectedMove } from "../state/selection";
import { gridText, moveAndOutcomeText } from "../state/sentences";
import { type Change, canPlay, hasOneCard, shownFrame, shownScene } from "../state/state";
import { useTable } from "../table/controller";
import { dragSelection } from "../table/drag";
import { Button, firstClickOnly } from "../widget/controls";

type ButtonGroupProps = { label: string; class: string; children: ComponentChildren };

const ButtonGroup = ({ label, ...rest }: ButtonGroupProps) => (
  // biome-ignore lint/a11y/useSemanticElements: a fieldset's legend cannot be a grid item
  <div class="button-group" role="group" aria-label={label}>
    <span class="label">{label}</span>
    <div {...rest} />
  </div>
);

export function MovePicker() {
  const { state, view } = useTable();
  const mustChoose = !shownScene(state) && canPlay(state) && view.frame.wanted;
  return <div class="move-picker">{mustChoose ? <Choices /> : <Cards />}</div>;
}

function Cards() {
  const table = useTable();
  const { say, state } = table;
  const scene = shownScene(state);
  const frame = shownFrame(state);
  const move = scene ? scene.option?.move : selectedMove(state);
  const rotations = frame.cards[move?.card ?? state.selected_card] ?? frame.cards.find(Boolean);
  const clickOrDrag = (select: Change, hasCard: boolean) => ({
    action: hasCard && canPlay(state) && (() => table.applyInput(select)),
    onPointerDown: (event: PointerEvent) => hasCard && dragSelection(table, event, select),
  });
  return (
    <div style={`--cards:${frame.cards.length}`}>
      <ButtonGroup label={say(hasOneCard(table.view) ? "onlyCard" : "pickCard")} class="cards">
        {frame.cards.map((card, slot) => (
          <Button
            {...clickOrDrag(selectCard(slot), !!card)}
            class={card ? "card" : "card empty-slot"}
            aria-pressed={move?.card === slot}
            aria-label={`${say("card", { n: slot + 1 })}. ${card ? gridText(say, card[0]) : say("empty")}`}
          >
            <small>{slot + 1}</small>
            {card && <Pattern rows={card[0]} />}
          </Button>
        ))}
      </ButtonGroup>
      <ButtonGroup label={say("turnIt")} class="turns">
        {[0, 90, 180, 270].map((rotation, index) => (
          <Button
            {...clickOrDrag(rotateTo(rotation), !!rotations)}
            class="turn"
            aria-pressed={move?.rotation === rotation}
            aria-label={`${rotation}°. ${rotations ? gridText(say, rotations[index]) : ""}`}
          >
            {rotations && <Pattern rows={rotations[index]} />}
            <small>{rotation}°</small>
          </Button>
        ))}
      </ButtonGroup>
    </div>
  );
}

function Choices() {
  const { say, view } = useTable();
  const { wanted, seats, current } = view.frame;
  const sets = wanted?.type === "PopWanted" && wanted.sets;
  return (
    <div class="choosing">
      <ButtonGroup label={say(sets ? "whichSet" : "whichCard")} class="sets">
        {view.options.map((option, index) => (
          <ChoiceButton index={index}>
            {sets ? (
              sets[index].cells.map(([row, column]) => (
                <Marble letter={seats[current].rows[row][column]} />
              ))
            ) : (
              <Marble letter={letterOf(COLORS[index])} />
            )}
            {!view.puzzle && <b>+{option.points}</b>}
          </ChoiceButton>
        ))}
      </ButtonGroup>
    </div>
  );
}

type ChoiceButtonProps = { index: number; class?: string; children: ComponentChildren };

/** Chooses the set or point card at `index` in `view.options`. Hover and focus preview it. */
export function ChoiceButton({ index, ...rest }: ChoiceButtonProps) {
  const table = useTable();
  const option = table.view.options[index];
  const highlight = () => table.update({ choiceIndex: index });
  return (
    <Button
      action={firstClickOnly(() => table.play(option))}
      onPointerMove={highlight}
      onFocus={highlight}
      aria-current={table.state.choiceIndex === index}
      aria-label={moveAndOutcomeText(table, option)}
      {...rest}
    />
  );
}
