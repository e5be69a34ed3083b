// Test helpers that make a project, and run `cargo course learn --browser` on it.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const REPO = fileURLToPath(new URL("../../..", import.meta.url));
export const scratch = mkdtempSync(path.join(tmpdir(), "play ground "));
process.on("exit", () => rmSync(scratch, { recursive: true }));

const metadata = spawnSync("cargo", ["metadata", "--no-deps", "--format-version=1"], {
  cwd: REPO,
  encoding: "utf8",
});
/** With the course's own build folder, macroquad is not built again for each project. */
const env = {
  ...process.env,
  CARGO_TARGET_DIR: JSON.parse(metadata.stdout).target_directory,
  GRID_GAMES_DATA_DIR: path.join(scratch, "tool data"),
};

/**
 * @param {string[]} words
 * @param {Record<string, string>} [more]
 */
export const course = (words, more = {}) =>
  spawnSync("cargo", ["course", ...words], {
    cwd: REPO,
    encoding: "utf8",
    env: { ...env, ...more },
  });

/**
 * A project at a step, holding our answer to it unless `flags` ask `start` for other code.
 * @param {string} name
 * @param {string} step
 * @param {string[]} flags
 */
export function project(name, step, ...flags) {
  const dir = path.join(scratch, name);
  assert.equal(course(["start", step, dir, ...flags]).status, 0);
  if (flags.length === 0) assert.equal(course(["catch-up", dir, "--answer"]).status, 0);
  /** @param {string} file */
  const read = (file) => readFileSync(path.join(dir, file), "utf8");
  return {
    dir,
    read,
    write: (/** @type {string} */ file, /** @type {string | Buffer} */ text) =>
      writeFileSync(path.join(dir, file), text),
  };
}

/**
 * Runs a command that starts the server, until it prints its own address.
 * @param {string[]} command
 * @param {Record<string, string>} [more]
 */
export async function serveBy([program, ...words], more = {}) {
  const child = spawn(program, words, {
    cwd: REPO,
    env: { ...env, ...more },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(child, "exit");
  const addresses = [];
  process.on("exit", () => child.kill());
  for await (const line of createInterface(child.stdout)) {
    if (line.includes("?secret=")) addresses.push(new URL(line.trim()));
    if (line.includes("Ctrl-C")) break;
  }
  const address = addresses.at(-1) ?? assert.fail("it printed no address");
  return {
    address,
    addresses,
    stop: () => {
      child.kill();
      return ended;
    },
  };
}

export const serve = (/** @type {string} */ dir, port = "0") =>
  serveBy(["cargo", "course", "learn", dir, "--browser", "--no-open", "--port", port]);

/**
 * @param {string} what
 * @param {() => unknown} holds
 */
export async function until(what, holds) {
  for (const start = Date.now(); !(await holds()); await setTimeout(100)) {
    assert.ok(Date.now() - start < 300_000, `gave up waiting for ${what}`);
  }
}
