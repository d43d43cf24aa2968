// How a game or a puzzle has ended.

import { box, button, h } from "../shared/dom";
import { marble } from "../shared/marbles";
import type { Table } from "./table";
import { nameOf, verdict } from "./words";

export function results(t: Table) {
  const { say, view } = t;
  const signs = [h("i.point"), marble("W"), "★"].slice(0, view.advanced ? 3 : 2);
  const parts = [say("cardPoints"), say("leftovers", { n: view.divisor }), say("stars")];
  const rows = view.frame.seats.map((seat, player) =>
    h(
      "tr",
      { class: view.winners.includes(player) && "won" },
      h("th.name", { scope: "row" }, nameOf(t, player)),
      signs.map((_, part) => box("td", seat.parts[part])),
      box("td", box("b", seat.score)),
    ),
  );
  const heads = signs.map((sign, part) =>
    h("th", { scope: "col", "aria-label": parts[part] }, sign),
  );
  const rematch = t.send("new", {
    seats: view.seats.map(({ bot, label }) => (bot ? label : null)),
    advanced: view.advanced,
    solo: view.solo?.level ?? null,
    seed: "",
  });
  const review = t.act(() => {
    t.reviewed = t.player;
    t.open("review");
  });
  return box(
    ".hand",
    box(
      ".sheet.stack.results",
      box("b.title", verdict(t)),
      box("table", box("tbody", box("tr", h("td"), heads, h("td", {}, "=")), rows)),
      box(
        "small",
        signs.map((sign, part) => box("", sign, ` ${parts[part]}`)),
      ),
      box(
        ".row",
        button(say("again"), rematch, { class: "main" }),
        button(say("review"), review, { "aria-expanded": t.panel === "review" }),
      ),
    ),
  );
}

export function puzzleResult(t: Table) {
  const solved = t.view.puzzle?.solved;
  const look = { class: solved ? "point" : "point orange" };
  return box(".hand", h("b.verdict", look, `${solved ? "✓" : "✕"} ${verdict(t)}`));
}
