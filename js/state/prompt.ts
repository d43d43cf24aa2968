// Chooses the text of the prompt, which says what has happened and what the player should do next.

import { strengthOf } from "./levels";
import { endedOtherwise, recordAgainst } from "./records";
import { bestChain } from "./results";
import { isAiming, previewedOption } from "./selection";
import {
  botMoveText,
  botName,
  dropText,
  goalText,
  lastDropText,
  moveAndOutcomeText,
  outcomeText,
  playerName,
  recapText,
  resultText,
  sayAbout,
  type TextContext,
} from "./sentences";
import {
  canPlay,
  hasOneCard,
  isBrowsingMoves,
  isOwnSeat,
  onlyBots,
  showsResults,
  slideAt,
  type TableState,
  tipOption,
} from "./state";

export function promptLines(
  context: TextContext,
  state: TableState,
): [main: string, smallPrint: string] {
  const { say, view } = context;
  const { animation, slides, slideIndex } = state;
  if (animation) {
    const { option: step } = animation;
    const isOwn = isOwnSeat(view, step.before.current);
    const earlierSteps = view.steps.filter(({ number }) => number < step.number);
    const text = isOwn ? dropText(context, step) : botMoveText(context, step);
    return [text, recapText(context, earlierSteps)];
  }
  if (isBrowsingMoves(state)) {
    const step = state.history?.steps[state.cursor];
    if (!step) return [say("present"), ""];
    const { current, turn } = step.before;
    return [moveAndOutcomeText(context, step), sayAbout(context, current, "past", { turn })];
  }
  if (slideIndex) return [slideAt(slides, slideIndex).text, say("onlyShown")];
  if (showsResults(state)) return [chainText(context, state), recordText(context)];
  return [instructionText(context, state), smallPrint(context)];
}

function smallPrint(context: TextContext): string {
  const { say, view } = context;
  if (view.analysis) return say("analysing");
  if (view.count === view.retry) return say("findBetter");
  const isFirstTurn = view.frame.turn === 1 && !view.frame.over;
  const opening = isFirstTurn && say("opening", { n: view.minSize });
  return recapText(context, view.steps) || opening || lastDropText(context);
}

/** Introduces the chain that the player can watch again. */
function chainText(context: TextContext, { history }: TableState): string {
  const chain = history && bestChain(history.steps, context.view);
  if (!chain) return resultText(context);
  const { current, turn } = chain.steps[0].before;
  const points = context.say("points", { n: chain.points });
  return sayAbout(context, current, "bestChain", { n: chain.sets, turn, points });
}

/** The browser's record against the strongest of the bots for which this game counts. */
function recordText({ say, view }: TextContext): string {
  const strength = (label: string) => strengthOf(label) ?? Number.MAX_VALUE; // a user's own bot
  const bots = view.botResults.map(({ bot }) => bot);
  const bot = bots.sort((a, b) => strength(a) - strength(b)).at(-1);
  const record = bot && recordAgainst(bot);
  if (!record) return "";
  const text = say("recordAgainst", { name: botName({ say, view }, bot), ...record });
  return view.botResults.some(endedOtherwise) ? `${text} ${say("firstEnding")}` : text;
}

/** Whose turn it is, followed by the preview or by what to do. After the last turn, the result. */
function instructionText(context: TextContext, state: TableState): string {
  const { say, view } = context;
  const { over, current } = view.frame;
  const name = playerName(context, current);
  if (over) return resultText(context);
  if (!canPlay(state)) {
    const waitsForBot = state.pendingCommands && !onlyBots(view) && !view.room;
    return say(waitsForBot ? "thinks" : "turnOf", { name });
  }
  const preview = previewText(context, state) || (state.selectedToken && say("placeToken"));
  if (view.puzzle) return preview || goalText(context);
  const instruction = view.analysis ? "" : say(hasOneCard(view) ? "placeOnlyCard" : "placeCard");
  return `${sayAbout(context, current, "turnOf")} ${preview || instruction}`;
}

/** What the previewed move would do, or why there is none. "" if the player is not aiming. */
function previewText(context: TextContext, state: TableState): string {
  const { say, view } = context;
  const { wanted } = view.frame;
  const option = previewedOption(state);
  if (wanted) return `${say(wanted.type)} ${option ? outcomeText(context, option) : ""}`;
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
