// A league's page for a projector. The address says what it shows, so that the browser's Back
// button works: "#3" is the games of bot 3, "#3/17" is game 17, and anything else is the ranking.

import { render } from "preact";
import { createTranslator } from "../state/translation";
import { followHostTheme } from "../widget/theme";
import { unpack } from "./data";
import { BotGames, Ranking } from "./Ranking";
import { Replay } from "./Replay";

const root = document.querySelector("main") as HTMLElement;
const league = await unpack(document.getElementById("data")?.textContent ?? "");
const page = { league, say: createTranslator(league.words, document.documentElement.lang) };

function draw() {
  const [bot, game] = location.hash.match(/\d+/g)?.map(Number) ?? [];
  if (league.games[game]) {
    render(<Replay {...page} key={game} game={league.games[game]} back={`#${bot}`} />, root);
  } else {
    render(league.bots[bot] ? <BotGames {...page} bot={bot} /> : <Ranking {...page} />, root);
  }
}

root.textContent = "";
followHostTheme(root);
addEventListener("hashchange", draw);
draw();
