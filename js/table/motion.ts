// Plays the events of each new move on a copy of its frame. It moves what Python says has moved.

import type { Cell } from "../shared/marbles";
import { COLORS } from "./points";
import type { Table } from "./table";
import type { GameEvent, Step } from "./types";

/** A snapshot holds only the moves since a person last decided, so no backlog can grow. */
export async function catchUp(t: Table): Promise<void> {
  if (t.acting && t.acting.number >= t.view.steps[0]?.number) return t.paint();
  t.halt();
  try {
    while (t.speed && !t.panel) {
      const step = t.view.steps.find((each) => each.number >= t.seen);
      if (!step) break;
      t.seen = step.number + 1;
      await show(t, structuredClone(step));
    }
  } catch (error) {
    if (error instanceof DOMException) return; // halted by an input or by a newer snapshot
    throw error;
  }
  t.skip();
  t.paint();
}

async function show(t: Table, step: Step): Promise<void> {
  const frame = step.before;
  const seat = frame.seats[frame.current];
  const after = t.view.steps.find((each) => each.number > step.number)?.before ?? t.view.frame;
  const acting = Object.assign(step, { landed: false });
  const marbleAt = ([row, column]: Cell) =>
    t.root.querySelectorAll(".field .runway > .marble")[row * seat.rows[0].length + column];
  const cardAt = (row: number, column: number) =>
    t.root.querySelectorAll(".points .point")[3 * row + column];
  const put = ([row, column]: Cell, letter: string) => {
    seat.rows[row] = seat.rows[row].slice(0, column) + letter + seat.rows[row].slice(column + 1);
  };
  const fall = (node: Element, rows: number) =>
    t.animate(
      node,
      [
        { translate: `0 ${-114 * rows}%`, easing: "ease-in" },
        { translate: "0 0", offset: 0.7, easing: "ease-out" },
        { translate: "0 -9%", offset: 0.85, easing: "ease-in" },
        { translate: "0 0" },
      ],
      170 + 130 * Math.sqrt(rows),
    );
  const pulse = (node: Element | null) => t.animate(node, [{ scale: 1.5 }, { scale: 1 }], 220);
  const mine = (part: string) => t.find(`.seat:nth-child(${frame.current + 1}) ${part}`);
  let takenRow = 0;

  async function play(event: GameEvent): Promise<unknown> {
    switch (event.type) {
      case "Dropped":
        for (const [cell, letter] of event.marbles) put(cell, letter);
        t.paint();
        return Promise.all(
          event.marbles.map(([cell]) => {
            const stack = event.marbles.filter(([other]) => other[1] === cell[1]);
            return fall(marbleAt(cell), stack[0][0][0] + 1.3);
          }),
        );
      case "Popped": {
        const burst = [{}, { scale: 1.2, filter: "brightness(1.4)" }, { scale: 0, opacity: 0 }];
        t.shout = event.link > 1 ? t.say("chain", { n: event.link }) : "Plopp!";
        t.paint();
        await Promise.all(event.cells.map((cell) => t.animate(marbleAt(cell), burst, 450)));
        for (const cell of event.cells) put(cell, ".");
        return;
      }
      case "Fell":
        for (const [from, to] of event.falls) {
          put(to, seat.rows[from[0]][from[1]]);
          put(from, ".");
        }
        t.paint();
        return Promise.all(event.falls.map(([from, to]) => fall(marbleAt(to), to[0] - from[0])));
      case "Scored": {
        takenRow = COLORS.indexOf(event.color);
        const card = cardAt(takenRow, event.column);
        const [from, to] = [card, mine(".score") ?? card].map((n) => n.getBoundingClientRect());
        const way = `${to.x - from.x - (from.width - to.width) / 2}px ${to.y - from.y}px`;
        const lifted = { zIndex: 2, boxShadow: "0 0 0 2px #fff", easing: "ease-in-out" };
        await t.animate(card, [lifted, { ...lifted, translate: way, scale: 0.6 }], 420);
        // Popped marbles stop counting as the card arrives, or the score would overshoot.
        const leftovers = after.seats[frame.current].parts[1];
        seat.score += event.points + leftovers - seat.parts[1];
        seat.parts[1] = leftovers;
        return;
      }
      case "Refilled": {
        frame.board[event.column].splice(takenRow, 1);
        frame.board[event.column].unshift([event.value, event.tier]);
        t.paint();
        const slides = COLORS.slice(0, takenRow + 1).map((_, row) =>
          t.animate(
            cardAt(row, event.column),
            [{ translate: "0 -112%", opacity: +!!row }, {}],
            220,
          ),
        );
        return Promise.all([...slides, pulse(mine(".score"))]);
      }
      case "TokenWon":
        seat.tokens.push(event.color);
        t.paint();
        return pulse(mine(".row .marble:last-child"));
      case "StarWon":
        seat.stars++;
        t.paint();
        return pulse(mine("small"));
      case "SoloCardDone":
        frame.soloDone++;
        t.paint();
        return pulse(t.find(`.solo > :nth-child(${frame.soloDone})`));
      case "Tipped":
        return t.animate(t.find(".field .runway"), [{}, { rotate: "40deg", opacity: 0 }], 500);
    }
  }

  t.acting = acting;
  t.shout = "";
  if (t.view.seats[frame.current].bot) {
    t.paint();
    await t.pause(650);
  }
  acting.landed = true;
  if (step.move.move === "redeem") seat.tokens.splice(seat.tokens.indexOf(`${step.move.color}`), 1);
  for (const event of step.events) {
    t.paint();
    // A puzzle shows no point board.
    if (!(t.view.puzzle && "column" in event)) await play(event);
  }
  if (frame.seats.length > 1 && step.events.at(-1)?.type === "CardDrawn") await t.pause(300);
}
