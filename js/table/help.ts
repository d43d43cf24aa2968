// The rules in pictures. In a picture's rows, a small letter is a marble with a ring.

import { box, button, type Child } from "../shared/dom";
import { marble, pattern, runway } from "../shared/marbles";
import type { Table } from "./table";

const KEYS = ["1 2 3", "R", "← →", "Enter", "T", "U", "Y", "H"];

const scene = (rows: string) =>
  runway(rows.split("/"), {}, (letter) =>
    marble(letter.toUpperCase(), { class: letter >= "a" && "ring" }),
  );

export function help(t: Table) {
  const { say, view } = t;
  const values = { n: view.minSize, more: view.minSize + 1, most: view.minSize + 2, ...view };
  const tile = (key: string, ...pictures: Child[]) =>
    box(".sheet.stack", box(".row", pictures), box("", say(key, values)));
  const card = (rows: string) => pattern(rows.split("/"));
  return box(
    ".stack.help",
    box(
      ".tiles",
      tile("helpDrop", card("R./BY"), "↻", card("BR/Y."), "→", scene(".B../.YR.")),
      tile("helpPop", scene(".b../Ybw."), "→", scene("..../Y..."), box("b.point.teal", 4)),
      tile("helpTokens", scene("rr../Yrr."), "→", box("b.point.orange", 5), "+", marble("P")),
      tile("helpChain", scene(".YY./bbbY"), "→", scene("..../.yyy")),
      tile("helpEnd", box("b.point.teal", 4), box("b.point.orange", 6), "+", card("BYP")),
      box(
        ".sheet.keys",
        say("keys")
          .split(";")
          .map((text, index) => [box("b", KEYS[index]), box("span", text)]),
      ),
    ),
    box(
      ".row",
      button(
        say("close"),
        t.act(() => t.open(null)),
        { class: "main", autofocus: true },
      ),
    ),
  );
}
