/** Holds one plain value, which is replaced and never changed. */
export class Store<State> {
  #listeners = new Set<(before: State) => void>();

  constructor(public state: State) {}

  /** Takes the parts to replace, or a pure function that gives them. */
  update(change: Partial<State> | ((state: State) => Partial<State>)): void {
    const before = this.state;
    const parts = typeof change === "function" ? change(before) : change;
    const names = Object.keys(parts) as (keyof State)[];
    if (names.every((name) => parts[name] === before[name])) return;
    this.state = { ...before, ...parts };
    for (const listener of this.#listeners) listener(before);
  }

  /** Returns the function that stops it. */
  subscribe(listener: (before: State) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}
