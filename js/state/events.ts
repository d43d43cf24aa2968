import type { GameEvent } from "./view";

export type EventOf<Type extends GameEvent["type"]> = Extract<GameEvent, { type: Type }>;

export const only = <Type extends GameEvent["type"]>(events: GameEvent[], type: Type) =>
  events.filter((event): event is EventOf<Type> => event.type === type);
