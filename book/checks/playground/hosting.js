// Test helpers that publish a project, and serve it as a host such as itch.io does.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { homedir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { REPO, course, scratch } from "./server.js";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".css": "text/css" };

export const WWW = path.join(scratch, "www");

/** It lets a browser keep every file for a day. */
const host = createServer((request, response) => {
  const { pathname } = new URL(request.url ?? "", "http://host");
  const file = path.join(WWW, decodeURIComponent(pathname));
  if (!existsSync(file)) {
    response.writeHead(404).end();
    return;
  }
  const type = TYPES[path.extname(file)] ?? "application/octet-stream";
  response.writeHead(200, { "content-type": type, "cache-control": "max-age=86400" });
  response.end(readFileSync(file));
});
await once(host.listen(0, "127.0.0.1"), "listening");
after(() => {
  host.close();
});
export const { port } = /** @type {import("node:net").AddressInfo} */ (host.address());

/**
 * Publishes a project, and serves what is in its zip under a deep path.
 * @param {string} dir
 * @param {string} name
 */
export function publish(dir, name) {
  const site = path.join(scratch, `${name} site`);
  const served = path.join(WWW, "some/where", name);
  const { status, stdout, stderr } = course(["web", dir, "--out", site]);
  assert.equal(status, 0, stderr);
  assert.doesNotMatch(stdout, /warning/);
  rmSync(served, { recursive: true, force: true });
  mkdirSync(served, { recursive: true });
  assert.equal(spawnSync("unzip", ["-qo", `${site}.zip`, "-d", served]).status, 0);
  assert.deepEqual(readdirSync(served), readdirSync(site), "no old version is left");

  let size = 0;
  for (const file of readdirSync(site)) {
    const bytes = readFileSync(path.join(site, file));
    size += gzipSync(bytes).length;
    for (const folder of [REPO, scratch, `${homedir()}/`]) {
      assert.ok(!bytes.includes(folder), `${file} names ${folder}`);
    }
  }
  assert.ok(size <= 500_000, `${name} is ${size} bytes gzipped`);
  return { site, size, address: `/some/where/${name}/index.html` };
}

/**
 * Wins the starter game that seed 1 gives. Three flips or fewer solve a new board.
 * @param {import("playwright-core").Frame} frame
 * @param {(x: number, y: number) => Promise<void>} press
 */
export async function solveStarter(frame, press) {
  const shown = spawnSync("cargo", ["run", "-q", "-p", "starter_game", "--", "--replay", "-"], {
    cwd: REPO,
    encoding: "utf8",
    input: "show board",
  });
  const dark = [...shown.stdout.replace(/[^.*]/g, "")].reduce(
    (bits, star, at) => bits | (Number(star === ".") << at),
    0,
  );
  const squares = [...Array(16).keys()];
  /** @param {number} at */
  const cross = (at) =>
    squares.reduce(
      (bits, it) =>
        bits | (Number(Math.abs((it >> 2) - (at >> 2)) + Math.abs((it % 4) - (at % 4)) <= 1) << it),
      0,
    );
  const tries = squares.flatMap((a) => squares.flatMap((b) => squares.map((c) => [a, b, c])));
  const flips =
    tries.find((three) => three.reduce((bits, at) => bits ^ cross(at), 0) === dark) ??
    assert.fail(shown.stdout);
  const box = (await frame.locator("canvas").boundingBox()) ?? assert.fail();
  const scale = Math.min(box.width / 432, box.height / 492);
  for (const at of flips) {
    await press(
      box.x + box.width / 2 + ((at % 4) - 1.5) * 96 * scale,
      box.y + box.height / 2 + (30 + ((at >> 2) - 1.5) * 96) * scale,
    );
    await setTimeout(300);
  }
}
