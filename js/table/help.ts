// The rules in pictures. In a picture's rows, a small letter is a marble with a ring.

import { box, button, type Child } from "../shared/dom";
import { marble, pattern, runway } from "../shared/marbles";
import type { Table } from "./table";
import { goal } from "./words";

const KEYS = ["1 2 3", "R", "← →", "Enter", "T", "U", "Y", "H"];

const scene = (rows: string) =>
  runway(rows.split("/"), {}, (letter) =>
    marble(letter.toUpperCase(), { class: letter >= "a" && "ring" }),
  );

export function help(t: Table) {
  const { say, view } = t;
  const { solo, minSize } = view;
  const text = (key: string) => say(key, { n: minSize, ...view });
  const tile = (words: string, ...pictures: Child[]) =>
    box(".sheet.stack", box(".row", pictures), box("", words));
  const card = (rows: string) => pattern(rows.split("/"));
  const [teal, orange] = [box("b.point", 4), box("b.point.orange", 6)];
  const win = solo ? say("soloGoal", { n: minSize + 1, ...solo }) : say("helpWin");
  const keys = say("keys")
    .split(";")
    .map((words, index) => box("span", box("kbd", KEYS[index]), words));
  const close = t.act(() => t.open(null));
  return box(
    ".stack.help",
    box(
      ".tiles",
      tile(text("helpDrop"), card("R./BY"), "↻", card("BR/Y."), "→", scene(".B../.YR.")),
      tile(text("helpPop"), scene(".b../Ybw."), "→", scene("..../Y...")),
      tile(text("helpPoints"), card("BBB"), "→", teal, "…", orange),
      tile(text("helpTokens"), scene("rr../Yrr."), "→", teal, "+", marble("P")),
      tile(text("helpChain"), scene(".YY./bbbY"), "→", scene("..../.yyy")),
      view.puzzle
        ? tile(`${goal(t)} ${say("oneWay")}`, box("b.title", say("puzzle")))
        : tile(`${text("helpEnd")} ${win}`, teal, orange, "+", card("BYP")),
    ),
    box(".row.keys", keys),
    box(".row", button(say("close"), close, { class: "main", autofocus: true })),
  );
}
