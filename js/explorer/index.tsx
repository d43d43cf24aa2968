// The flood-fill explorer as an anywidget module.

import type { RenderProps } from "@anywidget/types";
import { anywidgetTransport } from "../transport/anywidget";
import { WidgetRoot } from "../widget/root";
import { ExplorerController, type Settings } from "./controller";
import { Layout } from "./Layout";
import type { View } from "./view";

const TRAITS = [
  "step",
  "order",
  "compare",
  "goal",
  "color",
  "diagonals",
  "speed",
  "language",
  "tooltip",
  "_error",
] as const;

export default {
  render({ model, el }: RenderProps) {
    const root = new WidgetRoot(el, (key) => explorer.handleKey(key));
    const transport = anywidgetTransport<View, Settings>(model, TRAITS);
    const explorer: ExplorerController = new ExplorerController(transport, root);
    const render = () => {
      const { language, tooltip } = explorer.state;
      root.element.title = tooltip ?? "";
      root.render(<Layout explorer={explorer} />, language, explorer.say("title"));
    };
    const stopRendering = explorer.subscribe(render);
    render();
    explorer.request("hello");
    return () => {
      stopRendering();
      explorer.close();
      root.remove();
    };
  },
};
