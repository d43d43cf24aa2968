import type { RenderProps } from "@anywidget/types";
import { Table } from "./table";

export default {
  render: ({ model, el }: RenderProps) =>
    new Table(model).mount(el, ["selected_card", "rotation", "_paused"]),
};
