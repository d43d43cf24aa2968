// Shows each new move in motion, and keeps a person from moving before they have seen the result.

import { playEvent, playSound } from "../board/effects";
import { Sound } from "../board/sound";
import { beatsOf } from "../state/beats";
import { botsAlone, type Change, middleSeat, type State, tipping } from "../state/table";
import { lessonAfter } from "../state/tour";
import type { Step, View } from "../state/view";
import type { Table } from "./table";

/** How long a position that comes as a surprise takes no move, in milliseconds. */
const GLANCE = 350;

export class Playback {
  readonly sound = new Sound();
  /** How many of the game's moves have been shown, or are being shown. */
  #count: number;
  /** Rises when the motion is stopped, which tells the stopped run to end. */
  #run = 0;
  #glance?: ReturnType<typeof setTimeout>;
  #pacing = false;
  #closed = false;

  constructor(private table: Table) {
    this.#count = table.view.count;
    table.subscribe(() => this.#paceBots());
    this.#paceBots();
  }

  /** A view holds only the last round's moves, so no backlog can grow. */
  follow(view: View, receive: Change): void {
    const { table } = this;
    const before = table.state;
    if (view.revision === before.view.revision) {
      table.update(receive);
      return;
    }
    const goesOn = view.epoch === before.view.epoch;
    const moving = goesOn && table.motion.wanted && !before.panel;
    if (moving && before.beat && before.beat.option.number >= view.steps[0]?.number) {
      table.update(receive); // the running motion goes on to the new moves
      return;
    }
    this.#stop();
    const fresh = goesOn ? view.steps.filter(({ number }) => number >= this.#count) : [];
    if (moving && fresh.length) {
      // The new position must not be drawn before the moves that lead to it.
      const beat = { frame: fresh[0].before, option: fresh[0] };
      table.update((state) => ({ ...receive(state), beat }));
      this.#showAll(fresh[0]);
    } else {
      this.#soundAtOnce(fresh[0]);
      this.#settle(before, false, receive);
    }
  }

  skip(): void {
    if (!this.table.state.beat) return;
    this.#stop();
    this.#settle(this.table.state, true);
  }

  /** A press that began during the motion makes no move, however long it is held. */
  skipUntilReleased(): void {
    this.skip();
    clearTimeout(this.#glance);
    const listening = new AbortController();
    const release = () => {
      listening.abort();
      this.#allowSoon();
    };
    for (const name of ["pointerup", "pointercancel"]) {
      addEventListener(name, release, { capture: true, signal: listening.signal });
    }
  }

  close(): void {
    this.#closed = true;
    this.#stop();
    clearTimeout(this.#glance);
    this.sound.close();
  }

  #stop(): void {
    this.#run++;
    this.table.motion.halt();
  }

  /** Shows the present. It is a surprise after a skip, for another person, or if it is jammed. */
  #settle(before: State, skipped: boolean, receive: Change = () => ({})): void {
    const next = { ...this.table.state, ...receive(this.table.state), beat: null };
    const handedOver = middleSeat(next) !== middleSeat(before);
    const surprise = skipped || handedOver || !!tipping(next.view);
    const moved = before.beat || next.view.count > this.#count;
    this.#count = next.view.count;
    if (surprise) this.#allowSoon();
    this.table.update({
      ...next,
      seen: next.seen && !surprise,
      lesson: moved ? lessonAfter(next.lesson, next.view) : next.lesson,
    });
  }

  #allowSoon(): void {
    clearTimeout(this.#glance);
    this.#glance = setTimeout(() => this.table.update({ seen: true }), GLANCE);
  }

  async #showAll(first: Step): Promise<void> {
    const { table } = this;
    const run = this.#run;
    let step: Step | undefined = first;
    while (step) {
      this.#count = step.number + 1;
      if (!(await this.#show(step)) || run !== this.#run) return;
      step = table.view.steps.find(({ number }) => number >= this.#count);
    }
    this.#settle(table.state, false);
  }

  /** Resolves to false if it was stopped. */
  async #show(step: Step): Promise<boolean> {
    const { table } = this;
    const run = this.#run;
    const { view, motion, root } = table;
    const { current, seats } = step.before;
    if (view.seats[current].bot) {
      table.update({ beat: { frame: step.before, option: step } });
      if (!(await motion.pause(650))) return false;
    }
    const after = view.steps.find(({ number }) => number > step.number)?.before ?? view.frame;
    for (const beat of beatsOf(step, after)) {
      if (run === this.#run) table.update({ beat });
      await table.drawn;
      if (run !== this.#run) return false;
      if (table.state.sound && beat.event) playSound(this.sound, beat.event);
      if (!(await playEvent(root.element, motion, beat))) return false;
    }
    const handsOver = seats.length > 1 && after.current !== current;
    return !handsOver || motion.pause(view.seats[after.current].bot ? 100 : 300);
  }

  #soundAtOnce(step: Step | undefined): void {
    if (!this.table.state.sound) return;
    step?.events.forEach((event, index) => {
      playSound(this.sound, event, index * 0.06);
    });
  }

  /** A table of bots moves when the last move has been shown. */
  async #paceBots(): Promise<void> {
    const { table } = this;
    const idle = ({ view, beat, waiting, panel, problem, silence }: State) =>
      botsAlone(view) &&
      !(this.#closed || view.frame.over || view.paused) &&
      !(beat || waiting || panel || problem || silence);
    if (this.#pacing || !idle(table.state)) return;
    this.#pacing = true;
    const rest = table.motion.wanted ? 150 : 500;
    await new Promise((resolve) => setTimeout(resolve, rest / (table.state.speed || 1)));
    this.#pacing = false;
    if (idle(table.state)) table.command("bot");
  }
}
