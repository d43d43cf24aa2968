// Chooses the text of the prompt, which says what has happened and what the player should do next.

import { isAiming, previewedOption } from "./selection";
import {
  dropText,
  goalText,
  isYou,
  moveText,
  outcomeText,
  playerName,
  recapText,
  resultText,
  type TextContext,
} from "./sentences";
import {
  canPlay,
  isBrowsingMoves,
  onlyBots,
  shownScene,
  type TableState,
  tipOption,
} from "./state";

export function promptLines(
  context: TextContext,
  state: TableState,
): [main: string, smallPrint: string] {
  const { say, view } = context;
  const scene = shownScene(state);
  const { animation } = state;
  if (scene) {
    const { option, frame } = scene;
    const move = option ? `${playerName(context, frame.current)}: ${moveText(say, option)}` : "";
    if (!animation) return [option ? `${move} ${outcomeText(context, option)}.` : "", say("past")];
    const earlierSteps = view.steps.filter(({ number }) => number < animation.option.number);
    return [move, recapText(context, earlierSteps)];
  }
  if (isBrowsingMoves(state)) return [say("present"), ""];
  const recap = view.count === view.retry ? say("findBetter") : recapText(context, view.steps);
  const opening = view.count ? "" : say("opening", { n: view.minSize });
  const tutorial = canPlay(state) && tutorialText(context, state);
  const preview = previewText(context, state);
  if (tutorial) return [tutorial, preview || recap];
  return [instructionText(context, state, preview), recap || opening];
}

function tutorialText({ say, view }: TextContext, { tutorialStep }: TableState): string | null {
  const { seats, current } = view.frame;
  const key = tutorialStep === "token" && seats[current].tokens.length ? "spend" : tutorialStep;
  return key && say(`lesson_${key}`, { n: view.minSize, larger: view.minSize + 1 });
}

/** Whose turn it is, followed by `preview` or by what to do. After the last turn, the result. */
function instructionText(context: TextContext, state: TableState, preview: string): string {
  const { say, view } = context;
  const { over, current } = view.frame;
  const name = playerName(context, current);
  if (over) return resultText(context);
  if (!canPlay(state)) {
    return say(state.pendingCommands && !onlyBots(view) ? "thinks" : "botToMove", { name });
  }
  const turn = say(isYou(view.seats, current) ? "yourTurn" : "turnOf", { name });
  const instruction = say(state.selectedToken ? "placeToken" : "placeCard");
  return `${goalText(context) || turn} ${preview || instruction}`;
}

/** What the previewed move would do, or why there is none. "" if the player is not aiming. */
function previewText(context: TextContext, state: TableState): string {
  if (!canPlay(state)) return "";
  const { say, view } = context;
  const { wanted } = view.frame;
  const option = previewedOption(state);
  if (wanted) return say(wanted.type, { outcome: option && outcomeText(context, option) });
  if (tipOption(view) && !state.selectedToken) {
    return `${say("jammed")} ${view.options.length > 1 ? say("orToken") : ""}`;
  }
  if (state.pointer === "drag" && state.aimedColumn === null) {
    return say(state.selectedToken ? "carryToken" : "carryCard");
  }
  if (!option) return isAiming(state) ? say("misfit") : "";
  const tapAgain = state.pointer === "touch" && state.aimedColumn !== null ? say("tapAgain") : "";
  return `${dropText(context, option)} ${tapAgain}`;
}
