// The line that says what has happened and what is wanted, with the buttons that go with it.

import { Feedback } from "../coach/Feedback";
import { Button } from "../page/controls";
import { promptOf } from "../state/prompts";
import { botsAlone, playable } from "../state/table";
import { LESSONS } from "../state/tour";
import { useTable } from "./context";
import { Slider } from "./History";

export function Prompt() {
  const table = useTable();
  const { say, state } = table;
  const [main, small] = promptOf(table, state);
  const lesson = !state.panel && !state.beat && playable(state) && state.lesson;
  const step = lesson && `${LESSONS.indexOf(lesson) + 1}/${LESSONS.length}`;
  return (
    <div class={lesson ? "prompt sheet teaching" : "prompt sheet"}>
      <div class="words">
        <div>
          {step && <b class="step">{step}</b>}
          {main}
        </div>
        <small>{small}</small>
        {!state.panel && <Feedback />}
      </div>
      <div class="row">
        {lesson && (
          <Button class="quiet" action={() => table.update({ lesson: null })}>
            {say("skipLessons")}
          </Button>
        )}
        {state.panel ? <Slider /> : <Actions />}
      </div>
      <div class="spoken" role="status">
        {!state.beat && `${small} ${main}`}
      </div>
    </div>
  );
}

function Actions() {
  const table = useTable();
  const { say, state, view } = table;
  const { puzzle, paused } = view;
  const over = view.frame.over && !state.beat;
  const watching = botsAlone(view) && !view.frame.over;
  const asleep = !(view.frame.over || watching || view.options.length || state.waiting);
  const button = (key: string, action: (event: MouseEvent) => unknown, main?: boolean) => (
    <Button action={action} class={main ? "main" : ""}>
      {say(key)}
    </Button>
  );
  const step = () => {
    table.ask("pause", { paused: true });
    table.command("bot");
  };
  return (
    <>
      {view.retry !== null && button("backToReview", () => table.command("back"))}
      {watching && button(paused ? "play" : "pause", () => table.ask("pause", { paused: !paused }))}
      {watching && button("step", step)}
      {asleep && !state.beat && button("wake", () => table.command("bot"), true)}
      {puzzle && over && !puzzle.solved && button("retry", () => table.command("restart"), true)}
      {puzzle && button("nextPuzzle", () => table.command("puzzle"), over && puzzle.solved)}
    </>
  );
}
