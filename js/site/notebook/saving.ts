// Keeps two saves of one notebook from getting in each other's way.

import { isIndex } from "./files";
import { lab, type Panel, type Tracker } from "./jupyter";
import { showMessage } from "./messages";

/** JupyterLab would take a save that overlaps another for a conflict, and ask which one to keep. */
export function queueSaves({ context }: Panel): void {
  const save = context.save.bind(context);
  let last = Promise.resolve();
  context.save = () => {
    last = last.then(save, save);
    return last;
  };
}

/** Warns in both tabs when one opens a notebook that another has open. */
export function watchOtherTabs(tracker: Tracker): void {
  // Unlike Web Locks, a channel also works over plain HTTP.
  const channel = new BroadcastChannel(`plopp:${lab.PageConfig.getBaseUrl()}`);
  tracker.widgetAdded.connect(async (_, panel) => {
    await panel.context.ready;
    if (!isIndex(panel)) channel.postMessage({ path: panel.context.path, isReply: false });
  });
  channel.onmessage = ({ data: { path, isReply } }) => {
    const panels = tracker.filter(({ context }) => context.path === path);
    for (const panel of panels) showMessage(panel, "notebook.openTwice");
    if (panels.length && !isReply) channel.postMessage({ path, isReply: true });
  };
}
