// Animates the moves in each new view, keeps a person from moving in a position that they have not
// seen yet, and sets the pace of a game between bots.

import { Animator } from "../board/animator";
import { animateEvent } from "../board/effects";
import { SoundPlayer } from "../board/sound";
import { animationScenes } from "../state/animation";
import {
  type Change,
  isOwnSeat,
  mainSeat,
  onlyBots,
  receiveView,
  type TableState,
  tipOption,
} from "../state/state";
import { stepAfterMoves } from "../state/tutorial";
import type { Frame, Step, View } from "../state/view";
import type { TableController } from "./controller";

/** How long the table ignores moves after a sudden change of position. */
const INPUT_LOCK_MS = 350;

export class Playback {
  readonly sound = new SoundPlayer();
  private readonly animator: Animator;
  /** How many of the game's moves have been shown, including the one that is being animated. */
  private shownMoves: number;
  /** Increases when the animation is cancelled. A running loop ends when it sees the change. */
  private runId = 0;
  private unlockTimer?: ReturnType<typeof setTimeout>;
  private botMoveScheduled = false;
  private closed = false;

  constructor(private table: TableController) {
    this.animator = new Animator(table.root.element, () => table.state.speed);
    this.shownMoves = table.view.count;
    table.subscribe(() => this.scheduleBotMove());
    this.scheduleBotMove();
  }

  /**
   * Puts a view from Python into the state, and animates its new moves. A view has only the latest
   * round of moves. An animation that has fallen further behind is cancelled, so no backlog grows.
   */
  showView(view: View): void {
    const { table } = this;
    const previous = table.state;
    const receive = receiveView(view);
    if (view.revision === previous.view.revision) {
      table.update(receive);
      return;
    }
    const continuesGame = view.epoch === previous.view.epoch;
    const animates = continuesGame && this.animator.enabled && !previous.panel;
    const animatedMove = previous.animation?.option;
    if (animates && animatedMove && animatedMove.number >= view.steps[0]?.number) {
      table.update(receive); // the running animation continues with the new moves
      return;
    }
    this.cancel();
    const newMove = continuesGame ? this.nextMove(view) : undefined;
    if (animates && newMove) {
      // Set the first scene in the same update, or the new position would flash up before it.
      const animation = { frame: newMove.before, option: newMove };
      table.update((state) => ({ ...receive(state), animation }));
      this.animateMoves(newMove);
    } else {
      if (newMove) this.playSoundsOnly(newMove);
      this.showCurrentPosition(previous, { change: receive });
    }
  }

  /** Shows moves of the history again, even if animations are off. `end` is the frame after them. */
  async replay(steps: Step[], end: Frame): Promise<void> {
    this.cancel();
    const { table, runId } = this;
    table.update({ replaying: true });
    for (const [index, step] of steps.entries()) {
      const after = steps[index + 1]?.before ?? end;
      if (!(await this.animateMove(step, after, true)) || runId !== this.runId) return;
    }
    if (await this.animator.wait(700)) this.showCurrentPosition(table.state);
  }

  /** Ends the running animation, if there is one, and shows the current position. */
  skip(): void {
    if (!this.table.state.animation) return;
    this.cancel();
    this.showCurrentPosition(this.table.state, { skipped: true });
  }

  /** Like `skip`, but ignores moves until the pointer is released, however long it is held. */
  skipUntilReleased(): void {
    this.skip();
    clearTimeout(this.unlockTimer);
    const listeners = new AbortController();
    const onRelease = () => {
      listeners.abort();
      this.acceptMovesSoon();
    };
    for (const name of ["pointerup", "pointercancel"]) {
      addEventListener(name, onRelease, { capture: true, signal: listeners.signal });
    }
  }

  close(): void {
    this.closed = true;
    this.cancel();
    clearTimeout(this.unlockTimer);
    this.sound.close();
  }

  private cancel(): void {
    this.runId++;
    this.animator.cancelAll();
  }

