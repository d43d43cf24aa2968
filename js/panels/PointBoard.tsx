// The point board and the solo cards. In a puzzle, its goal is shown instead.

import { Marble } from "../board/Runway";
import { COLORS, letterOf } from "../state/marbles";
import { previewedOption } from "../state/selection";
import { colorName, goalText, setSizeLabels } from "../state/sentences";
import { canPlay, shownFrame, shownScene } from "../state/state";
import { firstCardsTaken } from "../state/waves";
import { useTable } from "../table/controller";
import { ariaImage } from "../widget/controls";
import { ChoiceButton } from "./MovePicker";

export function PointBoard() {
  const table = useTable();
  const { say, state, view } = table;
  if (view.puzzle) {
    return (
      <div class="point-panel goal sheet stack">
        <b>{goalText(table)}</b>
        <small>{say("oneWay")}</small>
      </div>
    );
  }
  const scene = shownScene(state);
  const { board, wanted } = shownFrame(state);
  const preview = state.animation ? undefined : scene ? scene.option : previewedOption(state);
  const takenCards = firstCardsTaken(preview?.events ?? []);
  const columnToChooseFrom =
    !scene && canPlay(state) && wanted?.type === "TakeWanted" && wanted.column;
  return (
    <div class="point-panel">
      <span class="label">{say("pointsFor")}</span>
      <table class="points" aria-label={say("pointsFor")}>
        <tbody>
          <tr>
            <td />
            {setSizeLabels(view.minSize).map((size) => (
              <th scope="col">{size}</th>
            ))}
          </tr>
          {COLORS.map((color, row) => (
            <tr>
              <th scope="row">
                <ColorMarble color={color} />
              </th>
              {board.map((cards, column) => {
                const [value, tier] = cards[row];
                const isTaken = takenCards.some(
                  (card) => card.color === color && card.column === column,
                );
                const classes = `point ${tier} ${isTaken ? "previewed" : ""}`;
                return (
                  <td>
                    {column === columnToChooseFrom ? (
                      <ChoiceButton index={row} class={classes}>
                        {value}
                      </ChoiceButton>
                    ) : (
                      <b class={classes} data-point={`${row},${column}`}>
                        {value}
                      </b>
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function SoloCards() {
  const { say, state, view } = useTable();
  const { soloDone } = shownFrame(state);
  if (!view.solo) return null;
  return (
    <div class="solo-cards stack">
      <span class="label">{say("soloGoal", { n: view.minSize + 1, ...view.solo })}</span>
      <div class="solo">
        {view.solo.order.map((color, index) => (
          <span class="sheet" aria-current={index === soloDone}>
            <ColorMarble color={color} />
            {index < soloDone && <b {...ariaImage(say("done"))}>✓</b>}
          </span>
        ))}
      </div>
    </div>
  );
}

const ColorMarble = ({ color }: { color: string }) => (
  <Marble letter={letterOf(color)} {...ariaImage(colorName(useTable().say, color))} />
);
