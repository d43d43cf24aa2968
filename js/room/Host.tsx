// The host's page: the invitation, the guests, the tables, and the challenge.

import { useState } from "preact/hooks";
import { Button, Checkbox } from "../widget/controls";
import { useRoom } from "./controller";
import { Invitation } from "./Invitation";
import type { Challenge, GuestRow, Overview, TableRow } from "./messages";
import { NewGames } from "./NewGames";
import { BotSelect, PageFrame, TableFrame } from "./parts";
import { progressText, Standings } from "./Standings";

export function HostPage() {
  const room = useRoom();
  const { say, state } = room;
  const { overview, watched, projectorKey } = state;
  const back = () => room.watch(null);
  const isWatching = room.hasView(watched);
  const [bot, setBot] = useState("greedy");
  if (isWatching) {
    const game = [...(overview?.tables ?? []), ...(overview?.challenge?.games ?? [])].find(
      ({ id }) => id === watched,
    );
    return (
      <TableFrame key={watched} onLeave={back}>
        <span>
          {say("table", { n: watched })}
          {game?.status === "stopped" && `: ${progressText(say, game)}`}
        </span>
        <Button action={back}>{say("backToRoom")}</Button>
      </TableFrame>
    );
  }
  if (!overview) return <PageFrame class="host" />;
  return (
    <PageFrame class="host">
      <div class="halves">
        <div class="stack">
          <section class="sheet stack">
            <Invitation />
            <a href={`projector.html#${projectorKey}`} target="_blank" rel="noreferrer">
              {say("openProjector")}
            </a>
            <Checkbox
              label={say("lock")}
              value={overview.locked}
              onChange={(locked) => room.request("lock", { locked })}
            />
          </section>
          <section class="sheet stack">
            <h2>
              {say("guestsHere", { n: overview.guests.filter((each) => each.present).length })}
            </h2>
            <ul class="guests">
              {overview.guests.toSorted(byName).map((guest) => (
                <GuestLine key={guest.id} guest={guest} bot={bot} />
              ))}
            </ul>
          </section>
        </div>
        <div class="stack">
          {!overview.challenge?.running && <NewGames overview={overview} bot={bot} />}
          {overview.challenge?.running && <ChallengeSection challenge={overview.challenge} />}
          <section class="sheet">
            <BotSelect label={say("spareBot")} value={bot} onChange={setBot} />
          </section>
          {overview.tables.length > 0 && <Tables overview={overview} bot={bot} />}
          {overview.challenge?.running === false && (
            <ChallengeSection challenge={overview.challenge} />
          )}
        </div>
      </div>
    </PageFrame>
  );
}

const byName = (a: GuestRow, b: GuestRow) => a.name.localeCompare(b.name);

function GuestLine({ guest, bot }: { guest: GuestRow; bot: string }) {
  const room = useRoom();
  const { say } = room;
  const { id, name, present, released, left } = guest;
  const ask = (key: string, request: () => unknown) => () =>
    confirm(say(key, { name })) && request();
  return (
    <li class="row">
      <bdi class="grow">{name}</bdi>
      {!present && <small>{say(released ? "mayRejoin" : left ? "hasLeft" : "away")}</small>}
      {!released && (
        <Button
          class="quiet"
          action={ask("confirmRelease", () => room.request("release", { guest: id }))}
        >
          {say("newDevice")}
        </Button>
      )}
      <Button
        class="quiet"
        action={ask("confirmRemove", () => room.request("remove", { guest: id, bot }))}
      >
        {say("remove")}
      </Button>
    </li>
  );
}

function WatchButton({ game }: { game: TableRow }) {
  const room = useRoom();
  return <Button action={() => room.watch(game.id)}>{room.say("watchTable")}</Button>;
}

function ChallengeSection({ challenge }: { challenge: Challenge }) {
  const room = useRoom();
  const { say } = room;
  const n = challenge.games.filter(
    ({ status, seats }) => status === "running" && !seats[0].bot,
  ).length;
  const end = () => (!n || confirm(say("confirmEnd", { n }))) && room.request("end_challenge");
  return (
    <section class="sheet stack">
      <Standings challenge={challenge} actions={(game) => <WatchButton game={game} />}>
        {challenge.running && <Button action={end}>{say("endChallenge")}</Button>}
      </Standings>
    </section>
  );
}

function Tables({ overview, bot }: { overview: Overview; bot: string }) {
  const { say } = useRoom();
  const guests = new Map(overview.guests.map((guest) => [guest.id, guest]));
  return (
    <section class="sheet stack">
      <h2>{say("tables")}</h2>
      <ul class="tables">
        {overview.tables.map((table) => (
          <TableCard key={table.id} table={table} guests={guests} bot={bot} />
        ))}
      </ul>
    </section>
  );
}

type CardProps = { table: TableRow; guests: Map<number, GuestRow>; bot: string };

function TableCard({ table, guests, bot: spareBot }: CardProps) {
  const room = useRoom();
  const { say } = room;
  const { id, status, seats, current } = table;
  const running = status === "running";
  const stop = () => confirm(say("confirmStop", { n: id })) && room.request("stop_table", { id });
  return (
    <li class="sheet stack">
      <div class="row">
        <b class="grow">{say("table", { n: id })}</b>
        <small>{progressText(say, table)}</small>
      </div>
      {seats.map(({ guest: guestId, bot, score }, seat) => {
        const guest = guests.get(guestId ?? 0);
        const name = guest?.name ?? say("removedGuest");
        const botName = bot && room.botName(bot);
        const who = botName && guest ? say("botFor", { bot: botName, name }) : (botName ?? name);
        return (
          <div class={running && seat === current ? "row seat to-move" : "row seat"}>
            <bdi class="grow">{who}</bdi>
            {running && guest && !guest.present && <small>{say("away")}</small>}
            {running && guest && !bot && (
              <Button
                class={guest.present ? "quiet" : ""}
                action={() => room.request("seat_bot", { guest: guest.id, bot: spareBot })}
              >
                {say("seatBot")}
              </Button>
            )}
            <b>{score}</b>
          </div>
        );
      })}
      <div class="row">
        <WatchButton game={table} />
        {running && (
          <Button class="quiet" action={stop}>
            {say("stopGame")}
          </Button>
        )}
      </div>
    </li>
  );
}
