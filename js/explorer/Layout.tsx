// The explorer's top component: the runway and its controls, beside the code and its variables.

import type { Cell } from "../state/marbles";
import { colorName } from "../state/sentences";
import { Button, Checkbox, ConnectionBanner } from "../widget/controls";
import { type ExplorerController, SEARCH_ORDERS } from "./controller";
import { Grid } from "./Grid";

type Props = { explorer: ExplorerController };

/** "(1, 2)", with a no-break space. */
const formatCell = (cell: Cell | null) => `(${cell?.join(",\u00a0")})`;

export function Layout({ explorer }: Props) {
  const { say, state, transport } = explorer;
  return (
    <>
      <Header explorer={explorer} />
      <ConnectionBanner issue={state.connectionIssue} host={transport.host} say={say} />
      <div class="explorer">
        {/* The controls come before all that grows, so that they stay in place on a phone. */}
        <div class="stack painting">
          <Grid explorer={explorer} />
          <StepControls explorer={explorer} />
          <Checkbox
            label={say("diagonals")}
            value={state.diagonals}
            onChange={(diagonals) => explorer.changeSettings({ diagonals })}
          />
        </div>
        <div class="stack">
          <StepDescription explorer={explorer} />
          <CodeAndVariables explorer={explorer} />
        </div>
      </div>
      <div class="note problem" role="alert">
        {state._error && say("refused", { error: state._error })}
      </div>
      <small>{say("keys")}</small>
    </>
  );
}

function Header({ explorer }: Props) {
  const { say, state } = explorer;
  const { view, showsCode } = state;
  const isStudentCode = view.ending !== null;
  return (
    <div class="row">
      <b class="title grow">{say(isStudentCode ? "ownTitle" : "title")}</b>
      {!isStudentCode &&
        SEARCH_ORDERS.map((order) => (
          <Button
            action={() => explorer.changeSettings({ order })}
            aria-pressed={order === state.order}
          >
            {say(order)}
          </Button>
        ))}
      {view.code.length > 0 && (
        <Button action={() => explorer.update({ showsCode: !showsCode })} aria-pressed={showsCode}>
          {say("showCode")}
        </Button>
      )}
      <Button action={() => explorer.request("clear")}>{say("clear")}</Button>
      {view.hasSource && <Button action={() => explorer.request("fetch")}>{say("fetch")}</Button>}
    </div>
  );
}

function StepControls({ explorer }: Props) {
  const { say, step, lastStep } = explorer;
  const goTo = (target: number) =>
    target !== step && target >= 0 && target <= lastStep && (() => explorer.goToStep(target));
  return (
    <div class="row">
      <Button action={goTo(0)} aria-label={say("rewind")}>
        «
      </Button>
      <Button action={goTo(step - 1)}>{say("back")}</Button>
      <Button action={goTo(step + 1)} class="primary">
        {say("step")}
      </Button>
      <Button action={lastStep > 0 && (() => explorer.playOrPause())}>
        {say(explorer.state.playing ? "pause" : "play")}
      </Button>
      <input
        type="range"
        max={lastStep}
        value={step}
        aria-label={say("progress")}
        onInput={(event) => explorer.goToStep(+event.currentTarget.value)}
      />
    </div>
  );
}

function StepDescription({ explorer }: Props) {
  const { say, state } = explorer;
  const { action, current, examined, visited } = explorer.variables;
  const { start, minSize, ending } = state.view;
  const text = say(`do_${action}`, {
    n: visited.length,
    color: colorName(say, state.color),
    start: formatCell(start),
    current: formatCell(current),
    cell: formatCell(examined),
  });
  const isFinished = ["end", "last_return"].includes(action);
  const cornersKey = ["begin", "first_call"].includes(action)
    ? "withCorners"
    : ["own_begin", "own_end"].includes(action) && "ownWithCorners";
  return (
    <div class="sheet step-description" role="status">
      {action === "own_end" ? ending : text}{" "}
      {isFinished && say(visited.length < minSize ? "noSet" : "isSet")}
      {state.diagonals && cornersKey && say(cornersKey)}
    </div>
  );
}

function CodeAndVariables({ explorer }: Props) {
  const { say, state } = explorer;
  const { line, current, examined, frontier, visited } = explorer.variables;
  const { code, ending } = state.view;
  const variable = (label: string, className: string, cells: (Cell | null)[], layout = "stack") => (
    <div class={layout}>
      <span class="label">{label}</span>
      <div class="row cells">
        {cells.map((cell) => cell && <code class={className}>{formatCell(cell)}</code>)}
      </div>
    </div>
  );
  return (
    <>
      {state.showsCode && code.length > 0 && (
        <div class="sheet code-lines">
          {code.map((text, index) => (
            <code
              class={index === line ? "current-line" : ""}
              style={`--indent:${text.search(/\S|$/)}ch`}
            >
              {text || " "}
            </code>
          ))}
        </div>
      )}
      <div class="two-columns">
        {variable(say("current"), "current", [current], "row")}
        {variable(say("looked"), "looked", [examined], "row")}
      </div>
      {variable(say(`frontier_${ending === null ? state.order : "own"}`), "inFrontier", frontier)}
      {variable(say("visited", { n: visited.length }), "found", visited)}
    </>
  );
}
