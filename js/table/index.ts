// The table as an anywidget module.

import type { RenderProps } from "@anywidget/types";
import { anywidgetTransport } from "../transport/anywidget";
import { mountTable } from "./mount";

export default {
  render({ model, el }: RenderProps) {
    const settings = ["speed", "selected_card", "rotation"] as const;
    const { table, unmount } = mountTable(el, anywidgetTransport(model, [...settings]));
    const showTooltip = () => {
      table.root.element.title = model.get("tooltip") ?? "";
    };
    showTooltip();
    model.on("change:tooltip", showTooltip);
    return () => {
      model.off("change:tooltip", showTooltip);
      unmount();
    };
  },
};
