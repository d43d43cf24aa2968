// The end of a game: who has won, the final scores with their chart, and what to do next.

import { Marble } from "../board/Runway";
import { bestChain, type Chain, harderSolo, strongerSeats } from "../state/results";
import { marginText, playerName, resultText } from "../state/sentences";
import { isCopy, isOwnSeat } from "../state/state";
import type { View } from "../state/view";
import { useTable } from "../table/controller";
import { Button, firstClickOnly } from "../widget/controls";
import { playerColor, ScoreChart } from "./ScoreChart";

/** The result in large letters. It stands above the runway, where no card is left to drop. */
export function Headline() {
  const table = useTable();
  const { view } = table;
  return (
    <div class={personWins(view) ? "headline cheer" : "headline"}>
      {personWins(view) && (
        <div class="row">
          {[..."BYRP"].map((letter) => (
            <Marble letter={letter} />
          ))}
        </div>
      )}
      <b>{resultText(table)}</b>
      {!view.puzzle && <span>{marginText(table)}</span>}
    </div>
  );
}

const personWins = (view: View) =>
  view.puzzle ? view.puzzle.solved : view.winners.some((seat) => isOwnSeat(view, seat));

export function Results() {
  const table = useTable();
  const { say, view } = table;
  const scoreParts = [
    [<i class="point" />, say("cardPoints")],
    [<Marble letter="W" />, say("leftovers", { n: view.divisor })],
    ["★", say("starPoints", { n: view.starPoints })],
  ].slice(0, view.advanced ? 3 : 2);
  const ranking = [...view.frame.seats.entries()].sort(([, a], [, b]) => b.score - a.score);
  return (
    <div class="results sheet">
      <ScoreChart />
      <div class="stack">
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
            {ranking.map(([player, seat]) => (
              <tr class={view.winners.includes(player) ? "won" : ""}>
                <th scope="row" style={playerColor(player)}>
                  <span class="name">{playerName(table, player)}</span>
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
      </div>
    </div>
  );
}

/** The prompt's buttons after a game. After a win the stronger opponent is the main one. */
export function NextSteps() {
  const table = useTable();
  const { say, state, view } = table;
  const { leaveTable } = table.transport;
  const steps = state.history?.steps ?? [];
  const chain = bestChain(steps, view);
  const watch = ({ steps: moves }: Chain) =>
    table.playback.replay(moves, steps[moves[0].number + moves.length]?.before ?? view.frame);
  const seats = strongerSeats(view);
  const solo = personWins(view) ? harderSolo(view) : undefined;
  const suggestsHarder = personWins(view) && (seats || solo);
  const button = (key: string, action: () => unknown, primary?: unknown) => (
    <Button action={firstClickOnly(action)} class={primary ? "primary" : ""}>
      {say(key)}
    </Button>
  );
  return (
    <>
      {chain && button("watch", () => watch(chain))}
      {leaveTable && button("backToRoom", leaveTable, true)}
      {!isCopy(view) &&
        !view.room && [
          view.canReview && button("review", () => table.openPanel("review")),
          button(
            view.seats.length > 1 ? "rematch" : "again",
            () => table.command("again"),
            !suggestsHarder,
          ),
          seats && button("stronger", () => table.command("again", { seats }), suggestsHarder),
          solo && button("harder", () => table.command("again", { solo }), suggestsHarder),
        ]}
    </>
  );
}
