// Builds plopp_widget/static: a script and a style sheet for each widget and page, and the site's files.
import { copyFileSync } from "node:fs";
import { build } from "esbuild";

const STATIC = "plopp_widget/static";

const common = {
  outdir: STATIC,
  bundle: true,
  minify: true, // anywidget sends the script again for every widget
  target: ["es2023", "chrome112", "firefox117", "safari16.5"],
  charset: "utf8",
  logLevel: "warning",
};

await build({
  ...common,
  entryPoints: [
    { in: "js/table/index.tsx", out: "table" },
    { in: "js/table/style.css", out: "table" },
    { in: "js/explorer/index.tsx", out: "explorer" },
    { in: "js/explorer/style.css", out: "explorer" },
    { in: "js/league/index.tsx", out: "league" },
    { in: "js/league/style.css", out: "league" },
    { in: "js/room/index.tsx", out: "room" },
    { in: "js/room/style.css", out: "room" },
    { in: "js/site/page.entry.ts", out: "site/page" },
    { in: "js/site/page.entry.css", out: "site/page" },
    { in: "js/site/python.entry.ts", out: "site/python" },
    { in: "js/site/worker.entry.ts", out: "site/worker" },
  ],
  format: "esm",
  banner: { js: "/*! With Preact, © Jason Miller, MIT: see preact.LICENSE.txt */" },
});
// JupyterLab loads an extension as one classic script.
await build({
  ...common,
  entryPoints: [{ in: "js/site/notebook/index.ts", out: "site/notebook" }],
  format: "iife",
  loader: { ".css": "text" },
});
copyFileSync("node_modules/preact/LICENSE", `${STATIC}/preact.LICENSE.txt`);
