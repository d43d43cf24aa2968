// The large runway in the middle, on which the player clicks, taps or drops to make a move.

import { useLayoutEffect } from "preact/hooks";
import { cellStyle } from "../board/Runway";
import { includesCell, range } from "../state/marbles";
import { leftColumnAt, optionAt, runwayWidth } from "../state/selection";
import { columnText, moveAndOutcomeText } from "../state/sentences";
import { canPlay, setSlideIndex, shownScene, tipOption } from "../state/state";
import { useTable } from "../table/controller";
import { dragSelection } from "../table/drag";
import { Button, firstClickOnly, Icon } from "../widget/controls";
import { SeatRunway } from "./SeatRunway";

export function MainRunway({ seat }: { seat: number }) {
  const table = useTable();
  const { state, view } = table;
  const { wanted } = view.frame;
  const playable = canPlay(state);
  const choosesSet = playable && !shownScene(state) && wanted?.type === "PopWanted";
  const tip = playable && !state.animation && !state.selectedToken && tipOption(view);
  const leaveSlides = () => table.applyInput(setSlideIndex(0));
  return (
    <div class="main-runway">
      <SeatRunway seat={seat} overlay={choosesSet && <SetTargets />}>
        {(state.animation || (playable && !wanted)) && <Columns key={seat} />}
        {state.slideIndex > 0 && !state.panel && (
          <div class="columns">
            <Button action={leaveSlides} aria-label={table.say("backToPosition")} />
          </div>
        )}
      </SeatRunway>
      {tip && (
        <Button class="primary tip" action={firstClickOnly(() => table.play(tip))}>
          {table.say("tip")}
        </Button>
      )}
      {state.pointer === "drag" && !state.selectedToken && (
        <i class="rotate-target">
          <Icon name="rotate" />
        </i>
      )}
    </div>
  );
}

function Columns() {
  const table = useTable();
  // A removed button gets no pointerleave event, so clear the aimed column when these are removed.
  useLayoutEffect(() => () => table.update({ aimedColumn: null }), []);
  return (
    <div class="columns">
      {range(runwayWidth(table.state)).map((column) => (
        <ColumnButton column={column} />
      ))}
    </div>
  );
}

/** An invisible button over one column. It drops the selection, or skips a running animation. */
function ColumnButton({ column }: { column: number }) {
  const table = useTable();
  const { say, state, view } = table;
  const aimWithMouse = (aimedColumn: number | null) => (event: PointerEvent) => {
    if (event.pointerType === "mouse" && table.state.pointer !== "drag") {
      table.update({ aimedColumn, pointer: "mouse" });
    }
  };
  const onPointerDown = (event: PointerEvent) => {
    if (!event.isPrimary || table.state.pointer === "drag") return;
    table.update({ pointer: event.pointerType === "mouse" ? "mouse" : "touch" });
    if (table.state.animation) table.playback.skipUntilReleased();
    else dragSelection(table, event);
  };
  // A tap plays only the move that an earlier tap has previewed. A click plays at once, unless it
  // is the second of a double click. `detail` counts the clicks, and is 0 for the keyboard.
  const onClick = ({ detail }: MouseEvent) => {
    const { state } = table;
    const isPreviewed =
      state.aimedColumn !== null &&
      leftColumnAt(state, state.aimedColumn) === leftColumnAt(state, column);
    const isTap = state.pointer === "touch" && detail > 0;
    if (isTap ? isPreviewed : detail < 2) table.play(optionAt(state, column));
    table.applyInput({ aimedColumn: column });
  };
  const moveLabel = () => {
    const option = optionAt(state, column);
    return option ? moveAndOutcomeText(table, option) : say("misfit");
  };
  const { rows } = view.frame.seats[view.frame.current];
  return (
    <Button
      action={onClick}
      onPointerDown={onPointerDown}
      onPointerMove={aimWithMouse(column)}
      onPointerLeave={aimWithMouse(null)}
      onFocus={(event) =>
        event.currentTarget.matches(":focus-visible") && table.update({ aimedColumn: column })
      }
      aria-label={`${columnText(say, rows, column)} ${state.animation ? "" : moveLabel()}`}
    />
  );
}

/**
 * While the player chooses which set pops first, a click on a marble chooses its set. A joker that
 * belongs to several sets chooses the highlighted one.
 */
function SetTargets() {
  const table = useTable();
  const { wanted } = table.view.frame;
  const { choiceIndex: highlighted } = table.state;
  const sets = wanted?.type === "PopWanted" ? wanted.sets : [];
  return sets.flatMap(({ cells }, index) =>
    cells.map((cell) => {
      const choiceIndex = includesCell(sets[highlighted].cells, cell) ? highlighted : index;
      return (
        // biome-ignore lint/a11y: the buttons in MovePicker do the same for the keyboard
        <i
          class="set-target"
          style={cellStyle(cell)}
          onPointerMove={() => table.update({ choiceIndex })}
          onClick={firstClickOnly(() => table.play(table.view.options[choiceIndex]))}
        />
      );
    }),
  );
}
