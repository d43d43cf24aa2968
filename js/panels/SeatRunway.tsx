// One player's runway, with the selected marbles above it and the column numbers below it.

import type { ComponentChildren } from "preact";
import { cellStyle, droppedMarbles, gridStyle, Pattern, Runway } from "../board/Runway";
import { range, widthOf } from "../state/marbles";
import {
  isAiming,
  leftColumn,
  patternOf,
  previewedOption,
  selectedPattern,
} from "../state/selection";
import { gridText, playerName } from "../state/sentences";
import { type Scene, shownScene, type TableState, tipOption } from "../state/state";
import { useTable } from "../table/controller";

/** What to preview on the runway of the player to move. Nothing while an event is animated. */
function previewOf(state: TableState, scene: Scene | null) {
  if (state.animation?.event) return {};
  if (scene) {
    const { option } = scene;
    return { option, pattern: patternOf(scene.frame, option?.move), left: option?.move.column };
  }
  if (tipOption(state.view) && !state.selectedToken) return {};
  const option = previewedOption(state);
  const draggedElsewhere = state.pointer === "drag" && state.aimedColumn === null;
  return {
    option,
    pattern: draggedElsewhere ? undefined : selectedPattern(state),
    left: leftColumn(state),
    misfit: isAiming(state) && !option,
    suggestion: state.suggestion,
  };
}

type Props = {
  seat: number;
  /** A position to draw instead of the one that the rest of the table shows. */
  scene?: Scene;
  /** Elements to place on the runway's grid. */
  overlay?: ComponentChildren;
  children?: ComponentChildren;
};

export function SeatRunway({ seat, scene: ownScene, overlay, children }: Props) {
  const table = useTable();
  const { say, state, view } = table;
  const scene = ownScene ?? shownScene(state);
  const frame = scene?.frame ?? view.frame;
  const { rows } = frame.seats[seat];
  const isToMove = seat === frame.current;
  const { option, pattern, left = 0, misfit, suggestion } = isToMove ? previewOf(state, scene) : {};
  const cardHeights = frame.cards.flatMap((card) => card?.map((rows) => rows.length) ?? []);
  const link = isToMove && state.animation?.event ? state.animation.link : undefined;
  const points = !view.puzzle && option?.points;
  // The badge is left of the pattern, or right of it if the pattern is in the first column.
  const badgeStyle = pattern && `--left:${left || widthOf(pattern)};translate:${left ? -105 : 5}%`;
  const label = `${say("runway", { name: playerName(table, seat) })} ${gridText(say, rows)}`;
  const numberClass = (column: number) => {
    if (option?.columns.includes(column)) return "covered";
    return suggestion?.columns.includes(column) ? "suggested" : "";
  };
  return (
    <div
      class="field"
      style={`${gridStyle(rows)};--card-rows:${Math.max(3, ...cardHeights)}`}
      data-seat={ownScene ? undefined : seat}
    >
      <div class="above-runway">
        {pattern && (
          <div class={misfit ? "selection misfit" : "selection"} style={`--left:${left}`}>
            <Pattern rows={pattern} />
          </div>
        )}
        {pattern && (misfit || !!points) && (
          <b class={misfit ? "badge misfit-badge" : "badge"} style={badgeStyle}>
            {misfit ? "✕" : `+${points}`}
          </b>
        )}
      </div>
      <Runway key={seat} rows={rows} preview={option} label={label}>
        {droppedMarbles(suggestion?.events ?? []).map(([cell]) => (
          <i class="hint-ring" style={cellStyle(cell)} />
        ))}
        {overlay}
        <i class="sparks" />
      </Runway>
      {!!link && (
        <b class={link > 1 ? "pop-label chain" : "pop-label"} style={`--link:${Math.min(link, 4)}`}>
          {link > 1 ? say("chain", { n: link }) : "Plopp!"}
        </b>
      )}
      <div class="numbers" aria-hidden="true">
        {range(widthOf(rows)).map((column) => (
          <b class={numberClass(column)}>{column + 1}</b>
        ))}
      </div>
      {children}
    </div>
  );
}
