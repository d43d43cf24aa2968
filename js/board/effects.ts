// How each event looks and sounds. The picture of its beat is already drawn when this runs.

import type { Beat } from "../state/beats";
import { type Cell, COLORS, letterOf, range } from "../state/marbles";
import type { GameEvent, Popped } from "../state/view";
import type { Motion } from "./motion";
import { at } from "./Runway";
import type { Sound } from "./sound";

/** The height of a row, in per cent of a marble. */
const ROW = 100 / 0.88;
const BURST = [{}, { scale: 0.85 }, { scale: 1.3, offset: 0.75 }, { scale: 0.3, opacity: 0 }];

export function playSound(sound: Sound, event: GameEvent, delay = 0): void {
  if (event.type === "Dropped" || event.type === "Fell") sound.knock(delay + 0.22);
  if (event.type === "Popped") sound.pop(event.link, delay + 0.28);
  if (["TokenWon", "StarWon", "SoloCardDone"].includes(event.type)) sound.chime(2, delay);
  if (event.type === "GameEnded") sound.chime(6, delay);
}

/** Resolves to false if it was halted. */
export async function playEvent(root: Element, motion: Motion, beat: Beat): Promise<boolean> {
  const { event, frame, option } = beat;
  const find = (selector: string) => root.querySelector<HTMLElement>(selector);
  const own = (selector: string) => find(`[data-seat="${frame.current}"] ${selector}`);
  const marbleAt = (cell: Cell) => own(`[data-cell="${cell}"]`);
  const pointAt = (row: number, column: number) => find(`[data-point="${row},${column}"]`);
  const all = async (parts: Promise<boolean>[]) => (await Promise.all(parts)).every(Boolean);
  const pulse = (node: Element | null) => motion.animate(node, [{ scale: 1.6 }, {}], 240);
  const fall = (cell: Cell, rows: number) =>
    motion.animate(
      marbleAt(cell),
      [
        { translate: `0 ${-ROW * rows}%`, easing: "ease-in" },
        { translate: "0 0", offset: 0.7, easing: "ease-out" },
        { translate: "0 -9%", offset: 0.85, easing: "ease-in" },
        { translate: "0 0" },
      ],
      170 + 120 * Math.sqrt(rows),
    );

  switch (event?.type) {
    case "Dropped":
      return all(
        event.marbles.map(([cell]) => {
          const stack = event.marbles.filter(([other]) => other[1] === cell[1]);
          return fall(cell, Math.max(...stack.map(([[row]]) => row)) + 1.2);
        }),
      );
    case "Popped": {
      motion.animate(own(".shout"), [{ scale: 0.3, easing: "ease-out" }, { scale: 1.2 }, {}], 320);
      const bursts = event.cells.map((cell) => motion.animate(marbleAt(cell), BURST, 380));
      if (!(await all(bursts))) return false;
      const joy = Math.min(event.link, 4);
      sparkle(motion, own(".sparks"), event, joy);
      if (joy > 1) motion.animate(own(".runway"), shake(joy), 300);
      return true;
    }
    case "Fell":
      return all(event.falls.map(([from, to]) => fall(to, to[0] - from[0])));
    case "Scored": {
      const card = pointAt(COLORS.indexOf(event.color), event.column);
      const [from, to] = [card, own(".score")].map((node) => node && middleOf(node));
      if (!from || !to) return motion.pause(200); // a puzzle shows no points
      const lifted = { zIndex: 3, easing: "ease-in-out" };
      const translate = `${to.x - from.x}px ${to.y - from.y}px`;
      return motion.animate(card, [lifted, { ...lifted, translate, scale: 0.6 }], 400);
    }
    case "Refilled": {
      const before = option.events[option.events.indexOf(event) - 1];
      const taken = before.type === "Scored" ? COLORS.indexOf(before.color) : 0;
      pulse(own(".score"));
      return all(
        range(taken + 1).map((row) => {
          const above = { translate: "0 -112%", opacity: row && 1 };
          return motion.animate(pointAt(row, event.column), [above, {}], 180);
        }),
      );
    }
    case "TokenWon":
      return pulse(own(`.tokens [data-letter="${letterOf(event.color ?? "?")}"]`));
    case "StarWon":
      return pulse(own(".stars"));
    case "SoloCardDone":
      return pulse(find(`.solo > :nth-child(${frame.soloDone})`));
    case "Tipped":
      return motion.animate(own(".runway"), [{}, { rotate: "50deg", opacity: 0 }], 500);
    case "CardDrawn": {
      const card = find(`.card:nth-child(${event.slot + 1})`);
      return motion.animate(card, [{ scale: "0 1" }, {}], 180);
    }
  }
  return true;
}

function middleOf(node: Element) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

const shake = (joy: number) => [0, 1, -1, 0.5, 0].map((by) => ({ translate: `${by * joy}px 0` }));

/** Sparks fly from where the marbles were: more of them, and further, with each link of a chain. */
async function sparkle(motion: Motion, layer: Element | null, set: Popped, joy: number) {
  const count = 3 + joy;
  const reach = 200 + 80 * joy; // in per cent of a spark
  const sparks = set.cells.flatMap((cell) =>
    range(count).map(() => {
      const spark = document.createElement("i");
      spark.style.cssText = `${at(cell)};background:var(--${letterOf(set.color)}-spark)`;
      return spark;
    }),
  );
  layer?.replaceChildren(...sparks);
  await Promise.all(
    sparks.map((spark, index) => {
      const turn = `rotate(${(index + Math.random()) / count}turn)`;
      const flight = [
        { transform: `${turn} translate(0) scale(1.3)`, easing: "ease-out" },
        { transform: `${turn} translate(${reach}%) scale(0)` },
      ];
      return motion.animate(spark, flight, 450 + 60 * joy);
    }),
  );
  for (const spark of sparks) spark.remove();
}