  /** The first move in `view` that has not been shown yet. */
  private nextMove(view: View): Step | undefined {
    return view.steps.find(({ number }) => number >= this.shownMoves);
  }

  /**
   * Applies `change` and removes the animation from the state. If the position may surprise the
   * player, the table ignores moves for a moment. That is so after a skipped animation, when
   * another person's runway becomes the main one, and when the runway is jammed.
   */
  private showCurrentPosition(
    previous: TableState,
    { skipped = false, change }: { skipped?: boolean; change?: Change } = {},
  ): void {
    const { state } = this.table;
    const next = { ...state, ...change?.(state), animation: null, replaying: false };
    const locksInput = skipped || mainSeat(next) !== mainSeat(previous) || !!tipOption(next.view);
    const moved = previous.animation || next.view.count > this.shownMoves;
    this.shownMoves = next.view.count;
    if (locksInput) this.acceptMovesSoon();
    this.table.update({
      ...next,
      acceptsMoves: next.acceptsMoves && !locksInput,
      tutorialStep: moved ? stepAfterMoves(next.tutorialStep, next.view) : next.tutorialStep,
    });
  }

  private acceptMovesSoon(): void {
    clearTimeout(this.unlockTimer);
    this.unlockTimer = setTimeout(() => this.table.update({ acceptsMoves: true }), INPUT_LOCK_MS);
  }

  /** Animates `first` and all later moves, including those that arrive in the meantime. */
  private async animateMoves(first: Step): Promise<void> {
    const { table, runId } = this;
    for (let step: Step | undefined = first; step; step = this.nextMove(table.view)) {
      this.shownMoves = step.number + 1;
      const { steps, frame } = table.view;
      const after = steps.find(({ number }) => number >= this.shownMoves)?.before ?? frame;
      const preview = !isOwnSeat(table.view, step.before.current);
      if (!(await this.animateMove(step, after, preview)) || runId !== this.runId) return;
    }
    this.showCurrentPosition(table.state);
  }

  /** Resolves to false if it is cancelled. `preview` first shows where the move will land. */
  private async animateMove(step: Step, after: Frame, preview: boolean): Promise<boolean> {
    const { table, animator, runId } = this;
    const { view, root } = table;
    const { current, seats } = step.before;
    if (preview) {
      table.update({ animation: { frame: step.before, option: step } });
      if (!(await animator.wait(650))) return false;
    }
    for (const scene of animationScenes(step, after)) {
      if (runId === this.runId) table.update({ animation: scene });
      await table.rendered;
      if (runId !== this.runId) return false;
      if (table.state.sound && scene.event) this.sound.playEvent(scene.event);
      if (!(await animateEvent(root.element, animator, scene))) return false;
    }
    const playerChanges = seats.length > 1 && after.current !== current;
    return !playerChanges || animator.wait(view.seats[after.current].bot ? 100 : 300);
  }

  /** Plays the sounds of a move that is not animated, in quick succession. */
  private playSoundsOnly(step: Step): void {
    if (!this.table.state.sound) return;
    for (const [index, event] of step.events.entries()) this.sound.playEvent(event, index * 0.06);
  }

  /** If only bots play, asks Python for the next move shortly after the last one has been shown. */
  private async scheduleBotMove(): Promise<void> {
    const { table } = this;
    const isReady = () => {
      const { view, animation, pendingCommands, panel, problem, connectionIssue } = table.state;
      const stopped = this.closed || view.frame.over || view.paused;
      const busy = animation || pendingCommands || panel || problem || connectionIssue;
      return onlyBots(view) && !stopped && !busy;
    };
    if (this.botMoveScheduled || !isReady()) return;
    this.botMoveScheduled = true;
    const delay = this.animator.enabled ? 150 : 500;
    await new Promise((resolve) => setTimeout(resolve, delay / (table.state.speed || 1)));
    this.botMoveScheduled = false;
    if (isReady()) table.command("bot");
  }
}
