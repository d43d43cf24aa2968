// The standings of a challenge, for the projector and for the host's page.

import type { ComponentChildren } from "preact";
import { rulesText } from "../state/sentences";
import type { Say } from "../state/translation";
import { useRoom } from "./controller";
import type { Challenge, TableRow } from "./messages";
import { boardStyle } from "./parts";

type Props = {
  challenge: Challenge;
  /** The host's buttons for the whole challenge, and for one game. */
  children?: ComponentChildren;
  actions?(game: TableRow): ComponentChildren;
};

export function Standings({ challenge, children, actions }: Props) {
  const room = useRoom();
  const { say, state } = room;
  const { number, running, advanced, solo, rules, standIns, games } = challenge;
  const names = new Map(state.overview?.guests.map(({ id, name }) => [id, name]));
  const people = games.filter(({ seats }) => !seats[0].bot);
  const done = people.filter(({ status }) => status === "finished").length;
  const best = Math.max(1, ...games.map(scoreOf));
  const ranked = people.filter(({ status }) => status !== "stopped");
  const rankOf = (game: TableRow) =>
    ranked.includes(game) && 1 + ranked.filter((other) => scoreOf(other) > scoreOf(game)).length;
  const variant = [
    advanced && say("advancedGame"),
    solo && say("soloLevel", { level: say(solo) }),
    rulesText(say, rules),
  ];
  return (
    <div class="stack">
      <div class="row">
        <h2 class="grow">{say(running ? "challengeRuns" : "challengeEnded", { n: number })}</h2>
        {children}
      </div>
      <small>
        {[say("finishedCount", { n: done, all: people.length }), ...variant]
          .filter(Boolean)
          .join(" · ")}
      </small>
      <ol class="board standings" style={boardStyle(games.length)}>
        {games.map((game) => {
          const { guest, bot, score } = game.seats[0];
          return (
            <li key={game.id} class={bot ? "bot" : ""} style={`--share:${(100 * score) / best}%`}>
              <span class="rank">{bot ? <i aria-hidden="true">⚙︎</i> : rankOf(game)}</span>
              <bdi class="who">{bot ? room.botName(bot) : names.get(guest ?? 0)}</bdi>
              <small role="img" aria-label={progressText(say, game)}>
                {game.status === "stopped" ? say("stopped") : progressSign(game)}
              </small>
              <b>{score}</b>
              {actions?.(game)}
            </li>
          );
        })}
      </ol>
      {standIns.length > 0 && (
        <small>
          {say("standIns", {
            n: standIns.length,
            names: standIns.map((label) => room.botName(label)).join(", "),
          })}
        </small>
      )}
    </div>
  );
}

const scoreOf = ({ seats }: TableRow) => seats[0].score;

/** Like `progressText`, but short enough to leave room for the name. */
const progressSign = ({ status, turn, turns }: TableRow) =>
  status === "finished" ? "✓" : `${turn}/${turns}`;

export const progressText = (say: Say, { status, turn, turns }: TableRow) =>
  say(`status_${status}`, { n: turn, turns });
