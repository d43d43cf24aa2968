// One game, which plays by itself or frame by frame.

import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Marble, Pattern, Runway } from "../board/Runway";
import { COLORS, clamp, letterOf } from "../state/marbles";
import { Button, Icon } from "../widget/controls";
import { type Frame, framesOf, type Game, SEATS } from "./data";
import type { PageProps } from "./Ranking";

const FRAME_MILLISECONDS = 1000;

export function Replay({ league, say, game, back }: PageProps & { game: Game; back: string }) {
  const frames = useMemo(() => framesOf(game), [game]);
  // The step after the last frame shows that frame again, with the result.
  const [step, setStep] = useState(0);
  const [playing, setPlaying] = useState(false);
  const end = frames.length;
  const running = playing && step < end;
  const goTo = (wanted: number) => {
    setPlaying(false);
    setStep(clamp(wanted, 0, end));
  };
  const toggle = () => {
    if (step === end) setStep(0);
    setPlaying(!running);
  };

  useEffect(() => {
    if (!running) return;
    const timer = setTimeout(() => setStep(step + 1), FRAME_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [running, step]);

  useLayoutEffect(() => {
    // A presenter's remote sends PageUp and PageDown.
    const steps: Record<string, number> = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };
    const onKey = (event: KeyboardEvent) => {
      if (event.altKey || event.metaKey) return;
      if (event.key in steps) goTo(step + steps[event.key]);
      else if (event.key === " " && !(event.target instanceof HTMLButtonElement)) toggle();
      else return;
      event.preventDefault();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  const frame = frames[Math.min(step, end - 1)];
  const names = game.bots.map((bot) => league.bots[bot].name);
  const shortNames = names.map((name) => name.replace(/(?<=^.{23}).{2,}/u, "…"));
  const [key, n] = frame.caption;
  const result = () => {
    if (!game.won.includes(true)) return say("bothFailed");
    if (!game.won.includes(false)) return say("draw");
    const winner = game.won.indexOf(true);
    const values = { name: shortNames[winner], other: shortNames[1 - winner] };
    return say(game.forfeit.includes(true) ? "winsByForfeit" : "wins", values);
  };
  return (
    <>
      <header>
        <a class="back" href={back}>
          ‹ {say("games")}
        </a>
        <h1 class="caption" aria-live={running ? "off" : "polite"}>
          {step === end ? result() : say(key, { name: shortNames[frame.player], n })}
        </h1>
      </header>
      <div class="replay">
        {SEATS.map((seat) => {
          const rows = frame[`runway${seat}`].split("/");
          const moves = step < end && seat === frame.player;
          return (
            <section class="seat sheet" aria-current={step < end ? moves : game.won[seat]}>
              <h2>
                <span class="name">{names[seat]}</span>
                <span class="score">{frame.scores[seat]}</span>
              </h2>
              <div class="runway-space" style={`--w:${rows[0].length};--h:${rows.length}`}>
                <Runway rows={rows} rings={moves ? frame.rings : []} label={rows.join("/")} />
              </div>
              <div class="row held">
                <span class="label">{say("tokens")}</span>
                {[...frame[`tokens${seat}`]].map((letter) => (
                  <Marble letter={letter} />
                ))}
                {frame.stars[seat] > 0 && <b>★ {frame.stars[seat]}</b>}
              </div>
            </section>
          );
        })}
        <section class="middle">
          <b>{say("turn", { n: frame.turn, turns: game.turns })}</b>
          <div class="cards">
            {frame.cards.map((card, slot) => (
              <span class="sheet" aria-current={slot === frame.slot}>
                {card && <Pattern rows={card.split("/")} />}
              </span>
            ))}
          </div>
          <PointBoard frame={frame} sizes={game.sizes} />
        </section>
      </div>
      <div class="row tools">
        <Button action={step > 0 && (() => goTo(step - 1))} aria-label={say("previous")}>
          <Icon name="previous" />
        </Button>
        <Button class="primary" action={toggle}>
          {say(running ? "pause" : "play")}
        </Button>
        <Button action={step < end && (() => goTo(step + 1))} aria-label={say("next")}>
          <Icon name="next" />
        </Button>
        <input
          type="range"
          max={end}
          value={step}
          aria-label={say("progress")}
          onInput={(event) => goTo(Number(event.currentTarget.value))}
        />
      </div>
    </>
  );
}

const PointBoard = ({ frame, sizes }: { frame: Frame; sizes: string[] }) => (
  <div class="point-board">
    <span />
    {sizes.map((size) => (
      <b>{size}</b>
    ))}
    {COLORS.map((color, row) => (
      <>
        <Marble letter={letterOf(color)} />
        {sizes.map((_, column) => {
          const [value, tier] = frame[`points${column}`][row];
          return <b style={`background:var(--${tier});color:#fff`}>{value}</b>;
        })}
      </>
    ))}
  </div>
);
