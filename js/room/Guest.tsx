// A guest's page: the form for a name, the lobby, and the guest's table.

import { useEffect, useRef, useState } from "preact/hooks";
import { Button, FormField, submitHandler } from "../widget/controls";
import { useRoom } from "./controller";
import type { GuestStatus, Place } from "./messages";
import { BotSelect, PageFrame, TableFrame } from "./parts";

export function GuestPage() {
  const room = useRoom();
  const { guest } = room.state;
  const [leftTable, setLeftTable] = useState<number>();
  const hadName = useRef(false);
  if (!guest) return <PageFrame class="guest" />;
  const { name, place } = guest;
  hadName.current ||= !!name;
  const showsResults = place?.status === "finished" && place.table !== leftTable && !guest.waiting;
  if (place && (place.status === "running" || showsResults) && room.hasView(place.table)) {
    return (
      <TableFrame key={place.table} onLeave={() => setLeftTable(place.table)}>
        <TableLine place={place} />
      </TableFrame>
    );
  }
  return (
    <PageFrame class="guest">
      {name ? (
        <Lobby guest={guest} showLastGame={() => setLeftTable(undefined)} />
      ) : (
        <JoinForm hadName={hadName.current} />
      )}
    </PageFrame>
  );
}

function JoinForm({ hadName }: { hadName: boolean }) {
  const room = useRoom();
  const { say } = room;
  // The name is read from the field, because Enter can come before the page has rendered again.
  const field = useRef<HTMLInputElement>(null);
  const join = () => room.request("join", { name: field.current?.value ?? "" });
  return (
    <form class="sheet stack" onSubmit={submitHandler(join)}>
      {hadName && <p role="status">{say("notInRoom")}</p>}
      <FormField label={say("yourName")}>
        <input required dir="auto" autocomplete="off" enterkeyhint="go" ref={field} />
      </FormField>
      <button type="submit" class="primary">
        {say("join")}
      </button>
      <small>{say("whatIsKept")}</small>
    </form>
  );
}

function Lobby({ guest, showLastGame }: { guest: GuestStatus; showLastGame(): void }) {
  const room = useRoom();
  const { say } = room;
  const { name, place, waiting, challengeRunning } = guest;
  return (
    <div class="sheet stack">
      <h2>{say("hello", { name })}</h2>
      {place?.status === "stopped" && <p>{say("wasStopped")}</p>}
      {challengeRunning ? <p>{say("waitForChallenge")}</p> : <WaysToPlay guest={guest} />}
      {place?.status === "finished" && !waiting && (
        <Button action={showLastGame}>{say("lastGame")}</Button>
      )}
      {!challengeRunning && (
        <Button
          class="quiet"
          action={() => confirm(say("confirmLeave", { name })) && room.request("leave")}
        >
          {say("leave", { name })}
        </Button>
      )}
    </div>
  );
}

function WaysToPlay({ guest: { waiting, otherWaiting } }: { guest: GuestStatus }) {
  const room = useRoom();
  const { say } = room;
  const [bot, setBot] = useState("greedy");
  return (
    <>
      <p role="status">{say(waiting ? "waitingForGuest" : "hostMaySeat")}</p>
      {waiting ? (
        <Button action={() => room.request("stop_waiting")}>{say("stopWaiting")}</Button>
      ) : (
        <Button class="primary" action={() => room.request("find_opponent")}>
          {otherWaiting ? say("playWith", { name: otherWaiting }) : say("playGuest")}
        </Button>
      )}
      <div class="row choice">
        <BotSelect label={say("whichBot")} value={bot} onChange={setBot} />
        <Button action={() => room.request("practise", { bot })}>{say("playBot")}</Button>
      </div>
    </>
  );
}

/** The line under the table. */
function TableLine({ place: { table, kind, status, bot, away } }: { place: Place }) {
  const room = useRoom();
  const { say } = room;
  const running = status === "running";
  const quit = () => confirm(say("confirmQuit")) && room.request("quit_practice");
  const botPlays = running && !!bot;
  useEffect(() => {
    if (botPlays && document.fullscreenElement) document.exitFullscreen(); // it hides this line
  }, [botPlays]);
  if (botPlays) {
    return (
      <>
        <b class="urgent">{say("botPlaysForYou")}</b>
        <Button action={() => room.request("take_seat_back")}>{say("takeSeatBack")}</Button>
      </>
    );
  }
  return (
    <>
      <span>{kind === "challenge" ? say("sameDeal") : say("table", { n: table })}</span>
      {away.length > 0 && <b>{say("othersAway", { names: away.join(", ") })}</b>}
      {running && kind === "practice" && <Button action={quit}>{say("stopGame")}</Button>}
    </>
  );
}
