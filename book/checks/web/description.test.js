// What each program reports about itself, against `descriptions.json`. No browser is needed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import vm from "node:vm";
import { REPO, buildForWeb, wasmOf } from "./helpers.js";

/** @type {Record<string, object>} */
const expected = JSON.parse(readFileSync(new URL("descriptions.json", import.meta.url), "utf8"));
const scripts = ["instance.js", "description.js", "input.js"]
  .map((file) => readFileSync(path.join(REPO, "book/src/player", file), "utf8"))
  .join("\n");

/**
 * What the player would offer for a program.
 * @param {string} file
 */
async function describe(file) {
  const program = new WebAssembly.Module(readFileSync(file));
  // No window is opened, so nothing of gl.js is called.
  const imports = WebAssembly.Module.imports(program);
  const env = Object.fromEntries(imports.map(({ name }) => [name, () => assert.fail(name)]));
  const globals = { TextDecoder, TextEncoder, WebAssembly, performance, importObject: { env } };
  const player = vm.runInNewContext(`${scripts}; ({ describeStep, input })`, globals);
  const { title, fileFlag, hasUprightLayout, inputs } = await player.describeStep(program, "game");
  return { title, fileFlag, hasUprightLayout, touchKeys: [...player.input.touchKeysFor(inputs)] };
}

for (const [name, description] of Object.entries(expected)) {
  test(`${name} reports its title, file flag, layout and touch keys`, async () => {
    const file = name === "starter" ? buildForWeb("book/starter") : wasmOf(name);
    assert.deepEqual(await describe(file), description);
  });
}
