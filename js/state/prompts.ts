// The sentence that says what is going on, or what is wanted.

import { aimOf, isAiming } from "./hand";
import {
  goalText,
  isYou,
  moveText,
  nameOf,
  outcome,
  placeText,
  recap,
  type Voice,
  verdict,
} from "./sentences";
import { botsAlone, looksBack, playable, type State, sceneOf, tipping } from "./table";

/** The first line, and a second one in small print. */
export function promptOf(voice: Voice, state: State): [string, string] {
  const { say, view } = voice;
  const scene = sceneOf(state);
  const { beat } = state;
  if (scene) {
    const { option, frame } = scene;
    const move = option ? `${nameOf(voice, frame.current)}: ${moveText(voice, option)}` : "";
    if (!beat) return [option ? `${move} ${outcome(voice, option)}.` : "", say("past")];
    const earlier = view.steps.filter(({ number }) => number < beat.option.number);
    return [move, recap(voice, earlier)];
  }
  if (looksBack(state)) return [say("present"), ""];
  const news = view.count === view.retry ? say("findBetter") : recap(voice, view.steps);
  const opening = view.count ? "" : say("opening", { n: view.minSize });
  const lesson = playable(state) && lessonText(voice, state);
  const aim = aimText(voice, state);
  if (lesson) return [lesson, aim || news];
  return [wantedText(voice, state, aim), news || opening];
}

function lessonText({ say, view }: Voice, { lesson }: State): string | null {
  const { seats, current } = view.frame;
  const key = lesson === "token" && seats[current].tokens.length ? "spend" : lesson;
  return key && say(`lesson_${key}`, { n: view.minSize, larger: view.minSize + 1 });
}

function wantedText(voice: Voice, state: State, aim: string): string {
  const { say, view } = voice;
  const { over, current } = view.frame;
  const name = nameOf(voice, current);
  if (over) return verdict(voice);
  if (!playable(state)) {
    return say(state.waiting && !botsAlone(view) ? "thinks" : "botToMove", { name });
  }
  const who = goalText(voice) || say(isYou(view.seats, current) ? "yourTurn" : "turnOf", { name });
  return `${who} ${aim || say(state.token ? "placeToken" : "placeCard")}`;
}

/** What the move that is aimed at would do, or nothing if there is no such move. */
function aimText(voice: Voice, state: State): string {
  const { say, view } = voice;
  const { wanted } = view.frame;
  const aim = aimOf(state);
  const result = aim && outcome(voice, aim);
  if (!playable(state)) return "";
  if (wanted) return say(wanted.type, { outcome: result });
  if (tipping(view) && !state.token) {
    return `${say("jammed")} ${view.options.length > 1 ? say("orToken") : ""}`;
  }
  if (state.pointer === "drag" && state.column === null) {
    return say(state.token ? "carryToken" : "carryCard");
  }
  if (!aim) return isAiming(state) ? say("misfit") : "";
  const again = state.pointer === "finger" && state.column !== null ? say("tapAgain") : "";
  return `${say("atColumns", { place: placeText(voice, aim.columns), outcome: result })} ${again}`;
}
