// Builds plopp_widget/static: a script and a style sheet for each widget, and the site's files.
import { copyFileSync } from "node:fs";
import { build } from "esbuild";

const STATIC = "plopp_widget/static";

await build({
  entryPoints: [
    { in: "js/table/index.tsx", out: "table" },
    { in: "js/table/style.css", out: "table" },
    { in: "js/explorer/index.tsx", out: "explorer" },
    { in: "js/explorer/style.css", out: "explorer" },
    { in: "js/league/index.tsx", out: "league" },
    { in: "js/league/style.css", out: "league" },
    { in: "js/site/page.entry.ts", out: "site/page" },
    { in: "js/site/page.entry.css", out: "site/page" },
    { in: "js/site/python.entry.ts", out: "site/python" },
    { in: "js/site/worker.entry.ts", out: "site/worker" },
  ],
  outdir: STATIC,
  bundle: true,
  minify: true, // anywidget sends the script again for every widget
  format: "esm",
  target: ["es2023", "chrome112", "firefox117", "safari16.5"],
  charset: "utf8",
  logLevel: "warning",
  banner: { js: "/*! With Preact, © Jason Miller, MIT: see preact.LICENSE.txt */" },
});
copyFileSync("node_modules/preact/LICENSE", `${STATIC}/preact.LICENSE.txt`);
