// The expected final score: each turn falls by what its choices lost, then moves by luck.

import { useTable } from "../panels/context";
import { movedTo } from "../state/table";
import type { Turn } from "./turns";

const TOP = 6;
const BOTTOM = 82; // in percent of the height; the turns' numbers lie below

export function Graph({ turns, current }: { turns: Turn[]; current?: Turn }) {
  const table = useTable();
  const values = turns.flatMap(({ expected, chosen, next }) => [expected, chosen, next]);
  const low = Math.floor(Math.min(...values) / 2) * 2;
  const span = Math.ceil((Math.max(...values) - low) / 2 + 0.1) * 2;
  const width = 91 / turns.length;
  const x = (index: number) => `${9 + width * index}%`;
  const y = (value: number) => `${BOTTOM - ((BOTTOM - TOP) * (value - low)) / span}%`;
  const line = (kind: string, x1: string, from: number, x2: string, to: number) => (
    <line class={kind} x1={x1} y1={y(from)} x2={x2} y2={y(to)} />
  );
  const read = turns.map(({ turn, expected }) => `${turn}: ${expected.toFixed(0)}`).join(", ");
  return (
    <svg class="graph" role="img" aria-label={`${table.say("expected")}. ${read}`}>
      {[low, low + span / 2, low + span].map((value) => [
        line("rule", "7%", value, "100%", value),
        <text y={y(value)} dy="4">
          {value}
        </text>,
      ])}
      {turns.map((each, index) => (
        // biome-ignore lint/a11y: the slider and the buttons beside it do the same for the keyboard
        <g
          class={each === current ? "here" : ""}
          onClick={() => table.act(movedTo(each.costliest.number))}
        >
          <rect x={x(index - 0.5)} width={`${width}%`} height="100%" rx="5" />
          {line("luck", x(index), each.chosen, x(index + 1), each.next)}
          {line("choices", x(index), each.expected, x(index), each.chosen)}
          <circle cx={x(index)} cy={y(each.expected)} r="2.5" />
          <text class="tick" x={x(index)} y="97%">
            {each.turn}
          </text>
        </g>
      ))}
    </svg>
  );
}
