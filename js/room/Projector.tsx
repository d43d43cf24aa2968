// The page for a projector: how to join, and who is here or how the challenge stands.

import { useRoom } from "./controller";
import { Invitation } from "./Invitation";
import { PageFrame } from "./parts";
import { Standings } from "./Standings";

export function ProjectorPage() {
  const { say, state } = useRoom();
  const challenge = state.overview?.challenge;
  const present = state.overview?.guests.filter((guest) => guest.present) ?? [];
  return (
    <PageFrame class="projector">
      <div class={challenge ? "halves with-standings" : "halves"}>
        <Invitation />
        {challenge ? (
          <Standings challenge={challenge} />
        ) : (
          <div class="stack">
            <h2>{say("guestsHere", { n: present.length })}</h2>
            <div class="row">
              {present.map(({ id, name }) => (
                <bdi key={id} class="sheet">
                  {name}
                </bdi>
              ))}
            </div>
          </div>
        )}
      </div>
    </PageFrame>
  );
}
