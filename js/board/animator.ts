const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Runs Web Animations at the widget's speed, and can cancel all of them at once. */
export class Animator {
  private readonly running = new Set<Animation>();

  constructor(
    private root: HTMLElement,
    private speed: () => number,
  ) {}

  /** False if the speed is 0, or if the system asks for reduced motion. */
  get enabled(): boolean {
    return this.speed() > 0 && !reducedMotion.matches;
  }

  /**
   * Resolves to true when the animation ends, or to false if it is cancelled. `milliseconds` is its
   * duration at speed 1. Without an element, this only waits that long.
   */
  async animate(
    element: Element | null,
    keyframes: Keyframe[],
    milliseconds: number,
  ): Promise<boolean> {
    const duration = milliseconds / (this.speed() || 1);
    const animation = (element ?? this.root).animate(element && keyframes, { duration });
    this.running.add(animation);
    try {
      await animation.finished;
      return true;
    } catch {
      return false;
    } finally {
      this.running.delete(animation);
    }
  }

  /** A delay that follows the speed, and resolves to false if it is cancelled. */
  wait(milliseconds: number): Promise<boolean> {
    return this.animate(null, [], milliseconds);
  }

  cancelAll(): void {
    for (const animation of this.running) animation.cancel();
  }
}
