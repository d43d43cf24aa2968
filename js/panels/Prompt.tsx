// The prompt under the runway: what has happened, what to do next, and the buttons for that.

import { useLatestAnswer } from "../coach/useLatestAnswer";
import { promptLines } from "../state/prompt";
import { canPlay, onlyBots } from "../state/state";
import { TUTORIAL_STEPS } from "../state/tutorial";
import { useTable } from "../table/controller";
import { Button } from "../widget/controls";
import { MoveSlider } from "./History";

export function Prompt() {
  const table = useTable();
  const { say, state } = table;
  const [main, smallPrint] = promptLines(table, state);
  const tutorialStep = !state.panel && !state.animation && canPlay(state) && state.tutorialStep;
  const progress =
    tutorialStep && `${TUTORIAL_STEPS.indexOf(tutorialStep) + 1}/${TUTORIAL_STEPS.length}`;
  return (
    <div class={tutorialStep ? "prompt sheet tutorial" : "prompt sheet"}>
      <div class="words">
        <div>
          {progress && <b class="tutorial-step">{progress}</b>}
          {main}
        </div>
        <small>{smallPrint}</small>
        {!state.panel && <RetryFeedback />}
      </div>
      <div class="row">
        {tutorialStep && (
          <Button class="quiet" action={() => table.update({ tutorialStep: null })}>
            {say("skipLessons")}
          </Button>
        )}
        {state.panel ? <MoveSlider /> : <PromptButtons />}
      </div>
      <div class="offscreen" role="status">
        {!state.animation && `${smallPrint} ${main}`}
      </div>
    </div>
  );
}

/** The coach's comment when the player tries a move from the review again. */
function RetryFeedback() {
  const table = useTable();
  const { retry, count, id, revision, language } = table.view;
  const text = useLatestAnswer(
    async function* () {
      if (retry !== null && count > retry) yield await table.request("retry_comment");
    },
    [id, revision, language],
  );
  return retry === null ? null : (
    <p class="feedback" role="status">
      {text}
    </p>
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
    !view.frame.over && !watching && !view.options.length && !state.pendingCommands;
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
      {view.retry !== null && button("backToReview", () => table.command("back"))}
      {watching && button(paused ? "play" : "pause", togglePause)}
      {watching && button("step", stepOnce)}
      {botIsStalled && !state.animation && button("wake", () => table.command("bot"), true)}
      {puzzle && over && !puzzle.solved && button("retry", () => table.command("restart"), true)}
      {puzzle && button("nextPuzzle", () => table.command("puzzle"), over && puzzle.solved)}
    </>
  );
}
