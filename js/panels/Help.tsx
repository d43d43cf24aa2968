// The help panel with the rules and the keyboard shortcuts, and the tutorial of a first game.

import type { ComponentChildren } from "preact";
import { Marble, Pattern, Runway } from "../board/Runway";
import { type Cell, range } from "../state/marbles";
import { goalText } from "../state/sentences";
import { hasOneCard, mainSeat, shownFrame } from "../state/state";
import {
  canShowTutorial,
  shownTutorialStep,
  TUTORIAL_STEPS,
  type TutorialStep,
} from "../state/tutorial";
import { useTable } from "../table/controller";
import { Button } from "../widget/controls";
import { RulesNote } from "./HouseRules";

const SHORTCUTS = {
  turn: "R",
  move: "← →",
  drop: "Enter",
  token: "T",
  undo: "U",
  redo: "Y",
  hint: "H",
};

const card = (text: string) => <Pattern rows={text.split("/")} />;

/** Draws a runway from rows joined by "/". A lower-case letter is a marble with a ring. */
function runway(text: string) {
  const rings = text
    .split("/")
    .flatMap((letters, row) =>
      [...letters].flatMap((letter, column): Cell[] => (letter >= "a" ? [[row, column]] : [])),
    );
  return <Runway rows={text.toUpperCase().split("/")} rings={rings} />;
}

const points = (value: number, tier = "") => <b class={`point ${tier}`}>{value}</b>;

const tile = (text: string, ...pictures: ComponentChildren[]) => (
  <div class="sheet stack">
    <div class="row">{pictures}</div>
    {text}
  </div>
);

export function HelpPanel() {
  const table = useTable();
  const { say, view } = table;
  const { solo, minSize, rules } = view;
  const rule = (key: string) => say(key, { n: minSize, ...view });
  const howToWin = solo ? say("soloGoal", { n: minSize + 1, ...solo }) : say("helpWin");
  const cardKeys = range(view.frame.cards.length).map((slot) => slot + 1);
  const shortcuts = { pick: cardKeys.join(" "), ...SHORTCUTS };
  const disabled = { undo: !view.allowUndo, redo: !view.allowUndo, hint: !view.allowHints };
  const startTutorial = () => {
    table.openPanel(null);
    table.update({ tutorialStep: "pick" });
  };
  return (
    <div class="help stack">
      <RulesNote />
      <div class="tiles">
        {tile(
          rule(hasOneCard(view) ? "helpDropOnlyCard" : "helpDrop"),
          card("R./BY"),
          "↻",
          card("BR/Y."),
          "→",
          runway(".B../.YR."),
        )}
        {rules.diagonals
          ? tile(rule("helpPopDiagonals"), runway(".b../bYw."), "→", runway("..../.Y.."))
          : tile(rule("helpPop"), runway(".b../Ybw."), "→", runway("..../Y..."))}
        {tile(rule("helpPoints"), card("BBB"), "→", points(4), "…", points(6, "orange"))}
        {tile(rule("helpTokens"), runway("rr../Yrr."), "→", points(4), "+", <Marble letter="P" />)}
        {rules.diagonals
          ? tile(rule("helpChain"), runway(".Y../bb../YbY."), "→", runway("..../..../yyy."))
          : tile(rule("helpChain"), runway(".YY./bbbY"), "→", runway("..../.yyy"))}
        {rules.pop_together &&
          tile(rule("helpTogether"), runway("rrwyy"), "→", points(3), "+", points(4))}
        {view.puzzle
          ? tile(`${goalText(table)} ${say("oneWay")}`, <b class="title">{say("puzzle")}</b>)
          : tile(
              `${rule("helpEnd")} ${howToWin}`,
              points(4),
              points(6, "orange"),
              "+",
              card("BYP"),
            )}
      </div>
      <div class="row keys">
        {Object.entries(shortcuts).map(
          ([name, key]) =>
            !disabled[name as keyof typeof disabled] && (
              <span>
                <kbd>{key}</kbd>
                {say(`key_${name}`)}
              </span>
            ),
        )}
      </div>
      <div class="row">
        <Button class="primary" action={() => table.openPanel(null)} data-autofocus>
          {say("close")}
        </Button>
        {canShowTutorial(view) && <Button action={startTutorial}>{say("teach")}</Button>}
      </div>
    </div>
  );
}

export function Tutorial() {
  const table = useTable();
  const { say, state, view } = table;
  const step = shownTutorialStep(state);
  if (!step) return null;
  const holdsToken = shownFrame(state).seats[mainSeat(state)].tokens.length > 0;
  const variants: Partial<Record<TutorialStep, string | false>> = {
    pick: hasOneCard(view) && "pickOnlyCard",
    token: holdsToken && "spend",
  };
  const key = variants[step] || step;
  return (
    <div class="sheet tutorial">
      <p role="status">
        <b class="chip">
          {TUTORIAL_STEPS.indexOf(step) + 1}/{TUTORIAL_STEPS.length}
        </b>
        {say(`lesson_${key}`, { n: view.minSize, larger: view.minSize + 1 })}
      </p>
      <Button class="quiet" action={() => table.update({ tutorialStep: null })}>
        {say("skipLessons")}
      </Button>
    </div>
  );
}
