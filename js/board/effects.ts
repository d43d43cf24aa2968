// The animation for each kind of game event.

import type { AnimationScene } from "../state/animation";
import { type Cell, COLORS, letterOf, range } from "../state/marbles";
import type { Popped } from "../state/view";
import { cellsOf } from "../state/waves";
import type { Animator } from "./animator";
import { cellStyle } from "./Runway";

/** The height of a row, in per cent of a marble. In style.css a marble is 0.88 of a cell. */
const ROW_HEIGHT = 100 / 0.88;
const BURST = [{}, { scale: 0.85 }, { scale: 1.3, offset: 0.75 }, { scale: 0.3, opacity: 0 }];

/** Animates the event of a scene that is already rendered. Resolves to false if it is cancelled. */
export async function animateEvent(
  root: Element,
  animator: Animator,
  { event, wave = [], frame, option }: AnimationScene,
): Promise<boolean> {
  const find = (selector: string) => root.querySelector<HTMLElement>(selector);
  const inSeat = (selector: string) => find(`[data-seat="${frame.current}"] ${selector}`);
  const marbleAt = (cell: Cell) => inSeat(`[data-cell="${cell}"]`);
  const pointCardAt = (row: number, column: number) => find(`[data-point="${row},${column}"]`);
  const all = async (parts: Promise<boolean>[]) => (await Promise.all(parts)).every(Boolean);
  const pulse = (element: Element | null) => animator.animate(element, [{ scale: 1.6 }, {}], 240);
  const fallInto = (cell: Cell, rows: number) =>
    animator.animate(
      marbleAt(cell),
      [
        { translate: `0 ${-ROW_HEIGHT * rows}%`, easing: "ease-in" },
        { translate: "0 0", offset: 0.7, easing: "ease-out" },
        { translate: "0 -9%", offset: 0.85, easing: "ease-in" },
        { translate: "0 0" },
      ],
      170 + 120 * Math.sqrt(rows),
    );

  switch (event?.type) {
    case "Dropped":
      // The marbles of one column fall together, and the lowest starts just above the runway.
      return all(
        event.marbles.map(([cell]) => {
          const sameColumn = event.marbles.filter(([other]) => other[1] === cell[1]);
          return fallInto(cell, Math.max(...sameColumn.map(([[row]]) => row)) + 1.2);
        }),
      );
    case "Popped": {
      const grow = [{ scale: 0.3, easing: "ease-out" }, { scale: 1.2 }, {}];
      animator.animate(inSeat(".pop-label"), grow, 320);
      const bursts = cellsOf(wave).map((cell) => animator.animate(marbleAt(cell), BURST, 380));
      if (!(await all(bursts))) return false;
      const intensity = Math.min(event.link, 4);
      showSparks(animator, inSeat(".sparks"), wave, intensity);
      if (intensity > 1) animator.animate(inSeat(".runway"), shake(intensity), 300);
      return true;
    }
    case "Fell":
      return all(event.falls.map(([from, to]) => fallInto(to, to[0] - from[0])));
    case "Scored": {
      const card = pointCardAt(COLORS.indexOf(event.color), event.column);
      const [from, to] = [card, inSeat(".score")].map((element) => element && centerOf(element));
      if (!from || !to) return animator.wait(200); // a puzzle shows no points
      const lifted = { zIndex: 3, easing: "ease-in-out" };
      const translate = `${to.x - from.x}px ${to.y - from.y}px`;
      return animator.animate(card, [lifted, { ...lifted, translate, scale: 0.6 }], 400);
    }
    case "Refilled": {
      const previous = option.events[option.events.indexOf(event) - 1];
      const takenRow = previous.type === "Scored" ? COLORS.indexOf(previous.color) : 0;
      pulse(inSeat(".score"));
      return all(
        range(takenRow + 1).map((row) => {
          const oneRowUp = { translate: "0 -112%", opacity: row === 0 ? 0 : 1 };
          return animator.animate(pointCardAt(row, event.column), [oneRowUp, {}], 180);
        }),
      );
    }
    case "TokenWon":
      return pulse(inSeat(`.tokens [data-letter="${letterOf(event.color ?? "?")}"]`));
    case "StarWon":
      return pulse(inSeat(".stars"));
    case "SoloCardDone":
      return pulse(find(`.solo > :nth-child(${frame.soloDone})`));
    case "Tipped":
      return animator.animate(inSeat(".runway"), [{}, { rotate: "50deg", opacity: 0 }], 500);
    case "CardDrawn": {
      const card = find(`.card:nth-child(${event.slot + 1})`);
      return animator.animate(card, [{ scale: "0 1" }, {}], 180);
    }
  }
  return true;
}

function centerOf(element: Element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

const shake = (pixels: number) =>
  [0, 1, -1, 0.5, 0].map((factor) => ({ translate: `${factor * pixels}px 0` }));

/** Sparks fly from the cells of popped sets. With a higher `intensity`, more fly further. */
async function showSparks(
  animator: Animator,
  layer: Element | null,
  sets: Popped[],
  intensity: number,
) {
  const perMarble = 3 + intensity;
  const distance = 200 + 80 * intensity; // in per cent of a spark's size
  const marbles = sets.flatMap(({ cells, color }) => cells.map((cell) => ({ cell, color })));
  const sparks = marbles.flatMap(({ cell, color }) =>
    range(perMarble).map(() => {
      const spark = document.createElement("i");
      spark.style.cssText = `${cellStyle(cell)};background:var(--${letterOf(color)}-spark)`;
      return spark;
    }),
  );
  layer?.replaceChildren(...sparks);
  await Promise.all(
    sparks.map((spark, index) => {
      const direction = `rotate(${(index + Math.random()) / perMarble}turn)`;
      const flight = [
        { transform: `${direction} translate(0) scale(1.3)`, easing: "ease-out" },
        { transform: `${direction} translate(${distance}%) scale(0)` },
      ];
      return animator.animate(spark, flight, 450 + 60 * intensity);
    }),
  );
  for (const spark of sparks) spark.remove();
}
