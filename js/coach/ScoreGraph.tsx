// The review's graph of the expected final score. For each turn, a vertical bar shows what the
// player's choices lost, and a line to the next turn shows what luck added or took.

import { setCursor } from "../state/state";
import { useTable } from "../table/controller";
import type { ReviewedTurn } from "./reviewTurns";

// The edges of the plot, in per cent of the SVG. The axis labels are left of it and below it.
const TOP = 6;
const BOTTOM = 82;
const LEFT = 9;

export function ScoreGraph({
  turns,
  selected,
}: {
  turns: ReviewedTurn[];
  selected?: ReviewedTurn;
}) {
  const table = useTable();
  const values = turns.flatMap((turn) => [turn.expected, turn.afterChoices, turn.afterLuck]);
  // The span is even, so that the middle grid line is at a whole number too.
  const low = Math.floor(Math.min(...values) / 2) * 2;
  const span = Math.ceil((Math.max(...values) - low) / 2 + 0.1) * 2;
  const turnWidth = (100 - LEFT) / turns.length;
  const x = (index: number) => `${LEFT + turnWidth * index}%`;
  const y = (value: number) => `${BOTTOM - ((BOTTOM - TOP) * (value - low)) / span}%`;
  const line = (className: string, x1: string, from: number, x2: string, to: number) => (
    <line class={className} x1={x1} y1={y(from)} x2={x2} y2={y(to)} />
  );
  const asText = turns.map(({ turn, expected }) => `${turn}: ${expected.toFixed(0)}`).join(", ");
  return (
    <svg class="graph" role="img" aria-label={`${table.say("expected")}. ${asText}`}>
      {[low, low + span / 2, low + span].map((value) => [
        line("grid-line", "7%", value, "100%", value),
        <text y={y(value)} dy="0.35em">
          {value}
        </text>,
      ])}
      {turns.map((turn, index) => (
        // biome-ignore lint/a11y: the slider and its buttons do the same for the keyboard
        <g
          class={turn === selected ? "selected-turn" : ""}
          onClick={() => table.applyInput(setCursor(turn.costliest.number))}
        >
          <rect x={x(index - 0.5)} width={`${turnWidth}%`} height="100%" rx="5" />
          {line("luck", x(index), turn.afterChoices, x(index + 1), turn.afterLuck)}
          {line("choices", x(index), turn.expected, x(index), turn.afterChoices)}
          <circle cx={x(index)} cy={y(turn.expected)} r="2.5" />
          <text class="tick" x={x(index)} y="97%">
            {turn.turn}
          </text>
        </g>
      ))}
    </svg>
  );
}
