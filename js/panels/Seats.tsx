// Each player's name, tokens and score, and the runways of those who are not in the middle.

import { Marble } from "../board/Marbles";
import { Button, picture } from "../page/controls";
import { COLORS, letterOf, range } from "../state/marbles";
import { colorName, nameOf } from "../state/sentences";
import { frameOf, playable } from "../state/table";
import { carry } from "../table/carrying";
import { useTable } from "./context";
import { Field } from "./Field";

export function Rivals({ except }: { except: number }) {
  const { state, view } = useTable();
  const { over, current } = frameOf(state);
  const others = range(view.seats.length).filter((seat) => seat !== except);
  return (
    <div class="rivals" data-count={others.length}>
      {others.map((seat) => (
        <div key={seat} class={!over && seat === current ? "rival moving" : "rival"}>
          <div class="theirs">
            <Field seat={seat} />
          </div>
          <Plate seat={seat} />
        </div>
      ))}
    </div>
  );
}

/** The tokens on the `own` plate can be picked up. */
export function Plate({ seat, own }: { seat: number; own?: boolean }) {
  const table = useTable();
  const { say, state, view } = table;
  const frame = frameOf(state);
  const { tokens, stars, parts, score } = frame.seats[seat];
  const name = nameOf(table, seat);
  const moves = !frame.over && seat === frame.current && view.seats.length > 1;
  const live = playable(state) && !view.frame.wanted && seat === view.frame.current;
  const held = COLORS.filter((color) => tokens.includes(color)).map((color) => {
    const n = tokens.filter((each) => each === color).length;
    const label = say("token", { n, color: colorName(table, color) });
    const face = [<Marble letter={letterOf(color)} />, n > 1 && <b>{n}</b>];
    const toggle = () => table.act(({ token }) => ({ token: token === color ? null : color }));
    return own ? (
      <Button
        key={color}
        class="token"
        action={live && toggle}
        onPointerDown={(event) => live && carry(table, event, () => ({ token: color }))}
        aria-pressed={state.token === color}
        aria-label={label}
        title={label}
      >
        {face}
      </Button>
    ) : (
      <span key={color} class="chip" {...picture(label)}>
        {face}
      </span>
    );
  });
  if (view.puzzle && !held.length) return null;
  return (
    <div class={own ? "plate own" : "plate"} data-seat={seat} aria-current={moves}>
      <div class="who">
        <b class="name" title={name}>
          {view.puzzle ? say("tokens") : name}
        </b>
        {!view.puzzle && parts[1] > 0 && (
          <small class="extra">{say("forMarbles", { n: parts[1] })}</small>
        )}
      </div>
      <div class="tokens">
        {view.advanced && (
          <span class="stars" {...picture(say("stars", { n: stars }))}>
            ★{stars}
          </span>
        )}
        {held}
      </div>
      {!view.puzzle && <b class="score">{score}</b>}
    </div>
  );
}
