// Animations that share one pace and can be stopped together.

const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Motion {
  #running = new Set<Animation>();

  constructor(
    private root: HTMLElement,
    private speed: () => number,
  ) {}

  /** False if the speed is 0, or if the system asks for reduced motion. */
  get wanted(): boolean {
    return this.speed() > 0 && !calm.matches;
  }

  /** Resolves to false if `halt` comes first. A missing element makes it a pause. */
  async animate(node: Element | null, keyframes: Keyframe[], time: number): Promise<boolean> {
    const duration = time / (this.speed() || 1);
    const animation = (node ?? this.root).animate(node && keyframes, { duration });
    this.#running.add(animation);
    try {
      await animation.finished;
      return true;
    } catch {
      return false;
    } finally {
      this.#running.delete(animation);
    }
  }

  pause = (time: number) => this.animate(null, [], time);

  halt(): void {
    for (const animation of this.#running) animation.cancel();
  }
}
