// The review panel: a graph of one player's game, and the details of the move at the cursor.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { MoveSlider } from "../panels/History";
import { playerName } from "../state/sentences";
import { setCursor, shownFrame } from "../state/state";
import { type TableController, useTable } from "../table/controller";
import { Button } from "../widget/controls";
import { ReviewedMove } from "./ReviewedMove";
import { costliestTurns, formatPoints, groupByTurn, total } from "./reviewTurns";
import { ScoreGraph } from "./ScoreGraph";
import { useLatestAnswer } from "./useLatestAnswer";

/** Python reviews a few moves for each request. Yields its progress until the review is complete. */
async function* fetchReview(table: TableController, player: number) {
  while (true) {
    const review = await table.request("review", { player });
    yield review;
    if (!review || review.moves) return;
  }
}

export function ReviewPanel() {
  const table = useTable();
  const { say, state, view } = table;
  const firstPerson = view.seats.findIndex((seat) => !seat.bot);
  const [player, setPlayer] = useState(state.reviewedSeat ?? Math.max(firstPerson, 0));
  const review = useLatestAnswer(
    () => fetchReview(table, player),
    [player, view.id, view.revision],
  );
  const moves = review?.moves;
  const turns = groupByTurn(moves ?? []);
  const costly = costliestTurns(turns);
  const selected = turns.find((turn) => turn.moves.some(({ number }) => number === state.cursor));
  const goTo = (number: number) => table.applyInput(setCursor(number));
  // When the review is complete, select the costliest move unless the player has selected one.
  useEffect(() => {
    if (costly[0] && state.cursor === view.count) goTo(costly[0].costliest.number);
  }, [moves]);
  const frame = shownFrame(state);
  const reviewedSeat = frame.over ? player : frame.current;
  useLayoutEffect(() => table.update({ reviewedSeat }), [reviewedSeat]);

  const signed = (points: number) => formatPoints(view.language, points, { signed: true });
  const selectPlayer = (seat: number) => {
    setPlayer(seat);
    goTo(view.count);
  };
  return (
    <>
      <div class="sheet review-summary">
        <div class="row">
          <b class="grow">{say("expected")}</b>
          {moves && [
            <small class="choices">{say("choices", { n: signed(-total(moves, "loss")) })}</small>,
            <small class="luck">{say("luck", { n: signed(total(moves, "luck")) })}</small>,
          ]}
        </div>
        {turns.length ? (
          <ScoreGraph turns={turns} selected={selected} />
        ) : (
          <div class="graph stack">
            {say(moves ? "nothingToReview" : "reviewing")}
            {!moves && <progress aria-label={say("reviewing")} value={review?.done || undefined} />}
          </div>
        )}
        <div class="row">
          {view.seats.length > 1 && (
            <select
              aria-label={say("whoseMoves")}
              value={player}
              onChange={(event) => selectPlayer(+event.currentTarget.value)}
            >
              {view.seats.map((_, seat) => (
                <option value={seat}>{playerName(table, seat)}</option>
              ))}
            </select>
          )}
          {costly.map((turn) => (
            <Button action={() => goTo(turn.costliest.number)} aria-current={turn === selected}>
              {say("turnShort", { turn: turn.turn })} <b>{signed(-turn.loss)}</b>
            </Button>
          ))}
          {turns.length > 0 && !costly.length && say("flawless")}
        </div>
        <small>
          {view.solo && say("soloStake")} {review?.shortened && say("shortened")}{" "}
          {review?.standIn && say("roughReview")}
        </small>
      </div>
      <MoveSlider />
      <ReviewedMove key={`${player} ${state.cursor}`} turn={selected} />
    </>
  );
}
