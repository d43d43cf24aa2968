// One seat's runway, with the marbles that hang above it and the numbers of its columns.

import type { ComponentChildren } from "preact";
import { Pattern, sizeOf } from "../board/Marbles";
import { at, landingOf, Runway } from "../board/Runway";
import { describeColumns } from "../state/descriptions";
import { aimOf, heldOf, isAiming, leftOf, shapeOf } from "../state/hand";
import { range, widthOf } from "../state/marbles";
import { nameOf } from "../state/sentences";
import { frameOf, type Scene, type State, sceneOf, tipping } from "../state/table";
import { useTable } from "./context";

/** What the mover holds and aims at. Once the marbles fall, there is nothing. */
function previewOf(state: State) {
  const scene = sceneOf(state);
  if (state.beat?.event) return {};
  if (scene) {
    const { option } = scene;
    return { option, shape: shapeOf(scene.frame, option?.move), left: option?.move.column };
  }
  if (tipping(state.view) && !state.token) return {};
  const option = aimOf(state);
  const shape = shapeOf(state.view.frame, heldOf(state));
  const elsewhere = state.pointer === "drag" && state.column === null;
  return {
    option,
    shape: elsewhere ? undefined : shape,
    left: leftOf(state),
    misfit: isAiming(state) && !option,
    marked: state.marked,
  };
}

type Props = {
  seat: number;
  /** A position of its own, in place of the one on the table. */
  scene?: Scene;
  onRunway?: ComponentChildren;
  children?: ComponentChildren;
};

export function Field({ seat, scene, onRunway, children }: Props) {
  const table = useTable();
  const { say, view } = table;
  const state = scene ? { ...table.state, beat: null, shown: scene } : table.state;
  const frame = frameOf(state);
  const { rows } = frame.seats[seat];
  const moves = seat === frame.current;
  const { option, shape, left = 0, misfit, marked } = moves ? previewOf(state) : {};
  const tallest = Math.max(3, ...frame.cards.flatMap((card) => card?.map((r) => r.length) ?? []));
  const event = moves ? state.beat?.event : undefined;
  const link = event && state.beat?.link;
  const points = !view.puzzle && option?.points;
  const beside = shape && `--left:${left || widthOf(shape)};translate:${left ? -105 : 5}%`;
  const label = `${say("runway", { name: nameOf(table, seat) })} ${describeColumns(say, rows)}`;
  const numberLook = (column: number) =>
    option?.columns.includes(column) ? "covered" : marked?.columns.includes(column) ? "marked" : "";
  return (
    <div
      class="field"
      style={`${sizeOf(rows)};--sky:${tallest}`}
      data-seat={scene ? undefined : seat}
    >
      <div class="sky">
        {shape && (
          <div class={misfit ? "held misfit" : "held"} style={`--left:${left}`}>
            <Pattern rows={shape} />
          </div>
        )}
        {shape && (misfit || !!points) && (
          <b class={misfit ? "badge no" : "badge"} style={beside}>
            {misfit ? "✕" : `+${points}`}
          </b>
        )}
      </div>
      <Runway key={seat} rows={rows} option={option} label={label}>
        {landingOf(marked?.events ?? []).map(([cell]) => (
          <i class="mark" style={at(cell)} />
        ))}
        {onRunway}
        <i class="sparks" />
      </Runway>
      {!!link && (
        <b class={link > 1 ? "shout chain" : "shout"} style={`--link:${Math.min(link, 4)}`}>
          {link > 1 ? say("chain", { n: link }) : "Plopp!"}
        </b>
      )}
      <div class="numbers" aria-hidden="true">
        {range(widthOf(rows)).map((column) => (
          <b class={numberLook(column)}>{column + 1}</b>
        ))}
      </div>
      {children}
    </div>
  );
}
