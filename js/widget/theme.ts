// Sets the palette's colours as CSS variables, in a light or dark theme to match the host.

import { marbles, night, page, runway, tiers } from "../../plopp_widget/pictures/palette.json";

/** How JupyterLab and Voilà, Colab, marimo and VS Code mark a dark page. */
const DARK_THEME =
  '[data-jp-theme-light="false"],[theme="dark"],[data-theme="dark"],.dark,.theme-dark,.vscode-dark,.vscode-high-contrast:not(.vscode-high-contrast-light)';

/** Returns a function that stops watching the host for changes of theme. */
export function followHostTheme(root: HTMLElement): () => void {
  const set = (name: string, value: string) => root.style.setProperty(`--${name}`, value);
  for (const [letter, { light, fill, dark, ink, symbol }] of Object.entries(marbles)) {
    const overlay = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-20 -20 40 40"><ellipse cx="-8" cy="-12" rx="5" ry="2.6" transform="rotate(-32 -8 -12)" fill="#fff" opacity=".5"/><path d="${symbol}" fill="${ink}" transform="scale(.9)"/></svg>`;
    const ball = `radial-gradient(circle at 35% 28%, ${light}, ${fill} 55%, ${dark})`;
    set(letter, `url("data:image/svg+xml,${encodeURIComponent(overlay)}"), ${ball}`);
    set(`${letter}-spark`, light);
  }
  const applyTheme = () => {
    const dark = document.body.closest(DARK_THEME);
    const colors = { ...(dark ? night : page), ...tiers, ...runway };
    for (const [name, value] of Object.entries(colors)) set(name, value);
    root.style.colorScheme = dark ? "dark" : "light";
  };
  const observer = new MutationObserver(applyTheme);
  for (const element of [document.body, document.documentElement]) {
    observer.observe(element, { attributes: true });
  }
  applyTheme();
  return () => observer.disconnect();
}

/** For a page of its own, which has no host to follow. */
export function followSystemTheme(root: HTMLElement): void {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const setTheme = () => {
    document.documentElement.dataset.theme = dark.matches ? "dark" : "light";
  };
  dark.addEventListener("change", setTheme);
  setTheme();
  followHostTheme(root);
}
