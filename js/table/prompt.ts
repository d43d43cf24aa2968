// The line that says what has happened and what is wanted, with the buttons that go with it.

import { box, button, h } from "../shared/dom";
import type { Table } from "./table";
import {
  decimal,
  goal,
  isYou,
  moveText,
  nameOf,
  outcome,
  reason,
  recap,
  signed,
  verdict,
} from "./words";

export function prompt(t: Table) {
  const { step, acting, view } = t;
  const past = step && !acting;
  const before = acting ? view.steps.filter((each) => each.number < acting.number) : undefined;
  const lead = past ? judged(t) : note(t) || recap(t, before);
  const main = step ? `${nameOf(t, t.player)}: ${moveText(t, step.move)}` : wanted(t);
  const text = past ? `${main} ${outcome(t, step)}.` : main;
  return box(
    ".prompt.sheet.row",
    box(".grow", box("", text), box("small", lead)),
    !t.looksBack && actions(t),
    h(".spoken", { role: "status" }, !acting && [box("", lead), box("", text)]),
  );
}

function judged(t: Table): string {
  const move = t.answers.review?.moves?.find((each) => each.number === t.cursor);
  if (!move || t.panel !== "review") return t.say("past");
  const { expected, loss, luck } = move;
  return t.say("judged", {
    expected: decimal(t, expected),
    loss: signed(t, -loss),
    luck: signed(t, luck),
  });
}

/** A hint, the coach's word on a second try, or the goal, when there is one. */
function note(t: Table): string {
  const { say, view } = t;
  const { hint, loss } = t.answers;
  if (t.thinking && t.waiting && !view.puzzle) return say("thinking");
  if (hint === null) return say("astray");
  if (hint && view.puzzle && t.hints < 2 && !view.frame.wanted) return say("nudge");
  if (hint) return say("hinted", { move: moveText(t, hint.move), outcome: reason(t, hint) });
  if (loss !== undefined)
    return loss ? say("stillCosts", { n: decimal(t, loss) }) : say("wellDone");
  if (view.count === view.retry) return say("findBetter");
  return view.count ? "" : say("opening", { n: view.minSize });
}

function wanted(t: Table): string {
  const { say, view, aim } = t;
  const { over, wanted, current } = view.frame;
  const name = nameOf(t, current);
  if (over) return verdict(t);
  if (t.looksBack) return say("present");
  if (!t.playable) return say("botToMove", { name });
  const who = goal(t) || say(isYou(t, current) ? "yourTurn" : "turnOf", { name });
  const result = aim && outcome(t, aim);
  if (wanted) return `${who} ${say(wanted.type, { outcome: result })}`;
  if (t.jammed && !t.token)
    return `${who} ${say("jammed")} ${view.options[1] ? say("orToken") : ""}`;
  if (t.column === null) return `${who} ${say(t.token ? "placeToken" : "placeCard")}`;
  const place = say("atColumn", { n: t.leftFor(t.column) + 1, outcome: result });
  return `${who} ${aim ? place : say("misfit")} ${aim && t.touching ? say("tapAgain") : ""}`;
}

function actions(t: Table) {
  const { say, view } = t;
  const { over } = view.frame;
  const paused = t.model.get("_paused");
  const main = { class: "main" };
  const step = t.act(() => {
    t.set("_paused", true);
    t.request("bot");
  });
  return [
    view.canReturn &&
      (view.retry !== null || !view.canUndo) &&
      button(say(view.retry === null ? "earlierGame" : "backToReview"), t.send("back")),
    t.jammed &&
      button(
        say("move_tip"),
        t.act(() => t.play(view.options.at(-1))),
        main,
      ),
    !over && t.botsAlone && button(say(paused ? "play" : "pause"), () => t.set("_paused", !paused)),
    !over && t.botsAlone && button(say("step"), step),
    !(over || t.botsAlone || t.playable || t.waiting) && button(say("wake"), t.send("bot"), main),
    view.puzzle && over && !view.puzzle.solved && button(say("retry"), t.send("restart"), main),
    view.puzzle && button(say("nextPuzzle"), t.send("puzzle"), view.puzzle.solved ? main : {}),
  ];
}
