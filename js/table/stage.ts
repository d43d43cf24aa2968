// The large runway, with the marbles in hand above it and their preview on it.

import { box, button, h, range } from "../shared/dom";
import * as draw from "../shared/marbles";
import type { Table } from "./table";
import type { Option } from "./types";
import { nameOf, only, outcome, pointsIn } from "./words";

/** A runway with a move's marbles where they would land, and rings on the set that pops first. */
export function previewed(rows: string[], option?: Option, more = {}, onCell?: CellEvents) {
  const events = option?.events ?? [];
  const landing = only(events, "Dropped")[0]?.marbles ?? [];
  const sets = only(events, "Popped")[0] ?? only(events, "PopWanted")[0]?.sets ?? [];
  const ringed = [sets].flat().flatMap((set) => set.cells);
  return draw.runway(rows, more, (letter, row, column) => {
    const ghost = landing.find(([cell]) => draw.holds([cell], row, column));
    const look = `${ghost ? "ghost" : ""} ${draw.holds(ringed, row, column) ? "ring" : ""}`;
    return draw.marble(ghost?.[1] ?? letter, { class: look, ...onCell?.(letter, row, column) });
  });
}

type CellEvents = (letter: string, row: number, column: number) => object | undefined;

export function stage(t: Table) {
  const { say, frame, shape } = t;
  const { rows } = frame.seats[t.player];
  const width = rows[0].length;
  const falling = t.acting?.landed;
  const aim = falling ? undefined : t.aim;
  const left = t.step?.move.column ?? t.leftFor(t.column ?? width >> 1);
  const misfit = !t.step && t.column !== null && !aim;
  const sky = Math.max(3, ...frame.cards.flatMap((turns) => turns?.map((r) => r.length) ?? []));
  const points = aim ? pointsIn(aim.events) : 0;
  const beside = { style: left ? `--left:${left};translate:-105%` : `--left:${shape?.[0].length}` };
  const name = nameOf(t, t.player);
  const label = `${say("runway", { name })} ${draw.describeColumns(say, rows)}`;
  const lanes = !t.looksBack && !t.view.frame.wanted && t.view.options.length > 0;
  return box(
    ".stage",
    h(
      ".field",
      { style: `${draw.sizeOf(rows)};--sky:${sky}`, class: t.watching && "theirs" },
      box(
        ".sky",
        shape &&
          !falling &&
          h(".held", { class: misfit && "misfit", style: `--left:${left}` }, draw.pattern(shape)),
        misfit && shape && h("b.badge.no", beside, "✕"),
        points > 0 && h("b.badge", beside, `+${points}`),
        t.acting && box("b.shout", t.shout),
      ),
      previewed(rows, aim, { role: "img", "aria-label": label }, (...cell) => setAt(t, ...cell)),
      lanes &&
        box(
          ".columns",
          range(width).map((column) => lane(t, rows, column)),
        ),
    ),
    t.view.seats.length > 1 && box(".label", name),
  );
}

function lane(t: Table, rows: string[], column: number) {
  const option = !t.step && t.optionAt(column);
  const point = (at: number | null) => {
    if (t.column === at) return;
    t.column = at;
    t.paint();
  };
  const click = (event: MouseEvent) => {
    const blind = t.watching; // on a bot's runway a click only aims, as a first tap does
    t.skip();
    const aimed = t.column !== null && t.leftFor(t.column) === t.leftFor(column);
    const tapped = t.touching && event.detail > 0;
    if (!blind && (tapped ? aimed : event.detail < 2)) t.play(t.optionAt(column));
    t.column = column;
    t.paint();
  };
  const result = option ? t.say("here", { outcome: outcome(t, option) }) : t.say("misfit");
  return button("", click, {
    onpointerdown: (event: PointerEvent) => {
      t.touching = event.pointerType === "touch";
    },
    onpointermove: (event: PointerEvent) => event.pointerType !== "touch" && point(column),
    onpointerleave: (event: PointerEvent) => event.pointerType !== "touch" && point(null),
    onfocus: (event: Event) => (event.target as Element).matches(":focus-visible") && point(column),
    "aria-label": `${draw.describeColumn(t.say, rows, column)} ${result}`,
  });
}

/** While several sets stand, a click on a marble pops its set. A shared joker picks the aimed one. */
function setAt(t: Table, _: string, row: number, column: number) {
  const { wanted } = t.view.frame;
  if (t.step || !t.playable || wanted?.type !== "PopWanted") return;
  const has = (index: number) => draw.holds(wanted.sets[index].cells, row, column);
  const index = [t.choice, ...wanted.sets.keys()].find(has);
  if (index === undefined) return;
  return {
    "data-choice": index,
    onclick: (event: MouseEvent) => event.detail < 2 && t.play(t.view.options[index]),
    onpointerenter: t.act(() => {
      t.choice = index;
    }),
  };
}
