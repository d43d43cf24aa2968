// The details of the move at the review's cursor. For a costly move, the main runway shows the turn
// as it was played, and a second runway shows the expert's better turn.

import { Pattern } from "../board/Runway";
import { PointBoard } from "../panels/PointBoard";
import { SeatRunway } from "../panels/SeatRunway";
import { promptLines } from "../state/prompt";
import { shownFrame, slideAt, slideScene } from "../state/state";
import { useTable } from "../table/controller";
import { ariaImage, Button } from "../widget/controls";
import { AnalyseButton } from "./Analysis";
import { Reason, ScrollingText } from "./Reason";
import { formatPoints, type ReviewedTurn } from "./reviewTurns";
import { SlideStepper } from "./Slides";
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
  const { slideIndex } = state;
  const canCompare = before && comparison;
  const frame = shownFrame(state);
  const heading =
    turn && move?.costly
      ? say("cost", { turn: turn.turn, n: formatPoints(view.language, turn.loss) })
      : say(frame.over ? "finished" : "turnShort", { turn: frame.turn });
  return (
    <>
      {canCompare ? (
        <>
          <div class="other-runway">
            <SeatRunway
              seat={before.current}
              scene={slideScene(before, slideAt(comparison.better.slides, slideIndex))}
            />
          </div>
          {SIDES.map((side) => (
            <small class={`slide ${side}`} aria-live="polite">
              <b>{say(side)}: </b>
              {slideAt(comparison[side].slides, slideIndex).text}
            </small>
          ))}
          <SlideStepper
            slides={comparison.played.slides}
            length={Math.max(...SIDES.map((side) => comparison[side].slides.length))}
          />
        </>
      ) : (
        <PointBoard />
      )}
      <div class="sheet review-move">
        <b>{heading}</b>
        <ScrollingText>
          {move?.costly ? (
            comparison &&
            SIDES.map((side) => (
              <p>
                <b class={side}>{say(side)}: </b>
                <Reason {...comparison[side]} />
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
        </ScrollingText>
        <div class="row">
          {!frame.over &&
            frame.cards.map((card, slot) => card && <SmallCard slot={slot} rows={card[0]} />)}
          <div class="inline-row">
            <AnalyseButton number={number} />
            {move?.costly && (
              <Button class="primary" action={() => table.command("retry", { number })}>
                {say("retry")}
              </Button>
            )}
          </div>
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

/** The coach's comment when the player tries a move from the review again. */
export function RetryFeedback() {
  const table = useTable();
  const { retry, count, id, revision, language } = table.view;
  const text = useLatestAnswer(
    async function* () {
      if (retry !== null && count > retry) yield await table.request("retry_comment");
    },
    [id, revision, language],
  );
  return (
    <p class="note feedback" role="status">
      {text}
    </p>
  );
}
