import { Root } from "../page/root";
import { TableContext } from "../panels/context";
import { Layout } from "../panels/Layout";
import { pressed } from "./keys";
import { connectMemory } from "./memory";
import { Table, type TableTransport } from "./table";

/** Puts a table into `parent`. The transport must already have its first view and words. */
export function mountTable(parent: HTMLElement, transport: TableTransport) {
  const root = new Root(parent, (key, event) => pressed(table, key, event));
  const table: Table = new Table(transport, root);
  const draw = () =>
    root.draw(
      <TableContext.Provider value={table}>
        <Layout />
      </TableContext.Provider>,
      table.view.language,
      table.say("title"),
    );
  connectMemory(table);
  // One input or one message makes several changes, which are drawn together.
  let due = false;
  const stopDrawing = table.subscribe(() => {
    if (due) return;
    due = true;
    table.drawn = Promise.resolve().then(() => {
      if (!due) return;
      due = false;
      draw();
    });
  });
  draw();
  table.ask("hello");
  const unmount = () => {
    stopDrawing();
    due = false;
    table.close();
    root.remove();
  };
  return { table, unmount };
}
