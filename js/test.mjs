// Compiles every *.test.ts with esbuild, and runs the result with Node's test runner.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";

const tests = readdirSync("js", { recursive: true }).filter((file) => file.endsWith(".test.ts"));
const folder = mkdtempSync(join(tmpdir(), "plopp-tests-"));
const outfile = join(folder, "tests.mjs");
const contents = tests.map((file) => `import ${JSON.stringify(`./${file}`)};`).join("\n");
try {
  const stdin = { contents, resolveDir: "js" };
  buildSync({ stdin, outfile, bundle: true, format: "esm", platform: "node", sourcemap: "inline" });
  const flags = ["--enable-source-maps", "--test-reporter=spec"];
  process.exitCode =
    spawnSync(process.execPath, [...flags, outfile], { stdio: "inherit" }).status ?? 1;
} finally {
  rmSync(folder, { recursive: true });
}
