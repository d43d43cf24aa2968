// The table's top component, which decides what is shown. layout.css positions the parts.

import { Pattern } from "../board/Runway";
import { HintPanel } from "../coach/Hint";
import { ReviewPanel } from "../coach/Review";
import { EditorPanel } from "../editor/Editor";
import { selectedPattern } from "../state/selection";
import { isBrowsingMoves, mainSeat, shownFrame } from "../state/state";
import { useTable } from "../table/controller";
import { Banners } from "./Banners";
import { Header } from "./Header";
import { HelpPanel } from "./Help";
import { HistoryPanel } from "./History";
import { MainRunway } from "./MainRunway";
import { MenuPanel } from "./Menu";
import { MovePicker } from "./MovePicker";
import { NewGamePanel } from "./NewGame";
import { PointBoard } from "./PointBoard";
import { Prompt } from "./Prompt";
import { Results } from "./Results";
import { NamePlate, Opponents } from "./Seats";

/** The panels that replace the play area. */
const FULL_PANELS = {
  help: HelpPanel,
  menu: MenuPanel,
  newGame: NewGamePanel,
  editor: EditorPanel,
};

export function Layout() {
  const { panel } = useTable().state;
  const FullPanel = FULL_PANELS[panel as keyof typeof FULL_PANELS];
  return (
    <>
      <Header />
      <Banners />
      {FullPanel ? (
        <div class="full-panel">
          <FullPanel />
        </div>
      ) : (
        <PlayArea />
      )}
    </>
  );
}

function PlayArea() {
  const { state, view } = useTable();
  const { panel, animation, acceptsMoves, pointer } = state;
  const seat = mainSeat(state);
  const showsHint = state.hintRequests > 0 && !panel;
  const onePlayer = view.seats.length === 1;
  const ended = shownFrame(state).over;
  const LeftPanel = panel === "history" ? HistoryPanel : ended ? Results : MovePicker;
  const classes = [
    "table",
    `in-${panel ?? "play"}`,
    showsHint ? "with-hint" : onePlayer && "one-player",
    ended && "ended",
  ];
  const draggedPattern = pointer === "drag" && selectedPattern(state);
  // Tests and scripts wait for `data-moves`, which is absent while the table takes no move.
  const shownMoves = isBrowsingMoves(state) && state.history ? state.cursor : view.count;
  return (
    <div
      class={classes.filter(Boolean).join(" ")}
      data-game={view.id}
      data-moves={animation || !acceptsMoves ? undefined : shownMoves}
      data-tutorial={animation || panel ? undefined : state.tutorialStep}
    >
      {panel !== "review" && <LeftPanel />}
      <MainRunway seat={seat} />
      <NamePlate seat={seat} isMain />
      {panel === "review" ? (
        <ReviewPanel />
      ) : (
        <>
          <PointBoard />
          {showsHint && (
            <div class="hint-panel">
              <HintPanel key={`${view.id} ${view.revision}`} />
            </div>
          )}
          {!onePlayer && <Opponents except={seat} />}
          <Prompt />
        </>
      )}
      {draggedPattern && (
        <div class={`dragged ${state.aimedColumn === null ? "" : "over-runway"}`}>
          <Pattern rows={draggedPattern} />
        </div>
      )}
    </div>
  );
}
