// Each player's name plate, and the small runways of the players who are not in the main seat.

import { Marble } from "../board/Runway";
import { COLORS, letterOf, range } from "../state/marbles";
import { playerName, tokenText } from "../state/sentences";
import { canPlay, shownFrame } from "../state/state";
import { useTable } from "../table/controller";
import { dragSelection } from "../table/drag";
import { ariaImage, Button } from "../widget/controls";
import { SeatRunway } from "./SeatRunway";

export function Opponents({ except }: { except: number }) {
  const seats = range(useTable().view.seats.length).filter((seat) => seat !== except);
  return (
    <div class="opponents">
      {seats.map((seat) => (
        <div key={seat} class="opponent">
          <div class="opponent-runway">
            <SeatRunway seat={seat} />
          </div>
          <NamePlate seat={seat} />
        </div>
      ))}
    </div>
  );
}

/** A player's name, stars, tokens and score. On the main seat's plate, the tokens are buttons. */
export function NamePlate({ seat, isMain }: { seat: number; isMain?: boolean }) {
  const table = useTable();
  const { say, state, view } = table;
  const frame = shownFrame(state);
  const { tokens, stars, parts, score } = frame.seats[seat];
  const [, leftoverPoints] = parts;
  const name = playerName(table, seat);
  const highlighted = !frame.over && seat === frame.current && view.seats.length > 1;
  const canRedeem = canPlay(state) && !view.frame.wanted && seat === view.frame.current;
  const tokenPiles = COLORS.filter((color) => tokens.includes(color)).map((color) => {
    const n = tokens.filter((each) => each === color).length;
    const label = tokenText(say, n, color);
    const content = [<Marble letter={letterOf(color)} />, n > 1 && <b>{n}</b>];
    const toggle = () =>
      table.applyInput(({ selectedToken }) => ({
        selectedToken: selectedToken === color ? null : color,
      }));
    const select = () => ({ selectedToken: color });
    return isMain ? (
      <Button
        key={color}
        class="token"
        action={canRedeem && toggle}
        onPointerDown={(event) => canRedeem && dragSelection(table, event, select)}
        aria-pressed={state.selectedToken === color}
        aria-label={label}
        title={label}
      >
        {content}
      </Button>
    ) : (
      <span key={color} class="small-token" {...ariaImage(label)}>
        {content}
      </span>
    );
  });
  const hasRoom = tokenPiles.length + Number(view.advanced) < 3;
  if (view.puzzle && !tokenPiles.length) return null;
  return (
    <div class={isMain ? "plate main-plate" : "plate"} data-seat={seat} aria-current={highlighted}>
      <div class="plate-text">
        <b class="name" title={name}>
          {view.puzzle ? say("tokens") : name}
        </b>
        {!view.puzzle && leftoverPoints > 0 && hasRoom && (
          <small class="leftover-points">{say("forMarbles", { n: leftoverPoints })}</small>
        )}
      </div>
      <div class="tokens">
        {view.advanced && (
          <span class="stars" {...ariaImage(say("stars", { n: stars }))}>
            ★{stars}
          </span>
        )}
        {tokenPiles}
      </div>
      {!view.puzzle && <b class="score">{score}</b>}
    </div>
  );
}
