// Bundles each widget into one module and one style sheet, and likewise the site's entries.
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { build } from "esbuild";

const STATIC = "plopp_widget/static";

/**
 * Every table sends its own copy of its script, so these frequent property names are shortened too.
 * Each must stay inside the script: it is no part of the DOM or the protocol, no `{name}` in a
 * text, and never looked up by a string.
 */
const OUR_NAMES =
  `act action activity ask beat choice command cursor drawn element hints lesson letter
  marked motion offer panel playback pointer reconnected reviewed root say settings shown silence
  state subscribe transport update`.split(/\s+/);
const PREACTS_NAMES = String.raw`__\w props setState contextType debounceRendering getChildContext
  shouldComponentUpdate getDerivedState\w+ getSnapshot\w+ component(Will|Did)\w+`.split(/\s+/);
const shortened = new RegExp(`^(${[...OUR_NAMES, ...PREACTS_NAMES].join("|")})$`);

const fields = readFileSync("js/state/view.ts", "utf8").match(/\w+(?=\??:)/g);
const clash = fields.find((name) => shortened.test(name));
if (clash) throw new Error(`"${clash}" is in the protocol, so take it out of OUR_NAMES`);

const bundle = (entryPoints, more) =>
  build({
    entryPoints,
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
    banner: { js: "/*! With Preact, © Jason Miller, MIT: see preact.LICENSE.txt */" },
    ...more,
  });

const widget = (name) => [
  { in: `./js/${name}/index`, out: name },
  { in: `./js/${name}/style.css`, out: name },
];
const site = readdirSync("js/site")
  .filter((file) => file.includes(".entry."))
  .map((file) => ({ in: `./js/site/${file}`, out: `site/${file.split(".")[0]}` }));

await bundle(widget("table"), { mangleProps: shortened });
await bundle([...widget("explorer"), ...site]);
copyFileSync("node_modules/preact/LICENSE", `${STATIC}/preact.LICENSE.txt`);
