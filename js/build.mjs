// Bundles each widget into one module and one style sheet, and likewise the site's entries.
// Every widget sends its own copy to the page, so they are minified.
import { copyFileSync, existsSync, readdirSync } from "node:fs";
import { build } from "esbuild";

const STATIC = "plopp_widget/static";

const widgets = ["table", "explorer"].flatMap((name) => [
  { in: `js/${name}/index`, out: name },
  { in: `js/${name}/style.css`, out: name },
]);
const site = (existsSync("js/site") ? readdirSync("js/site") : [])
  .filter((file) => file.includes(".entry."))
  .map((file) => ({ in: `js/site/${file}`, out: `site/${file.split(".")[0]}` }));

await build({
  entryPoints: [...widgets, ...site].map((entry) => ({ ...entry, in: `./${entry.in}` })),
  outdir: STATIC,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2023", "chrome112", "firefox117", "safari16.5"],
  // Those browsers read a nested rule unless it begins with a tag's name, so ours never do.
  supported: { nesting: true },
  tsconfigRaw: {
    compilerOptions: { jsx: "react", jsxFactory: "h", jsxFragmentFactory: "Fragment" },
  },
  inject: ["js/jsx.js"],
  charset: "utf8",
  logLevel: "warning",
  banner: { js: "/*! May hold Preact, MIT licence, © Jason Miller. See preact.LICENSE.txt. */" },
});
copyFileSync("node_modules/preact/LICENSE", `${STATIC}/preact.LICENSE.txt`);
