// A view is a function from state to `h` nodes. `patch` changes only what differs, so focus
// and typed text survive. Text only ever becomes text nodes: nothing here parses HTML.

// biome-ignore lint/suspicious/noExplicitAny: each handler names the event that it takes
type Handler = (event: any) => unknown;
export type Attributes = Record<string, string | number | boolean | null | undefined | Handler>;
export type Child = Tag | string | number | boolean | null | undefined | Child[];
export type Tag = { name: string; attributes: Attributes; children: Child[] };

const SVG = /^(svg|g|path|line|circle|rect|text)$/;
const applied = new WeakMap<Node, Attributes>();

/** `h("button.card", { class: chosen && "on" }, "text")` */
export function h(selector: string, attributes: Attributes = {}, ...children: Child[]): Tag {
  const [name, ...classes] = selector.split(".");
  const all = [...classes, attributes.class].filter(Boolean).join(" ");
  return { name: name || "div", attributes: { ...attributes, class: all || null }, children };
}

export const box = (selector: string, ...children: Child[]) => h(selector, {}, ...children);

/** With no action it is disabled, but keeps the focus. */
export const button = (label: Child, action: Handler | false, more: Attributes = {}) =>
  h(
    "button",
    { type: "button", onclick: action || null, "aria-disabled": !action, ...more },
    label,
  );

export const range = (length: number) => [...Array(length).keys()];

export function patch(parent: Element, children: Child[]): void {
  const wanted = (children as unknown[]).flat(9) as Exclude<Child, Child[]>[];
  wanted.forEach((child, index) => {
    const old: ChildNode | undefined = parent.childNodes[index];
    const node = child && typeof child === "object" ? element(child, old) : text(child, old);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

function text(child: unknown, old?: ChildNode): ChildNode {
  const data = typeof child === "string" || typeof child === "number" ? `${child}` : "";
  return old instanceof Text && old.data === data ? old : new Text(data);
}

function element({ name, attributes, children }: Tag, old?: ChildNode): Element {
  const space = `http://www.w3.org/${SVG.test(name) ? "2000/svg" : "1999/xhtml"}`;
  const same = old instanceof Element && old.localName === name;
  const reuse = same && applied.get(old)?.name === attributes.name;
  const node = reuse ? old : document.createElementNS(space, name);
  const before = applied.get(node) ?? {};
  for (const key in { ...before, ...attributes }) {
    const value = attributes[key];
    if (value === before[key]) continue;
    if (key.startsWith("on") || key === "value") Object.assign(node, { [key]: value ?? null });
    else if (value == null || (value === false && !key.startsWith("aria")))
      node.removeAttribute(key);
    else node.setAttribute(key, `${value}`);
  }
  applied.set(node, attributes);
  patch(node, children);
  return node;
}
