// The standings of a challenge, for the projector and for the host's page.

import type { ComponentChildren } from "preact";
import { rulesText } from "../state/sentences";
import type { Say } from "../state/translation";
import { useRoom } from "./controller";
import type { Challenge, TableRow } from "./messages";

/** The projector starts a new column after this many rows. */
const ROWS_PER_COLUMN = 14;

type Props = { challenge: Challenge; actions?(game: TableRow): ComponentChildren };

export function Standings({ challenge, actions }: Props) {
  const room = useRoom();
  const { say, state } = room;
  const { number, running, advanced, solo, rules, standIns, games } = challenge;
  const names = new Map(state.overview?.guests.map(({ id, name }) => [id, name]));
  const people = games.filter(({ seats }) => !seats[0].bot);
  const done = people.filter(({ status }) => status === "finished").length;
  const best = Math.max(1, ...games.map(scoreOf));
  const rankOf = (game: TableRow) =>
    1 + people.filter((other) => scoreOf(other) > scoreOf(game)).length;
  const variant = [
    advanced && say("advancedGame"),
    solo && say("soloLevel", { level: say(solo) }),
    rulesText(say, rules),
  ];
  const columns = Math.min(3, Math.ceil(games.length / ROWS_PER_COLUMN));
  return (
    <div class="stack">
      <h2>{say(running ? "challengeRuns" : "challengeEnded", { n: number })}</h2>
      <small>
        {[say("finishedCount", { n: done, all: people.length }), ...variant]
          .filter(Boolean)
          .join(" · ")}
      </small>
      <ol class="standings" style={`--rows:${Math.ceil(games.length / columns)}`}>
        {games.map((game) => {
          const { guest, bot, score } = game.seats[0];
          return (
            <li key={game.id} class={bot ? "bot" : ""} style={`--share:${(100 * score) / best}%`}>
              <span class="rank">{bot ? <i aria-hidden="true">⚙︎</i> : rankOf(game)}</span>
              <bdi class="who">{bot ? room.botName(bot) : names.get(guest ?? 0)}</bdi>
              <small>{progressText(room.say, game)}</small>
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

export const progressText = (say: Say, { status, turn, turns }: TableRow) =>
  say(`status_${status}`, { n: turn, turns });
