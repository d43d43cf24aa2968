// Bundles each widget into one module and one style sheet: unminified, with no third-party code.
import { build } from "esbuild";

await build({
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
});
