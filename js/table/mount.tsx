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
  const stopDrawing = table.subscribe(draw);
  draw();
  table.ask("hello");
  const unmount = () => {
    stopDrawing();
    table.close();
    root.remove();
  };
  return { table, unmount };
}
