// The page for a projector: how to join, and who is here or how the challenge stands.

import { useState } from "preact/hooks";
import { Button } from "../widget/controls";
import { useRoom } from "./controller";
import { Invitation } from "./Invitation";
import { boardStyle, PageFrame } from "./parts";
import { Standings } from "./Standings";

export function ProjectorPage() {
  const { say, state } = useRoom();
  const latest = state.overview?.challenge;
  const [hiddenNumber, setHiddenNumber] = useState<number>();
  const challenge = latest?.number === hiddenNumber ? null : latest;
  const toggle = latest && (
    <Button action={() => setHiddenNumber(challenge?.number)}>
      {say(challenge ? "showGuests" : "showStandings")}
    </Button>
  );
  const present = state.overview?.guests.filter((guest) => guest.present) ?? [];
  return (
    <PageFrame class="projector" footer={toggle}>
      <div class={challenge ? "halves with-standings" : "halves"}>
        <Invitation />
        {challenge ? (
          <Standings challenge={challenge} />
        ) : (
          <div class="stack">
            <h2>{say("guestsHere", { n: present.length })}</h2>
            <ul class="board" style={boardStyle(present.length)}>
              {present.map(({ id, name }) => (
                <li key={id}>
                  <bdi class="who">{name}</bdi>
                </li>
              ))}
            </ul>
          </div>
        )}
      </div>
    </PageFrame>
  );
}
