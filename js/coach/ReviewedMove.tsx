// The move that the review points at. A costly one has the better line on a runway beside it.

import { useLayoutEffect, useState } from "preact/hooks";
import { Pattern } from "../board/Marbles";
import { Button, picture } from "../page/controls";
import { useTable } from "../panels/context";
import { Points } from "../panels/Points";
import { promptOf } from "../state/prompts";
import { frameOf } from "../state/table";
import { useAnswers } from "./asking";
import { OtherRunway, Stepper, sceneFor, slideAt } from "./Line";
import { decimal, type Turn } from "./turns";

export function ReviewedMove({ turn }: { turn?: Turn }) {
  const table = useTable();
  const { say, state, view } = table;
  const number = state.cursor;
  const move = turn?.moves.find((each) => each.number === number);
  const before = state.history?.steps[number]?.before;
  const lines = useAnswers(
    async function* () {
      if (move?.costly) yield await table.ask("compare", { number });
    },
    [move?.costly, view.revision, view.language],
  );
  const [index, setIndex] = useState(0);
  const compared = before && lines;
  useLayoutEffect(() => {
    if (compared && !state.shown) table.show(sceneFor(before, slideAt(lines.played.slides, index)));
  });
  const go = (to: number) => {
    setIndex(to);
    table.show(null);
  };

  const figure = (value: number, signed?: boolean) => decimal(view.language, value, signed);
  const frame = frameOf(state);
  const heading =
    turn && move?.costly
      ? say("cost", { turn: turn.turn, n: figure(turn.loss) })
      : say(frame.over ? "finished" : "turnShort", { turn: frame.turn });
  const sides = ["played", "better"] as const;
  return (
    <>
      {compared ? (
        <>
          <OtherRunway frame={before} slide={slideAt(lines.better.slides, index)} />
          {sides.map((side) => (
            <small class={`slide ${side}`} aria-live="polite">
              <b>{say(side)}: </b>
              {slideAt(lines[side].slides, index).text}
            </small>
          ))}
          <Stepper
            index={index}
            length={Math.max(...sides.map((side) => lines[side].slides.length))}
            go={go}
          />
        </>
      ) : (
        <Points />
      )}
      <div class="sheet why">
        <b>{heading}</b>
        <div role="status">
          {move?.costly ? (
            lines &&
            sides.map((side) => (
              <p>
                <b class={side}>{say(side)}: </b>
                {lines[side].text}
              </p>
            ))
          ) : (
            <p>
              {before ? promptOf(table, state)[0] : say("pickTurn")}{" "}
              {move &&
                say("fine", { expected: figure(move.expected), luck: figure(move.luck, true) })}
            </p>
          )}
        </div>
        <div class="row">
          {!frame.over &&
            frame.cards.map((card, slot) => card && <Face slot={slot} rows={card[0]} />)}
          {move?.costly && (
            <Button class="main" action={() => table.command("retry", { number })}>
              {say("retry")}
            </Button>
          )}
        </div>
      </div>
    </>
  );
}

/** A face-up card, with the number by which the reasons know it. */
const Face = ({ slot, rows }: { slot: number; rows: string[] }) => (
  <span class="face" {...picture(useTable().say("card", { n: slot + 1 }))}>
    <small>{slot + 1}</small>
    <Pattern rows={rows} />
  </span>
);
