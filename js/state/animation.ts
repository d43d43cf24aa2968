// Turns a move into the scenes that its animation shows, one for each event. Sets that pop at
// once share a scene.
//
// Python sends only the frames before and after a move, so this file applies the events to get the
// frames between them. Events name the cells that change, and the step has the scores. One rule is
// repeated here, because no event describes it: when a point card is taken, the cards above it
// slide down and the new card goes on top. After the move, the table shows Python's frame again.

import { type Cell, COLORS, withCells } from "./marbles";
import type { Frame, GameEvent, Popped, Step } from "./view";
import { cellsOf, wavesIn } from "./waves";

export type AnimationScene = {
  frame: Frame;
  /** The move that is being animated. */
  option: Step;
  /** Absent in the scene that shows the move before it is made. */
  event?: GameEvent;
  /** The sets that pop in this scene. `event` is the last of them. */
  wave?: Popped[];
  /** How many sets this chain has popped so far. */
  link?: number;
};

/**
 * These events animate something that disappears, so their scene is the frame before the event.
 * All others animate something that arrives, and their scene is the frame after it.
 */
const REMOVING_EVENTS = ["Popped", "Scored", "Tipped"];

export function* animationScenes(step: Step, after: Frame): Generator<AnimationScene> {
  let frame = step.before;
  let takenRow = 0;
  let link = 0;
  const waves = wavesIn(step.events);
  for (const [index, event] of step.events.entries()) {
    const wave = waves.find((sets) => sets.at(-1) === event);
    if (event.type === "Popped" && !wave) continue;
    const before = frame;
    frame = structuredClone(before);
    const seat = frame.seats[frame.current];
    const setCells = (cells: [Cell, string][]) => {
      seat.rows = withCells(seat.rows, cells);
    };
    if (seat.score !== step.scores[index]) seat.parts = after.seats[frame.current].parts;
    seat.score = step.scores[index];
    switch (event.type) {
      case "Dropped":
        setCells(event.marbles);
        if (step.move.color) seat.tokens.splice(seat.tokens.indexOf(step.move.color), 1);
        break;
      case "Popped":
        link = event.link;
        setCells(cellsOf(wave ?? []).map((cell) => [cell, "."]));
        break;
      case "Fell": {
        const { rows } = seat;
        setCells(event.falls.map(([from]) => [from, "."]));
        setCells(event.falls.map(([[row, column], to]) => [to, rows[row][column]]));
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
    const shown = REMOVING_EVENTS.includes(event.type) ? before : frame;
    yield { frame: shown, option: step, event, wave, link };
  }
}
