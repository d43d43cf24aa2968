// After a game: the expected final score move by move, and the costliest moves.

import { box, button, h, range } from "../shared/dom";
import { slider } from "./history";
import { previewed } from "./stage";
import type { Table } from "./table";
import type { Option, Review } from "./types";
import { decimal, moveText, nameOf, outcome, reason, signed, total } from "./words";

export function review(t: Table) {
  const { say } = t;
  const result = t.answers.review?.player === t.reviewed ? t.answers.review : undefined;
  const players = t.view.seats.map((_, player) => {
    const show = t.act(() => {
      t.reviewed = player;
      t.fetch();
    });
    return button(nameOf(t, player), show, { "aria-pressed": player === t.reviewed });
  });
  const close = button(
    say("close"),
    t.act(() => t.open(null)),
  );
  const top = box(".row", players.length > 1 && players, slider(t), close);
  const moves = result?.moves;
  if (!moves?.length) {
    const bar = h("progress.grow", { value: result?.done ?? 0, "aria-label": say("reviewing") });
    return box(".stack", top, box(".sheet.row", say("reviewing"), bar));
  }
  const costly = result?.costly.map(({ number, loss, before, played, better }) => {
    const picture = (title: string, option: Option) =>
      box(
        ".stack",
        box(".label", title),
        previewed(before.seats[before.current].rows, option),
        box(
          "small",
          `${moveText(t, option.move)} ${(option === better ? reason : outcome)(t, option)}.`,
        ),
      );
    return box(
      ".sheet.stack",
      box(
        ".row",
        box("b.grow", say("cost", { turn: before.turn, n: decimal(t, loss) })),
        button(say("retry"), t.send("retry", { number })),
      ),
      box(".pair", picture(say("played"), played), picture(say("better"), better)),
    );
  });
  const key = box(
    ".row",
    box("b.grow", say("expected")),
    box("small.choices", say("choices", { n: signed(t, -total(moves.map((m) => m.loss))) })),
    box("small.luck", say("luck", { n: signed(t, total(moves.map((m) => m.luck))) })),
  );
  return box(
    ".stack",
    top,
    box(".sheet", key, graph(t, moves), t.view.solo && box("small", say("soloStake"))),
    costly?.length ? box(".tiles.costly", costly) : box(".sheet", say("flawless")),
  );
}

/** Each turn falls by what its choices lost, then moves by the luck that followed. */
function graph(t: Table, moves: NonNullable<Review["moves"]>) {
  const turns = [...new Set(moves.map((move) => move.turn))].map((turn) => {
    const own = moves.filter((move) => move.turn === turn);
    const chosen = own[0].expected - total(own.map((move) => move.loss));
    return { ...own[0], own, chosen, next: chosen + total(own.map((move) => move.luck)) };
  });
  const values = turns.flatMap(({ expected, chosen, next }) => [expected, chosen, next]);
  const low = Math.floor(Math.min(...values) / 2) * 2;
  const span = Math.ceil((Math.max(...values) - low) / 2 + 0.1) * 2;
  const x = (index: number) => `${7 + (91 * index) / turns.length}%`;
  const y = (value: number) => 125 - (115 * (value - low)) / span;
  const line = (kind: string, x1: string, from: number, x2: string, to: number) =>
    h(`line.${kind}`, { x1, x2, y1: y(from), y2: y(to) });
  const scale = range(3).map((index) => {
    const value = low + (span * index) / 2;
    return [line("rule", x(0), value, "98%", value), h("text", { y: y(value) + 4 }, value)];
  });
  const steps = turns.map(({ turn, number, own, expected, chosen, next }, index) => {
    const go = t.act(() => {
      t.cursor = number;
    });
    const here = own.some((move) => move.number === t.cursor);
    return h(
      "g",
      { onclick: go, class: here && "here" },
      h("rect", { x: x(index - 0.5), width: `${91 / turns.length}%`, height: 145, rx: 5 }),
      line("luck", x(index), chosen, x(index + 1), next),
      line("choices", x(index), expected, x(index), chosen),
      h("circle", { cx: x(index), cy: y(expected), r: 3 }),
      h("text.tick", { x: x(index), y: 141 }, turn),
    );
  });
  const label = turns.map(({ turn, expected }) => `${turn}: ${expected.toFixed(0)}`).join(", ");
  return h(
    "svg.graph",
    { role: "img", "aria-label": `${t.say("expected")}. ${label}` },
    scale,
    steps,
  );
}
