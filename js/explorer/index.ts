import type { RenderProps } from "@anywidget/types";
import { Explorer } from "./explorer";

export default {
  render: ({ model, el }: RenderProps) => new Explorer(model).mount(el, ["step", "order", "color"]),
};
