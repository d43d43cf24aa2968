// The review: the graph, and for the move that the cursor is on, what it cost and why.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Button } from "../page/controls";
import { useTable } from "../panels/context";
import { Slider } from "../panels/History";
import { nameOf } from "../state/sentences";
import { frameOf, movedTo } from "../state/table";
import type { Table } from "../table/table";
import { useAnswers } from "./asking";
import { Graph } from "./Graph";
import { ReviewedMove } from "./ReviewedMove";
import { costliestTurns, decimal, total, turnsOf } from "./turns";

async function* portions(table: Table, player: number) {
  for (;;) {
    const answer = await table.ask("review", { player });
    yield answer;
    if (!answer || answer.moves) return;
  }
}

export function Review() {
  const table = useTable();
  const { say, state, view } = table;
  const person = view.seats.findIndex((seat) => !seat.bot);
  const [player, setPlayer] = useState(state.reviewed ?? Math.max(person, 0));
  const answer = useAnswers(() => portions(table, player), [player, view.id, view.revision]);
  const moves = answer?.moves;
  const turns = turnsOf(moves ?? []);
  const costly = costliestTurns(turns);
  const current = turns.find((turn) => turn.moves.some(({ number }) => number === state.cursor));
  useEffect(() => {
    if (costly[0] && state.cursor === view.count) table.act(movedTo(costly[0].costliest.number));
  }, [moves]);
  const frame = frameOf(state);
  const mover = frame.over ? player : frame.current;
  useLayoutEffect(() => table.update({ reviewed: mover }), [mover]);

  const sum = (n: number) => ({ n: decimal(view.language, n, true) });
  const choose = (seat: number) => {
    setPlayer(seat);
    table.act(movedTo(view.count));
  };
  return (
    <>
      <div class="sheet outlook">
        <div class="row">
          <b class="grow">{say("expected")}</b>
          {moves && [
            <small class="choices">{say("choices", sum(-total(moves, "loss")))}</small>,
            <small class="luck">{say("luck", sum(total(moves, "luck")))}</small>,
          ]}
        </div>
        {turns.length ? (
          <Graph turns={turns} current={current} />
        ) : (
          <div class="graph stack">
            {say(moves ? "nothingToReview" : "reviewing")}
            {!moves && <progress aria-label={say("reviewing")} value={answer?.done || undefined} />}
          </div>
        )}
        <div class="row">
          {view.seats.length > 1 && (
            <select
              aria-label={say("whoseMoves")}
              value={player}
              onChange={(event) => choose(+event.currentTarget.value)}
            >
              {view.seats.map((_, seat) => (
                <option value={seat}>{nameOf(table, seat)}</option>
              ))}
            </select>
          )}
          {costly.map((each) => (
            <Button
              action={() => table.act(movedTo(each.costliest.number))}
              aria-current={each === current}
            >
              {say("turnShort", { turn: each.turn })} <b>{sum(-each.loss).n}</b>
            </Button>
          ))}
          {turns.length > 0 && !costly.length && say("flawless")}
        </div>
      </div>
      <Slider />
      <ReviewedMove key={`${player} ${state.cursor}`} turn={current} />
      <small class="asides">
        {view.solo && say("soloStake")} {answer?.hasty && say("hasty")}
      </small>
    </>
  );
}
