/** Holds an immutable state object, and notifies listeners when it is replaced. */
export class Store<State> {
  private readonly listeners = new Set<(previous: State) => void>();

  constructor(public state: State) {}

  /** Takes the fields to replace, or a pure function that returns them. */
  update(change: Partial<State> | ((state: State) => Partial<State>)): void {
    const previous = this.state;
    const fields = typeof change === "function" ? change(previous) : change;
    const names = Object.keys(fields) as (keyof State)[];
    if (names.every((name) => fields[name] === previous[name])) return;
    this.state = { ...previous, ...fields };
    for (const listener of this.listeners) listener(previous);
  }

  /** Returns a function that removes the listener. */
  subscribe(listener: (previous: State) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}
