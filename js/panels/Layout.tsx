// The table's top component, which decides what is shown. layout.css positions the parts.

import type { FunctionComponent } from "preact";
import { Pattern } from "../board/Runway";
import { AnalysisPanel } from "../coach/Analysis";
import { HintPanel } from "../coach/Hint";
import { ReviewPanel } from "../coach/Review";
import { RetryFeedback } from "../coach/ReviewedMove";
import { EditorPanel } from "../editor/Editor";
import { selectedPattern } from "../state/selection";
import { isBrowsingMoves, mainSeat, type Panel, shownFrame, showsResults } from "../state/state";
import { shownTutorialStep } from "../state/tutorial";
import { useTable } from "../table/controller";
import { Banners } from "./Banners";
import { Header } from "./Header";
import { HelpPanel, Tutorial } from "./Help";
import { HistoryPanel } from "./History";
import { RulesNote } from "./HouseRules";
import { MainRunway } from "./MainRunway";
import { MenuPanel } from "./Menu";
import { MovePicker } from "./MovePicker";
import { NewGamePanel } from "./NewGame";
import { PointBoard, SoloCards } from "./PointBoard";
import { Prompt } from "./Prompt";
import { Headline, Results } from "./Results";
import { NamePlate, Opponents } from "./Seats";

/** The panels that replace the play area. */
const FULL_PANELS: Partial<Record<Panel, FunctionComponent>> = {
  help: HelpPanel,
  menu: MenuPanel,
  newGame: NewGamePanel,
  editor: EditorPanel,
};

export function Layout() {
  const { state, view } = useTable();
  const { panel, animation, acceptsMoves } = state;
  const FullPanel = panel && FULL_PANELS[panel];
  const play = showsResults(state) ? "results" : view.analysis ? "analysis" : "play";
  const mode = FullPanel ? "panel" : (panel ?? play);
  // The coach and the history need all the room that the notes have.
  const showsRules = !panel && !state.hintRequests && !view.analysis;
  // Tests and scripts wait for `data-moves`, which is absent while the table takes no move.
  const shownMoves = isBrowsingMoves(state) && state.history ? state.cursor : view.count;
  return (
    <div class={`table-box in-${mode}`}>
      <div
        class={state.hintRequests && !panel ? "table with-hint" : "table"}
        data-game={view.id}
        data-players={view.seats.length}
        data-moves={FullPanel || animation || !acceptsMoves ? undefined : shownMoves}
        data-tutorial={animation || panel ? undefined : shownTutorialStep(state)}
      >
        <Header />
        {FullPanel ? (
          <div class="full-panel" key={panel}>
            <FullPanel />
          </div>
        ) : (
          <PlayArea />
        )}
        <div class="notes">
          <MainNote />
          {showsRules && <RulesNote />}
          <Banners />
        </div>
      </div>
    </div>
  );
}

/** The history, the tutorial, or what the coach has to say. It shares a place with the banners. */
function MainNote() {
  const { state, view } = useTable();
  const position = `${view.id} ${view.revision}`;
  if (state.panel) return state.panel === "history" ? <HistoryPanel /> : null;
  if (view.analysis) return view.frame.over ? null : <AnalysisPanel key={position} />;
  if (state.hintRequests) return <HintPanel key={position} />;
  return view.retry === null ? <Tutorial /> : <RetryFeedback />;
}

function PlayArea() {
  const { state, view } = useTable();
  const seat = mainSeat(state);
  const inReview = state.panel === "review";
  const hasResults = showsResults(state);
  const draggedPattern = state.pointer === "drag" && selectedPattern(state);
  return (
    <>
      {!state.panel && shownFrame(state).over && <Headline />}
      {!inReview && (hasResults ? <Results /> : <MovePicker />)}
      <MainRunway seat={seat} />
      <NamePlate seat={seat} isMain />
      {inReview ? (
        <ReviewPanel />
      ) : (
        <>
          {!hasResults && <PointBoard />}
          <SoloCards />
          {view.seats.length > 1 && <Opponents except={seat} />}
          <Prompt />
        </>
      )}
      {draggedPattern && (
        <div class={`dragged ${state.aimedColumn === null ? "" : "over-runway"}`}>
          <Pattern rows={draggedPattern} />
        </div>
      )}
    </>
  );
}
