// The package in a bundle, away from node_modules, and with its files at other locations.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";

import { buildSync } from "esbuild";
import { createResolver } from "whom";

const TEXT = "We thanked the nurse who stayed.";
const require = createRequire(import.meta.url);

function createTemporaryDirectory(context) {
  const directory = mkdtempSync(join(tmpdir(), "whom-"));
  context.after(() => rmSync(directory, { recursive: true }));
  return directory;
}

function runBundle(directory, settings, buildOptions) {
  const contents = `import { createResolver } from "whom";
    createResolver(${settings}).then(
      (resolver) => console.log(resolver.resolve("${TEXT}")[0].antecedents[0].text),
      (error) => console.log(error.message));`;
  const outfile = join(directory, buildOptions.format === "esm" ? "bundle.mjs" : "bundle.cjs");
  const stdin = { contents, resolveDir: process.cwd() };
  buildSync({ stdin, outfile, bundle: true, logLevel: "error", ...buildOptions });
  return execFileSync(process.execPath, [outfile], { cwd: directory }).toString().trim();
}

test("an esbuild bundle needs no other file", (context) => {
  const directory = createTemporaryDirectory(context);
  for (const buildOptions of [
    { platform: "node", format: "esm" },
    { platform: "node", format: "cjs", minify: true },
    { platform: "browser", format: "iife", minify: true },
  ]) {
    assert.equal(runBundle(directory, "", buildOptions), "the nurse");
  }
});

test("a bundle takes the large model by URL, and names that option if the file is missing", (context) => {
  const directory = createTemporaryDirectory(context);
  const buildOptions = { platform: "node", format: "esm" };
  assert.match(runBundle(directory, '{ model: "large" }', buildOptions), /pass its URL or bytes as `model`/);
  const url = pathToFileURL(require.resolve("whom/large.model"));
  assert.equal(runBundle(directory, `{ model: new URL("${url}") }`, buildOptions), "the nurse");
});

test("the wasm option takes a path, a URL, bytes or a module", async (context) => {
  const path = join(createTemporaryDirectory(context), "moved.wasm");
  await assert.rejects(createResolver({ wasm: path }), /moved\.wasm/);
  copyFileSync(require.resolve("whom/whom.wasm"), path);
  const bytes = readFileSync(path);
  for (const wasm of [path, pathToFileURL(path), pathToFileURL(path).href, bytes, await WebAssembly.compile(bytes)]) {
    assert.equal((await createResolver({ wasm })).resolve(TEXT)[0].antecedents[0].text, "the nurse");
  }
});
