// How a game or a puzzle has ended.

import { Marble } from "../board/Marbles";
import { PuzzleResult } from "../coach/PuzzleResult";
import { Button } from "../page/controls";
import { nameOf, verdict } from "../state/sentences";
import { useTable } from "./context";

export function Results() {
  const table = useTable();
  const { say, view } = table;
  if (view.puzzle) {
    return (
      <div class="results">
        <PuzzleResult />
      </div>
    );
  }
  const parts = [
    [<i class="point" />, say("cardPoints")],
    [<Marble letter="W" />, say("leftovers", { n: view.divisor })],
    ["★", say("starPoints", { n: view.starPoints })],
  ].slice(0, view.advanced ? 3 : 2);
  return (
    <div class="results sheet stack">
      <b class="title">{verdict(table)}</b>
      <table>
        <tbody>
          <tr>
            <td />
            {parts.map(([sign, text]) => (
              <th scope="col" aria-label={`${text}`}>
                {sign}
              </th>
            ))}
            <td>=</td>
          </tr>
          {view.frame.seats.map((seat, player) => (
            <tr class={view.winners.includes(player) ? "won" : ""}>
              <th scope="row" class="name">
                {nameOf(table, player)}
              </th>
              {parts.map((_, part) => (
                <td>{seat.parts[part]}</td>
              ))}
              <td>
                <b>{seat.score}</b>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <small class="legend">
        {parts.map(([sign, text]) => (
          <span>
            {sign} {text}
          </span>
        ))}
      </small>
      <div class="row">
        <Button class="main" action={({ detail }) => detail < 2 && table.command("again")}>
          {say("again")}
        </Button>
        {view.canReview && <Button action={() => table.open("review")}>{say("review")}</Button>}
      </div>
    </div>
  );
}
