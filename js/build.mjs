// Bundles each widget into one module and one style sheet: unminified, with no third-party code.
import { writeFileSync } from "node:fs";
import { build } from "esbuild";

const { outputFiles } = await build({
  entryPoints: ["table", "explorer"].flatMap((name) => [
    { in: `js/${name}/index.ts`, out: name },
    { in: `js/${name}/style.css`, out: name },
  ]),
  outdir: "plopp_widget/static",
  bundle: true,
  format: "esm",
  target: ["es2023", "chrome111", "firefox115", "safari16.4"],
  charset: "utf8",
  logLevel: "warning",
  write: false,
});

// Every widget sends its script to the page. So it gets tabs, and the doc comments stay in js/.
for (const { path, text } of outputFiles) {
  const tabs = (spaces) => "\t".repeat(spaces.length / 2);
  writeFileSync(path, text.replace(/^ *\/\*\*.*\*\/\n/gm, "").replace(/^( {2})+/gm, tabs));
}
