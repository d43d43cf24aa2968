// A move as a row of pictures, one for each event. It moves what Python says has moved, and shows
// the scores that Python gives: it knows no rule.

import { type Cell, COLORS, painted } from "./marbles";
import type { Frame, GameEvent, Step } from "./view";

/** With no event, the move is about to be made. `link` counts the pops of its chain so far. */
export type Beat = { frame: Frame; option: Step; event?: GameEvent; link?: number };

/** What leaves is still in the picture while it goes, and what comes is already there. */
const LEAVING = ["Popped", "Scored", "Tipped"];

export function* beatsOf(step: Step, after: Frame): Generator<Beat> {
  let frame = step.before;
  let takenRow = 0;
  let link = 0;
  for (const [index, event] of step.events.entries()) {
    const before = frame;
    frame = structuredClone(before);
    const seat = frame.seats[frame.current];
    const paint = (marbles: [Cell, string][]) => {
      seat.rows = painted(seat.rows, marbles);
    };
    if (seat.score !== step.scores[index]) seat.parts = after.seats[frame.current].parts;
    seat.score = step.scores[index];
    switch (event.type) {
      case "Dropped":
        paint(event.marbles);
        if (step.move.color) seat.tokens.splice(seat.tokens.indexOf(step.move.color), 1);
        break;
      case "Popped":
        link = event.link;
        paint(event.cells.map((cell) => [cell, "."]));
        break;
      case "Fell": {
        const { rows } = seat;
        paint(event.falls.map(([from]) => [from, "."]));
        paint(event.falls.map(([[row, column], to]) => [to, rows[row][column]]));
        break;
      }
      case "Scored":
        takenRow = COLORS.indexOf(event.color);
        break;
      case "Refilled":
        frame.board[event.column].splice(takenRow, 1);
        frame.board[event.column].unshift([event.value, event.tier]);
        break;
      case "TokenWon":
        if (event.color) seat.tokens.push(event.color);
        break;
      case "StarWon":
        seat.stars++;
        break;
      case "SoloCardDone":
        frame.soloDone++;
        break;
      case "Tipped":
        seat.rows = after.seats[frame.current].rows;
        break;
      case "CardDrawn":
        frame.cards = after.cards;
    }
    yield { frame: LEAVING.includes(event.type) ? before : frame, option: step, event, link };
  }
}
