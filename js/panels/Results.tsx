// The final scores, or whether a puzzle was solved. This replaces the cards when the game is over.

import { Marble } from "../board/Runway";
import { playerName, resultText } from "../state/sentences";
import { useTable } from "../table/controller";
import { Button, firstClickOnly } from "../widget/controls";

export function Results() {
  const table = useTable();
  const { say, view } = table;
  if (view.puzzle) {
    const { solved } = view.puzzle;
    return (
      <div class="results">
        <b class={solved ? "puzzle-result point" : "puzzle-result point orange"}>
          {solved ? "✓" : "✕"} {resultText(table)}
        </b>
      </div>
    );
  }
  const scoreParts = [
    [<i class="point" />, say("cardPoints")],
    [<Marble letter="W" />, say("leftovers", { n: view.divisor })],
    ["★", say("starPoints", { n: view.starPoints })],
  ].slice(0, view.advanced ? 3 : 2);
  return (
    <div class="results sheet stack">
      <b class="title">{resultText(table)}</b>
      <table>
        <tbody>
          <tr>
            <td />
            {scoreParts.map(([symbol, text]) => (
              <th scope="col" aria-label={`${text}`}>
                {symbol}
              </th>
            ))}
            <td>=</td>
          </tr>
          {view.frame.seats.map((seat, player) => (
            <tr class={view.winners.includes(player) ? "won" : ""}>
              <th scope="row" class="name">
                {playerName(table, player)}
              </th>
              {scoreParts.map((_, part) => (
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
        {scoreParts.map(([symbol, text]) => (
          <span>
            {symbol} {text}
          </span>
        ))}
      </small>
      <div class="row">
        <Button class="primary" action={firstClickOnly(() => table.command("again"))}>
          {say("again")}
        </Button>
        {view.canReview && (
          <Button action={() => table.openPanel("review")}>{say("review")}</Button>
        )}
      </div>
    </div>
  );
}
