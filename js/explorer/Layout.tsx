// The explorer's top component: a runway beside its code and variables, or two runways.

import type { ComponentChildren } from "preact";
import { widthOf } from "../state/marbles";
import { Button, Checkbox, ConnectionBanner } from "../widget/controls";
import { type ExplorerController, SEARCH_ORDERS } from "./controller";
import { JokerColors, Tools } from "./Grid";
import { RecordingDetails, RecordingGrid } from "./Recording";
import { SearchDetails, SearchGrid, WayBack } from "./Search";
import { recordingAt, searchAt } from "./view";

type Props = { explorer: ExplorerController };

/** A runway with more columns gets more of the width, and needs more to stand beside another. */
const MAX_NARROW_COLUMNS = 8;

export function Layout({ explorer }: Props) {
  const { say, state, transport } = explorer;
  const { rows, recording, searches } = state.view;
  const Body = recording ? OwnFunction : searches.length > 1 ? TwoSearches : OneSearch;
  return (
    <>
      <Header explorer={explorer} />
      <ConnectionBanner issue={state.connectionIssue} host={transport.host} say={say} />
      <div class={`explorer ${widthOf(rows) > MAX_NARROW_COLUMNS ? "wide" : ""}`}>
        <Body explorer={explorer} />
      </div>
      <div class="note problem" role="alert">
        {state._error && say("refused", { error: state._error })}
      </div>
      <small>
        {say("keys")} {explorer.showsWays && say("goalKey")}
      </small>
    </>
  );
}

function OneSearch({ explorer }: Props) {
  const { view, goal } = explorer.state;
  const props = { explorer, search: searchAt(view.searches[0], explorer.step, goal) };
  return (
    <GridAndDetails explorer={explorer} grid={<SearchGrid {...props} />}>
      {explorer.showsWays && <WayBack {...props} />}
      <SearchDetails {...props} />
    </GridAndDetails>
  );
}

function OwnFunction({ explorer }: Props) {
  const { recording } = explorer.state.view;
  if (!recording) return null;
  const props = { explorer, recording: recordingAt(recording, explorer.step) };
  return (
    <GridAndDetails explorer={explorer} grid={<RecordingGrid {...props} />}>
      <RecordingDetails {...props} />
    </GridAndDetails>
  );
}

type ColumnsProps = Props & { grid: ComponentChildren; children: ComponentChildren };

/** The controls come before all that grows, so that they stay in place on a phone. */
const GridAndDetails = ({ explorer, grid, children }: ColumnsProps) => (
  <div class="grid-and-details">
    <div class="stack painting">
      <Tools explorer={explorer} />
      {grid}
      <JokerColors explorer={explorer} />
      <StepControls explorer={explorer} />
      <Diagonals explorer={explorer} />
    </div>
    <div class="stack">{children}</div>
  </div>
);

function TwoSearches({ explorer }: Props) {
  const { say, state, step } = explorer;
  const searches = state.view.searches.map((search) => searchAt(search, step, state.goal));
  return (
    <div class="stack">
      <div class="row shared-tools">
        <Tools explorer={explorer} />
        <JokerColors explorer={explorer} />
        <Diagonals explorer={explorer} />
      </div>
      <StepControls explorer={explorer} />
      <div class="two-searches">
        {searches.map((search, index) => {
          const setting = index ? "compare" : "order";
          return (
            <div class="stack painting">
              <select
                aria-label={say(`choose_${setting}`)}
                value={state[setting] ?? search.order}
                onChange={(event) =>
                  explorer.changeSettings({ [setting]: event.currentTarget.value })
                }
              >
                {SEARCH_ORDERS.map((order) => (
                  <option value={order}>{say(order)}</option>
                ))}
              </select>
              <SearchGrid explorer={explorer} search={search} />
              <WayBack explorer={explorer} search={search} />
            </div>
          );
        })}
        {searches.map((search) => (
          <div class="stack">
            <span class="label">{say(search.order)}</span>
            <SearchDetails explorer={explorer} search={search} />
          </div>
        ))}
      </div>
    </div>
  );
}

function Header({ explorer }: Props) {
  const { say, state } = explorer;
  const { view, showsCode } = state;
  return (
    <div class="row">
      <b class="title grow">{say(view.recording ? "ownTitle" : "title")}</b>
      {view.searches.length === 1 &&
        SEARCH_ORDERS.map((order) => (
          <Button
            action={() => explorer.changeSettings({ order })}
            aria-pressed={order === state.order}
          >
            {say(order)}
          </Button>
        ))}
      {(view.recording ?? view.searches[0]).code.length > 0 && (
        <Button action={() => explorer.update({ showsCode: !showsCode })} aria-pressed={showsCode}>
          {say("showCode")}
        </Button>
      )}
      <Button action={() => explorer.request("clear")}>{say("clear")}</Button>
      {view.hasSource && <Button action={() => explorer.request("fetch")}>{say("fetch")}</Button>}
    </div>
  );
}

const Diagonals = ({ explorer }: Props) => (
  <Checkbox
    label={explorer.say("diagonals")}
    value={explorer.state.diagonals}
    onChange={(diagonals) => explorer.changeSettings({ diagonals })}
  />
);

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
      {(explorer.showsWays || explorer.state.view.recording) && (
        <Button action={goTo(lastStep)} aria-label={say("toTheEnd")}>
          »
        </Button>
      )}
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
