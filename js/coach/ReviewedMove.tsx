// The details of the move at the review's cursor. For a costly move, the main runway shows the turn
// as it was played, and a second runway shows the expert's better turn.

import { useLayoutEffect, useState } from "preact/hooks";
import { Pattern } from "../board/Runway";
import { PointBoard } from "../panels/PointBoard";
import { promptLines } from "../state/prompt";
import { shownFrame } from "../state/state";
import { useTable } from "../table/controller";
import { ariaImage, Button } from "../widget/controls";
import { formatPoints, type ReviewedTurn } from "./reviewTurns";
import { SlideRunway, SlideStepper, slideAt, slideScene } from "./Slides";
import { useLatestAnswer } from "./useLatestAnswer";

const SIDES = ["played", "better"] as const;

export function ReviewedMove({ turn }: { turn?: ReviewedTurn }) {
  const table = useTable();
  const { say, state, view } = table;
  const number = state.cursor;
  const move = turn?.moves.find((each) => each.number === number);
  const before = state.history?.steps[number]?.before;
  const comparison = useLatestAnswer(
    async function* () {
      if (move?.costly) yield await table.request("compare", { number });
    },
    [move?.costly, view.revision, view.language],
  );
  const [slideIndex, setSlideIndex] = useState(0);
  const canCompare = before && comparison;
  // Whenever `reviewScene` has been cleared, put the current slide on the main runway.
  useLayoutEffect(() => {
    if (!canCompare || state.reviewScene) return;
    const slide = slideAt(comparison.played.slides, slideIndex);
    table.applyInput({ reviewScene: slideScene(before, slide) });
  });
  const showSlide = (index: number) => {
    setSlideIndex(index);
    table.applyInput({ reviewScene: null });
  };

  const frame = shownFrame(state);
  const heading =
    turn && move?.costly
      ? say("cost", { turn: turn.turn, n: formatPoints(view.language, turn.loss) })
      : say(frame.over ? "finished" : "turnShort", { turn: frame.turn });
  return (
    <>
      {canCompare ? (
        <>
          <SlideRunway frame={before} slide={slideAt(comparison.better.slides, slideIndex)} />
          {SIDES.map((side) => (
            <small class={`slide ${side}`} aria-live="polite">
              <b>{say(side)}: </b>
              {slideAt(comparison[side].slides, slideIndex).text}
            </small>
          ))}
          <SlideStepper
            index={slideIndex}
            length={Math.max(...SIDES.map((side) => comparison[side].slides.length))}
            onChange={showSlide}
          />
        </>
      ) : (
        <PointBoard />
      )}
      <div class="sheet review-move">
        <b>{heading}</b>
        <div role="status">
          {move?.costly ? (
            comparison &&
            SIDES.map((side) => (
              <p>
                <b class={side}>{say(side)}: </b>
                {comparison[side].text}
              </p>
            ))
          ) : (
            <p>
              {before ? promptLines(table, state)[0] : say("pickTurn")}{" "}
              {move &&
                say("fine", {
                  expected: formatPoints(view.language, move.expected),
                  luck: formatPoints(view.language, move.luck, { signed: true }),
                })}
            </p>
          )}
        </div>
        <div class="row">
          {!frame.over &&
            frame.cards.map((card, slot) => card && <SmallCard slot={slot} rows={card[0]} />)}
          {move?.costly && (
            <Button class="primary" action={() => table.command("retry", { number })}>
              {say("retry")}
            </Button>
          )}
        </div>
      </div>
    </>
  );
}

/** A face-up card with its number, which the coach's explanations refer to. */
const SmallCard = ({ slot, rows }: { slot: number; rows: string[] }) => (
  <span class="small-card" {...ariaImage(useTable().say("card", { n: slot + 1 }))}>
    <small>{slot + 1}</small>
    <Pattern rows={rows} />
  </span>
);
