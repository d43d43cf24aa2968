// The rules in pictures, and the keys.

import type { ComponentChildren } from "preact";
import { Marble, Pattern } from "../board/Marbles";
import { Runway } from "../board/Runway";
import { Button } from "../page/controls";
import type { Cell } from "../state/marbles";
import { goalText } from "../state/sentences";
import { canTeach } from "../state/tour";
import { useTable } from "./context";

const KEYS = {
  pick: "1 2 3",
  turn: "R",
  move: "← →",
  drop: "Enter",
  token: "T",
  undo: "U",
  redo: "Y",
  hint: "H",
};

const card = (text: string) => <Pattern rows={text.split("/")} />;

/** A small letter is a marble with a ring. */
function scene(text: string) {
  const rings = text
    .split("/")
    .flatMap((letters, row) =>
      [...letters].flatMap((letter, column): Cell[] => (letter >= "a" ? [[row, column]] : [])),
    );
  return <Runway rows={text.toUpperCase().split("/")} rings={rings} />;
}

const point = (value: number, tier = "") => <b class={`point ${tier}`}>{value}</b>;

export function Help() {
  const table = useTable();
  const { say, view } = table;
  const { solo, minSize } = view;
  const text = (key: string) => say(key, { n: minSize, ...view });
  const tile = (words: string, ...pictures: ComponentChildren[]) => (
    <div class="sheet stack">
      <div class="row">{pictures}</div>
      {words}
    </div>
  );
  const win = solo ? say("soloGoal", { n: minSize + 1, ...solo }) : say("helpWin");
  const barred = { undo: !view.allowUndo, redo: !view.allowUndo, hint: !view.allowHints };
  const teach = () => {
    table.open(null);
    table.update({ lesson: "pick" });
  };
  return (
    <div class="help stack">
      <div class="tiles">
        {tile(text("helpDrop"), card("R./BY"), "↻", card("BR/Y."), "→", scene(".B../.YR."))}
        {tile(text("helpPop"), scene(".b../Ybw."), "→", scene("..../Y..."))}
        {tile(text("helpPoints"), card("BBB"), "→", point(4), "…", point(6, "orange"))}
        {tile(text("helpTokens"), scene("rr../Yrr."), "→", point(4), "+", <Marble letter="P" />)}
        {tile(text("helpChain"), scene(".YY./bbbY"), "→", scene("..../.yyy"))}
        {view.puzzle
          ? tile(`${goalText(table)} ${say("oneWay")}`, <b class="title">{say("puzzle")}</b>)
          : tile(`${text("helpEnd")} ${win}`, point(4), point(6, "orange"), "+", card("BYP"))}
      </div>
      <div class="row keys">
        {Object.entries(KEYS).map(
          ([name, key]) =>
            !barred[name as keyof typeof barred] && (
              <span>
                <kbd>{key}</kbd>
                {say(`key_${name}`)}
              </span>
            ),
        )}
      </div>
      <div class="row">
        <Button class="main" action={() => table.open(null)} data-autofocus>
          {say("close")}
        </Button>
        {canTeach(view) && <Button action={teach}>{say("teach")}</Button>}
      </div>
    </div>
  );
}
