// Which panel lies where. layout.css places them, for a wide table and for a narrow one.

import { Pattern } from "../board/Marbles";
import { Hint } from "../coach/Hint";
import { Review } from "../coach/Review";
import { Editor } from "../editor/Editor";
import { heldOf, shapeOf } from "../state/hand";
import { frameOf, looksBack, middleSeat } from "../state/table";
import { useTable } from "./context";
import { Hand } from "./Hand";
import { Header } from "./Header";
import { Help } from "./Help";
import { History } from "./History";
import { Menu } from "./Menu";
import { NewGame } from "./NewGame";
import { Notes } from "./Notes";
import { Points } from "./Points";
import { Prompt } from "./Prompt";
import { Results } from "./Results";
import { Plate, Rivals } from "./Seats";
import { Stage } from "./Stage";

const PAGES = { help: Help, menu: Menu, newGame: NewGame, editor: Editor };

export function Layout() {
  const { panel } = useTable().state;
  const Page = PAGES[panel as keyof typeof PAGES];
  return (
    <>
      <Header />
      <Notes />
      {Page ? (
        <div class="page">
          <Page />
        </div>
      ) : (
        <Board />
      )}
    </>
  );
}

function Board() {
  const { state, view } = useTable();
  const { panel, beat, seen, pointer } = state;
  const seat = middleSeat(state);
  const hinting = state.hints > 0 && !panel;
  const alone = view.seats.length === 1;
  const ended = frameOf(state).over;
  const Left = panel === "history" ? History : ended ? Results : Hand;
  const looks = [`in-${panel ?? "play"}`, hinting ? "hinting" : alone && "alone", ended && "ended"];
  const carried = pointer === "drag" && shapeOf(view.frame, heldOf(state));
  const moves = looksBack(state) && state.history ? state.cursor : view.count;
  return (
    <div
      class={["table", ...looks].filter(Boolean).join(" ")}
      data-game={view.id}
      data-moves={beat || !seen ? undefined : moves}
      data-lesson={beat || panel ? undefined : state.lesson}
    >
      {panel !== "review" && <Left />}
      <Stage seat={seat} />
      <Plate seat={seat} own />
      {panel === "review" ? (
        <Review />
      ) : (
        <>
          <Points />
          {hinting && (
            <div class="aside">
              <Hint key={`${view.id} ${view.revision}`} />
            </div>
          )}
          {!alone && <Rivals except={seat} />}
          <Prompt />
        </>
      )}
      {carried && (
        <div class={`carried ${state.column === null ? "" : "arrived"}`}>
          <Pattern rows={carried} />
        </div>
      )}
    </div>
  );
}
