// The prompt under the runway: what has happened, what to do next, and the buttons for that.

import { useEffect, useState } from "preact/hooks";
import { promptLines } from "../state/prompt";
import { playerName } from "../state/sentences";
import { onlyBots, showsResults } from "../state/state";
import { useTable } from "../table/controller";
import { Button } from "../widget/controls";
import { CopyButton } from "./CopyButton";
import { MoveSlider } from "./History";
import { NextSteps } from "./Results";

export function Prompt() {
  const table = useTable();
  const { say, state, view } = table;
  const [main, smallPrint] = promptLines(table, state);
  // The turn's number makes a screen reader speak again, even if the rest has not changed.
  const turn = view.puzzle ? "" : `${say("turn", { n: view.frame.turn, turns: view.turns })}.`;
  return (
    <div class="prompt sheet">
      <div class="words">
        <div>{main}</div>
        <small>{smallPrint}</small>
      </div>
      <div class="row">{state.panel ? <MoveSlider /> : <PromptButtons />}</div>
      <div class="offscreen" role="status">
        {!state.animation && `${smallPrint} ${turn} ${main}`}
      </div>
    </div>
  );
}

function PromptButtons() {
  const table = useTable();
  const { say, state, view } = table;
  const { puzzle, paused } = view;
  const over = view.frame.over && !state.animation;
  const watching = onlyBots(view) && !view.frame.over;
  // A bot is to move but Python is not working on it, for example because the bot raised an error.
  const botIsStalled =
    !view.frame.over && !watching && !view.room && !view.options.length && !state.pendingCommands;
  const button = (key: string, action: () => unknown, primary?: boolean) => (
    <Button action={action} class={primary ? "primary" : ""}>
      {say(key)}
    </Button>
  );
  const togglePause = () => table.request("pause", { paused: !paused });
  const stepOnce = () => {
    table.request("pause", { paused: true });
    table.command("bot");
  };
  return (
    <>
      {state.replaying && button("stop", () => table.playback.skip())}
      {!state.animation && <LinkForOthers key={`${view.id} ${view.revision}`} />}
      {showsResults(state) && <NextSteps />}
      {view.analysis && button("backToGame", () => table.command("back"), true)}
      {view.retry !== null && button("backToReview", () => table.command("back"))}
      {watching && button(paused ? "play" : "pause", togglePause)}
      {watching && button("step", stepOnce)}
      {botIsStalled && !state.animation && button("wake", () => table.command("bot"), true)}
      {puzzle &&
        over &&
        !puzzle.solved &&
        view.allowUndo &&
        button("retry", () => table.command("restart"), true)}
      {puzzle && button("nextPuzzle", () => table.command("puzzle"), over && puzzle.solved)}
    </>
  );
}

/** Where there are links, this offers one after a person's turn, for the people who play along. */
function LinkForOthers() {
  const table = useTable();
  const { say, transport, view } = table;
  const { current, over } = view.frame;
  const lastMover = view.steps[0]?.before.current ?? current;
  const people = view.seats.filter(({ bot }) => !bot).length;
  const turnHasPassed = over || lastMover !== current;
  const isOffered = transport.shareLink && people > 1 && turnHasPassed && view.memo?.playedLast;
  const [code, setCode] = useState<string>();
  useEffect(() => {
    if (isOffered) table.request("share").then((answer) => setCode(answer?.code));
  }, []);
  if (!isOffered) return null;
  const isForOne = !over && !view.seats[current].bot;
  const label = isForOne ? say("linkFor", { name: playerName(table, current) }) : say("copyLink");
  return <CopyButton text={code && transport.shareLink?.(code)} label={label} />;
}
