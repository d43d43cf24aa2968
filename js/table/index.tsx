// Mounts a table. The default export is the anywidget module; other pages call `mountTable`.

import type { RenderProps } from "@anywidget/types";
import { Layout } from "../panels/Layout";
import { SETTING_NAMES } from "../state/state";
import { anywidgetTransport } from "../transport/anywidget";
import { WidgetRoot } from "../widget/root";
import { startAutosave } from "./autosave";
import { TableContext, TableController, type TableTransport } from "./controller";
import { handleKey } from "./keyboard";

/** Puts a table into `parent`. The transport must already have its first view and words. */
export function mountTable(parent: HTMLElement, transport: TableTransport) {
  const root = new WidgetRoot(parent, (key, event) => handleKey(table, key, event));
  root.element.classList.add("plopp-table");
  root.element.classList.toggle("as-page", ["site", "room"].includes(transport.host));
  const table: TableController = new TableController(transport, root);
  const render = () =>
    root.render(
      <TableContext.Provider value={table}>
        <Layout />
      </TableContext.Provider>,
      table.view.language,
      table.say("title"),
    );
  startAutosave(table);
  // One input or message can update the state several times, so render once, in a microtask.
  let renderScheduled = false;
  const stopRendering = table.subscribe(() => {
    if (renderScheduled) return;
    renderScheduled = true;
    table.rendered = Promise.resolve().then(() => {
      if (!renderScheduled) return;
      renderScheduled = false;
      render();
    });
  });
  render();
  table.request("hello");
  table.fetchHistory();
  const unmount = () => {
    stopRendering();
    renderScheduled = false;
    table.close();
    root.remove();
  };
  return { root, unmount };
}

export default {
  render({ model, el }: RenderProps) {
    const { root, unmount } = mountTable(el, anywidgetTransport(model, SETTING_NAMES));
    const showTooltip = () => {
      root.element.title = model.get("tooltip") ?? "";
    };
    showTooltip();
    model.on("change:tooltip", showTooltip);
    return () => {
      model.off("change:tooltip", showTooltip);
      unmount();
    };
  },
};
