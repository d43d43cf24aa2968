// The explorer's page: the runway and its controls on one side, the code's state on the other.

import { Button } from "../page/controls";
import { SilenceNote } from "../page/SilenceNote";
import { type Cell, letterOf } from "../state/marbles";
import type { Explorer } from "./explorer";
import { Grid } from "./Grid";
import { ORDERS, written } from "./search";

type Props = { explorer: Explorer };

export function Page({ explorer }: Props) {
  const { say, state, transport } = explorer;
  return (
    <>
      <Header explorer={explorer} />
      <SilenceNote silence={state.silence} host={transport.host} say={say} />
      <div class="halves">
        <div class="stack painting">
          <Grid explorer={explorer} />
          <Controls explorer={explorer} />
        </div>
        <div class="stack">
          <Status explorer={explorer} />
          <Variables explorer={explorer} />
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
  const { view, codeOpen } = state;
  const own = view.ending !== null;
  return (
    <div class="row">
      <b class="title grow">{say(own ? "ownTitle" : "title")}</b>
      {!own &&
        ORDERS.map((order) => (
          <Button action={() => explorer.set({ order })} aria-pressed={order === state.order}>
            {say(order)}
          </Button>
        ))}
      {view.code.length > 0 && (
        <Button action={() => explorer.update({ codeOpen: !codeOpen })} aria-pressed={codeOpen}>
          {say("showCode")}
        </Button>
      )}
      <Button action={() => explorer.ask("clear")}>{say("clear")}</Button>
      {view.hasSource && <Button action={() => explorer.ask("fetch")}>{say("fetch")}</Button>}
    </div>
  );
}

/** They stand right under the runway, above all that grows. */
function Controls({ explorer }: Props) {
  const { say, step, last } = explorer;
  const to = (goal: number) =>
    goal !== step && goal >= 0 && goal <= last && (() => explorer.go(goal));
  return (
    <div class="row">
      <Button action={to(0)} aria-label={say("rewind")}>
        «
      </Button>
      <Button action={to(step - 1)}>{say("back")}</Button>
      <Button action={to(step + 1)} class="main">
        {say("step")}
      </Button>
      <Button action={last > 0 && (() => explorer.playOrPause())}>
        {say(explorer.state.playing ? "pause" : "play")}
      </Button>
      <input
        type="range"
        max={last}
        value={step}
        aria-label={say("progress")}
        onInput={(event) => explorer.go(+event.currentTarget.value)}
      />
    </div>
  );
}

function Status({ explorer }: Props) {
  const { say, now, state } = explorer;
  const { start, minSize, ending } = state.view;
  const n = now.visited.length;
  const places = { start: written(start), current: written(now.current), cell: written(now.cell) };
  const text = say(`do_${now.what}`, { n, color: say(letterOf(state.color)), ...places });
  const verdict = ["end", "last_return"].includes(now.what) && say(n < minSize ? "noSet" : "isSet");
  return (
    <div class="sheet told" role="status">
      {now.what === "own_end" ? ending : text} {verdict}
    </div>
  );
}

function Variables({ explorer }: Props) {
  const { say, now, state } = explorer;
  const { code, ending } = state.view;
  const cells = (title: string, kind: string, list: (Cell | null)[], layout = "stack") => (
    <div class={layout}>
      <span class="label">{title}</span>
      <div class="row cells">
        {list.map((cell) => cell && <code class={kind}>{written(cell)}</code>)}
      </div>
    </div>
  );
  return (
    <>
      {state.codeOpen && code.length > 0 && (
        <div class="sheet lines">
          {code.map((text, line) => (
            <code class={line === now.line ? "on" : ""} style={`--in:${text.search(/\S|$/)}ch`}>
              {text || " "}
            </code>
          ))}
        </div>
      )}
      <div class="both">
        {cells(say("current"), "current", [now.current], "row")}
        {cells(say("looked"), "looked", [now.cell], "row")}
      </div>
      {cells(say(`frontier_${ending === null ? state.order : "own"}`), "inFrontier", now.frontier)}
      {cells(say("visited", { n: now.visited.length }), "found", now.visited)}
    </>
  );
}
