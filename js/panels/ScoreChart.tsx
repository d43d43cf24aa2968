// The chart of every player's score after each turn.

import { players } from "../../plopp_widget/pictures/palette.json";
import { range } from "../state/marbles";
import { scoresByTurn } from "../state/results";
import { playerName } from "../state/sentences";
import { useTable } from "../table/controller";

/** The inline style that sets a player's colour, which is the same as in Python's plots. */
export const playerColor = (player: number) => `--player:${players[player]}`;

// The edges of the plot, in per cent of the SVG. The axis labels are left of it and below it.
const TOP = 5;
const BOTTOM = 87;
const LEFT = 11;
const RIGHT = 96;

export function ScoreChart() {
  const table = useTable();
  const { say, state, view } = table;
  const points = state.history ? scoresByTurn(state.history.steps, view.frame) : [];
  const target = view.solo?.target;
  const top = Math.ceil(Math.max(1, target ?? 0, ...points.flatMap((p) => p.scores)) / 10) * 10;
  const x = (index: number) => `${LEFT + ((RIGHT - LEFT) * index) / (points.length - 1)}%`;
  const y = (score: number) => `${BOTTOM - ((BOTTOM - TOP) * score) / top}%`;
  const level = (className: string, score: number) => (
    <line class={className} x1={`${LEFT}%`} x2={`${RIGHT}%`} y1={y(score)} y2={y(score)} />
  );
  const seats = range(view.seats.length);
  const asText = seats.map(
    (seat) => `${playerName(table, seat)}: ${points.map(({ scores }) => scores[seat]).join(", ")}.`,
  );
  return (
    <div class="score-chart">
      <span class="label">{say("scoreByTurn")}</span>
      {points.length > 1 && (
        <svg class="graph" role="img" aria-label={`${say("scoreByTurn")}. ${asText.join(" ")}`}>
          {[0, top / 2, top].map((score) => [
            level("grid-line", score),
            <text y={y(score)} dy="0.35em">
              {score}
            </text>,
          ])}
          {target && level("target", target)}
          {points.map(
            ({ turn }, index) =>
              (points.length < 8 || turn % 5 === 0) && (
                <text class="tick" x={x(index)} y="99%">
                  {turn}
                </text>
              ),
          )}
          {seats.toReversed().map((seat) => (
            <g class="score-line" style={playerColor(seat)}>
              {points.slice(1).map(({ scores }, n) => (
                <line x1={x(n)} y1={y(points[n].scores[seat])} x2={x(n + 1)} y2={y(scores[seat])} />
              ))}
              <circle cx={`${RIGHT}%`} cy={y(view.frame.seats[seat].score)} r="1.4%" />
            </g>
          ))}
        </svg>
      )}
    </div>
  );
}
