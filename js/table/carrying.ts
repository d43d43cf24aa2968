// Carries a card or a token from where it lies to a column of the runway.

import { followDrag } from "../board/drag";
import { aimOf, turnedBy } from "../state/hand";
import { widthOf } from "../state/marbles";
import { type Change, playable } from "../state/table";
import type { Table } from "./table";

/** While the pointer rests on the turning spot, the card turns this often, in milliseconds. */
const TURN_EVERY = 700;

/** `take` puts the thing in hand, once the pointer has begun to drag it. */
export function carry(table: Table, down: PointerEvent, take: Change = () => ({})): void {
  if (down.button || !down.isPrimary || !playable(table.state)) return;
  const { root } = table;
  const { revision } = table.view;
  const pointer = down.pointerType === "mouse" ? "mouse" : "finger";
  const turn = (degrees = 90) => table.update(turnedBy(degrees));
  let turning: ReturnType<typeof setInterval> | undefined;

  function turnWhile(resting: boolean) {
    if (resting === !!turning) return;
    clearInterval(turning);
    turning = resting ? setInterval(turn, TURN_EVERY) : undefined;
    if (resting) turn();
  }

  function move(x: number, y: number) {
    if (table.view.revision !== revision || !root.element.isConnected) return cancel();
    const under = (selector: string) => {
      const box = root.find(selector)?.getBoundingClientRect();
      return box && x >= box.left && x < box.right && y >= box.top && y < box.bottom ? box : null;
    };
    const onSpot = !!under(".turner");
    const lanes = onSpot ? null : under(".columns");
    const width = widthOf(table.view.frame.seats[0].rows);
    turnWhile(onSpot);
    table.update({ column: lanes && Math.floor((width * (x - lanes.left)) / lanes.width) });
    const origin = root.find(".table")?.getBoundingClientRect();
    const place = origin && `${x - origin.x}px ${y - origin.y}px`;
    table.drawn.then(() => root.find(".carried")?.style.setProperty("translate", place ?? null));
  }

  function end(released: boolean) {
    turnWhile(false);
    const holds = released && table.view.revision === revision && table.state.column !== null;
    if (holds) table.play(aimOf(table.state));
    table.update({ pointer, column: null });
  }

  function lift() {
    table.act((state) => ({ ...take(state), pointer: "drag" }));
    root.focus();
  }

  const cancel = followDrag(down, { lift, move, turn, end });
}
