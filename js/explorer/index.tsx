// The flood-fill explorer as an anywidget module.

import type { RenderProps } from "@anywidget/types";
import { Root } from "../page/root";
import { anywidgetTransport } from "../transport/anywidget";
import { Explorer, type Settings } from "./explorer";
import { Page } from "./Page";
import type { Search } from "./search";

const TRAITS = ["step", "order", "color", "speed", "language", "tooltip", "_error"] as const;

export default {
  render({ model, el }: RenderProps) {
    const root = new Root(el, (key) => explorer.pressed(key));
    const transport = anywidgetTransport<Search, Settings>(model, [...TRAITS]);
    const explorer: Explorer = new Explorer(transport, root);
    const draw = () => {
      const { language, tooltip } = explorer.state;
      root.element.title = tooltip ?? "";
      root.draw(<Page explorer={explorer} />, language, explorer.say("title"));
    };
    const stopDrawing = explorer.subscribe(draw);
    draw();
    explorer.ask("hello");
    return () => {
      stopDrawing();
      explorer.close();
      root.remove();
    };
  },
};
