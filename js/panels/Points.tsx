// What there is to win: the point board and the solo cards, or a puzzle's goal.

import { Marble } from "../board/Marbles";
import { picture } from "../page/controls";
import { only } from "../state/events";
import { aimOf } from "../state/hand";
import { COLORS, letterOf } from "../state/marbles";
import { colorName, goalText } from "../state/sentences";
import { frameOf, playable, sceneOf } from "../state/table";
import { useTable } from "./context";
import { Choice } from "./Hand";

export function Points() {
  const table = useTable();
  const { say, state, view } = table;
  if (view.puzzle) {
    return (
      <div class="prizes goal sheet stack">
        <b>{goalText(table)}</b>
        <small>{say("oneWay")}</small>
      </div>
    );
  }
  const scene = sceneOf(state);
  const { board, wanted, soloDone } = frameOf(state);
  const aim = state.beat ? undefined : scene ? scene.option : aimOf(state);
  const taken = only(aim?.events ?? [], "Scored")[0];
  const offered = !scene && playable(state) && wanted?.type === "TakeWanted" && wanted.column;
  const dot = (color: string) => (
    <Marble letter={letterOf(color)} {...picture(colorName(table, color))} />
  );
  return (
    <div class="prizes stack">
      <table class="points">
        <caption class="label">{say("pointsFor")}</caption>
        <tbody>
          <tr>
            <td />
            {[view.minSize, view.minSize + 1, `${view.minSize + 2}+`].map((size) => (
              <th scope="col">{size}</th>
            ))}
          </tr>
          {COLORS.map((color, row) => (
            <tr>
              <th scope="row">{dot(color)}</th>
              {board.map((cards, column) => {
                const [value, tier] = cards[row];
                const aimed = taken?.color === color && taken.column === column;
                const look = `point ${tier} ${aimed ? "aimed" : ""}`;
                return (
                  <td>
                    {column === offered ? (
                      <Choice index={row} class={look}>
                        {value}
                      </Choice>
                    ) : (
                      <b class={look} data-point={`${row},${column}`}>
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
      {view.solo && (
        <>
          <span class="label">{say("soloGoal", { n: view.minSize + 1, ...view.solo })}</span>
          <div class="solo">
            {view.solo.order.map((color, index) => (
              <span class="sheet" aria-current={index === soloDone}>
                {dot(color)}
                {index < soloDone && <b {...picture(say("done"))}>✓</b>}
              </span>
            ))}
          </div>
        </>
      )}
    </div>
  );
}
