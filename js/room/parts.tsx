// What a room's three pages share: their frame with its messages, a table, and the choice of a bot.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { mountTable } from "../table";
import { Button, CloseButton, Select } from "../widget/controls";
import { useRoom } from "./controller";

/** A page without a table. `class` is the page's role. */
export function PageFrame(props: {
  class: string;
  children?: ComponentChildren;
  footer?: ComponentChildren;
}) {
  const room = useRoom();
  const { say, state, config } = room;
  const others = Object.keys(config.words).filter((code) => state.words && code !== state.language);
  const isWaiting = state.connection === "connecting" || state.connection === "lost";
  const needsKey = state.connection === "wrongKey" && props.class !== "guest";
  const connection = needsKey ? "needsHostLink" : state.connection;
  return (
    <>
      <main class={`plopp room ${props.class}`}>
        <h1>Plopp</h1>
        {props.children}
        {!props.children && connection !== "open" && <p role="status">{say(connection)}</p>}
        {connection === "tooManyPages" && (
          <Button action={() => location.reload()}>{say("useHere")}</Button>
        )}
      </main>
      <footer>
        {props.footer}
        {others.map((language) => (
          <Button
            key={language}
            lang={language}
            action={() => room.request("language", { language })}
          >
            {`${config.words[language].languageName}`}
          </Button>
        ))}
      </footer>
      <Alerts lost={isWaiting && !!props.children} />
    </>
  );
}

type TableProps = { onLeave(): void; children: ComponentChildren };

/** The table whose view has arrived, above a line with `children`. Give it the table's id as key. */
export function TableFrame({ onLeave, children }: TableProps) {
  const room = useRoom();
  const container = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const table = mountTable(container.current as HTMLElement, room.tableTransport(onLeave));
    table.root.focus();
    return table.unmount;
  }, []);
  return (
    <>
      <main ref={container} />
      <footer>{children}</footer>
      <Alerts lost={false} />
    </>
  );
}

/** They lie over the page, so that nothing moves. A table tells of a lost connection itself. */
function Alerts({ lost }: { lost: boolean }) {
  const room = useRoom();
  const { say, state } = room;
  const lasting = lost ? say("lost") : state.failure;
  return (
    <div class="plopp alerts" role="alert">
      {lasting && <div class="note problem">{lasting}</div>}
      {state.problem && !lasting && (
        <div class="note problem">
          <span>{state.problem}</span>
          <CloseButton label={say("dismiss")} action={() => room.update({ problem: null })} />
        </div>
      )}
    </div>
  );
}

/** The style of a `.board` with this many items. The projector fits them all in the window. */
export function boardStyle(count: number): string {
  // With about five times as many rows as columns, the list has the shape of a screen.
  const columns = Math.max(1, Math.round(Math.sqrt(count / 5)));
  return `--columns:${columns};--rows:${Math.max(1, Math.ceil(count / columns))}`;
}

/** The options of a select for a bot. */
export function useBotOptions() {
  const room = useRoom();
  const labels = room.state.guest ? room.config.guestsBots : room.config.bots;
  return labels.map((label) => [label, room.botName(label)] as const);
}

export const BotSelect = (props: { label: string; value: string; onChange(bot: string): void }) => (
  <Select options={useBotOptions()} {...props} />
);
