// The ranking, and the games of one bot.

import type { ComponentChildren } from "preact";
import type { Say } from "../state/translation";
import type { League } from "./data";

export type PageProps = { league: League; say: Say };

const MAX_IN_ONE_COLUMN = 10;

/** A list that fills the screen in one or two columns. Its letters shrink if it is long. */
function Columns({ children }: { children: ComponentChildren[] }) {
  const columns = children.length > MAX_IN_ONE_COLUMN ? 2 : 1;
  const rows = Math.ceil(children.length / columns);
  return (
    <div class="list-space">
      <ol class="list" style={`--columns:${columns};--rows:${rows || 1}`}>
        {children.map((child) => (
          <li>{child}</li>
        ))}
      </ol>
    </div>
  );
}

export function Ranking({ league, say }: PageProps) {
  const ranks = league.bots.flatMap((bot) => bot.rank ?? []);
  const lowest = Math.min(...ranks.map((rank) => rank.low));
  const span = Math.max(...ranks.map((rank) => rank.high)) - lowest || 1;
  const percent = (rating: number) => `${(100 * (rating - lowest)) / span}%`;
  const others = league.bots.slice(ranks.length);
  // All rows have the same columns, so that their bars share one scale.
  const longest = Math.max(...ranks.map((_, bot) => league.bots[bot].name.length));
  const widths = `--place-width:${`${ranks.length}`.length + 0.5}ch;--name-width:${longest * 1.1 + 2}ch`;
  return (
    <>
      <header>
        <h1>{say("title")}</h1>
        <p>{league.summary}</p>
      </header>
      <Columns>
        {ranks.map(({ place, rating, low, high }, bot) => (
          <a class="standing" href={`#${bot}`} style={widths}>
            <span class="number">{place}</span>
            <b class="name">{league.bots[bot].name}</b>
            <span
              class="interval"
              style={`--low:${percent(low)};--at:${percent(rating)};--high:${percent(high)}`}
              title={`${Math.round(low)} – ${Math.round(high)}`}
            />
            <span class="number">{rating}</span>
          </a>
        ))}
      </Columns>
      <footer>
        {others.length > 0 && (
          <p class="others">
            {say("notRanked")}
            {others.map((bot, index) => (
              <a href={`#${ranks.length + index}`}>{bot.name}</a>
            ))}
          </p>
        )}
        {ranks.length > 1 && <p>{say("luck")}</p>}
      </footer>
    </>
  );
}

export function BotGames({ league, say, bot }: PageProps & { bot: number }) {
  const { name, rank, remarks, faults } = league.bots[bot];
  const linksByOpponent = league.bots.map((): ComponentChildren[] => []);
  for (const [index, { bots, scores, won, forfeit }] of league.games.entries()) {
    const seat = bots.indexOf(bot);
    if (seat < 0) continue;
    const result = won[seat] ? (won[1 - seat] ? "drawn" : "won") : "lost";
    linksByOpponent[bots[1 - seat]].push(
      <a class={`result ${result}`} href={`#${bot}/${index}`}>
        {forfeit.includes(true) ? say("stopped") : `${scores[seat]}:${scores[1 - seat]}`}
      </a>,
    );
  }
  const opponents = [...league.bots.keys()].filter((other) => linksByOpponent[other].length);
  return (
    <>
      <header>
        <a class="back" href="#ranking">
          ‹ {say("ranking")}
        </a>
        <h1 class="name">{name}</h1>
      </header>
      <p>{rank ? remarks.join(" ") : say(faults.length ? "couldNotPlay" : "noGame")}</p>
      {faults.length > 0 && (
        <details>
          <summary>{say("faults")}</summary>
          {faults.map((fault) => (
            <p>{fault}</p>
          ))}
        </details>
      )}
      <Columns>
        {opponents.map((other) => (
          <div class="opponent">
            <span class="name">{league.bots[other].name}</span>
            <span class="results">{linksByOpponent[other]}</span>
          </div>
        ))}
      </Columns>
      {opponents.length > 0 && (
        <footer>
          {say("pickGame")} {league.whichGames}
        </footer>
      )}
    </>
  );
}
