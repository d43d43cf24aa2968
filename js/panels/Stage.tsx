// The runway in the middle, which takes the clicks.

import { at } from "../board/Runway";
import { Button, Icon } from "../page/controls";
import { describeColumn } from "../state/descriptions";
import { leftFor, optionAt } from "../state/hand";
import { holds, range, widthOf } from "../state/marbles";
import { outcome, placeText } from "../state/sentences";
import { playable, sceneOf, tipping } from "../state/table";
import { carry } from "../table/carrying";
import { useTable } from "./context";
import { Field } from "./Field";

const TURN = "M20 4v5h-5M20 9a8.5 8.5 0 10.4 5";

export function Stage({ seat }: { seat: number }) {
  const table = useTable();
  const { state, view } = table;
  const { wanted, seats } = view.frame;
  const live = playable(state);
  const choosing = live && !sceneOf(state) && wanted?.type === "PopWanted";
  const tip = live && !state.beat && !state.token && tipping(view);
  return (
    <div class="stage">
      <Field seat={seat} onRunway={choosing && <SetTargets />}>
        {(state.beat || (live && !wanted)) && (
          <div class="columns">
            {range(widthOf(seats[seat].rows)).map((column) => (
              <Lane column={column} />
            ))}
          </div>
        )}
      </Field>
      {tip && (
        <Button class="main tip" action={({ detail }) => detail < 2 && table.play(tip)}>
          {table.say("tip")}
        </Button>
      )}
      {state.pointer === "drag" && !state.token && (
        <i class="turner">
          <Icon path={TURN} />
        </i>
      )}
    </div>
  );
}

function Lane({ column }: { column: number }) {
  const table = useTable();
  const { say, state, view } = table;
  const option = state.beat ? undefined : optionAt(state, column);
  const point = (at: number | null) => (event: PointerEvent) => {
    if (event.pointerType === "mouse" && table.state.pointer !== "drag") {
      table.update({ column: at, pointer: "mouse" });
    }
  };
  const press = (event: PointerEvent) => {
    if (!event.isPrimary || table.state.pointer === "drag") return;
    table.update({ pointer: event.pointerType === "mouse" ? "mouse" : "finger" });
    if (table.state.beat) table.playback.skipUntilReleased();
    else carry(table, event);
  };
  const click = ({ detail }: MouseEvent) => {
    const now = table.state;
    const aimed = now.column !== null && leftFor(now, now.column) === leftFor(now, column);
    const tapped = now.pointer === "finger" && detail > 0;
    if (tapped ? aimed : detail < 2) table.play(optionAt(now, column));
    table.act({ column });
  };
  const result = option
    ? say("atColumns", { place: placeText(table, option.columns), outcome: outcome(table, option) })
    : say("misfit");
  const { rows } = view.frame.seats[view.frame.current];
  return (
    <Button
      action={click}
      onPointerDown={press}
      onPointerMove={point(column)}
      onPointerLeave={point(null)}
      onFocus={(event) => event.currentTarget.matches(":focus-visible") && table.update({ column })}
      aria-label={`${describeColumn(say, rows, column)} ${state.beat ? "" : result}`}
    />
  );
}

/** While several sets stand, a click on a marble pops its set. A shared joker picks the aimed one. */
function SetTargets() {
  const table = useTable();
  const { wanted } = table.view.frame;
  const sets = wanted?.type === "PopWanted" ? wanted.sets : [];
  return sets.flatMap(({ cells }, index) =>
    cells.map((cell) => {
      const { choice } = table.state;
      const meant = holds(sets[choice].cells, ...cell) ? choice : index;
      return (
        // biome-ignore lint/a11y: the buttons of the hand do the same for the keyboard
        <i
          class="target"
          style={at(cell)}
          data-choice={meant}
          onPointerMove={() => table.update({ choice: meant })}
          onClick={({ detail }) => detail < 2 && table.play(table.view.options[meant])}
        />
      );
    }),
  );
}
