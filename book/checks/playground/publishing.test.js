// `cargo course new`, and `cargo course web DIR`.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { launch, workbench } from "./browser.js";
import { REPO, course, project, scratch, serve, until } from "./server.js";

const TITLE = `</title><img src=x onerror=alert(1)> "Zoë's" & co`;
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".css": "text/css" };

const host = createServer((request, response) => {
  const file = path.join(
    scratch,
    "www",
    decodeURIComponent(new URL(request.url ?? "", "http://host").pathname),
  );
  if (!existsSync(file)) {
    response.writeHead(404).end();
    return;
  }
  response
    .writeHead(200, { "content-type": TYPES[path.extname(file)] ?? "application/octet-stream" })
    .end(readFileSync(file));
});
await once(host.listen(0, "127.0.0.1"), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (host.address());
const browser = await launch();
after(() => {
  host.close();
  return browser.close();
});

/**
 * Publishes a project, and serves what is in its zip under a deep path.
 * @param {string} dir
 * @param {string} name
 */
function publish(dir, name) {
  const site = path.join(scratch, `${name} site`);
  const served = path.join(scratch, "www/some/where", name);
  const { status, stderr } = course(["web", dir, "--out", site]);
  assert.equal(status, 0, stderr);
  mkdirSync(served, { recursive: true });
  assert.equal(spawnSync("unzip", ["-qo", `${site}.zip`, "-d", served]).status, 0);
  assert.deepEqual(readdirSync(served), readdirSync(site));
  assert.match(
    readFileSync(path.join(served, "licences.txt"), "utf8"),
    /Noto Sans[^]*Permission is hereby granted[^]*Apache License/,
  );
  const size = readdirSync(site).reduce(
    (sum, file) => sum + gzipSync(readFileSync(path.join(site, file))).length,
    0,
  );
  assert.ok(size <= 500_000, `${name} is ${size} bytes gzipped`);
  return { site, size, address: `/some/where/${name}/index.html` };
}

const own = path.join(scratch, "star-light");
assert.equal(course(["new", own]).status, 0);

test("a new game passes its own test, and runs in the playground", async (t) => {
  assert.match(course(["check", own]).stdout, /Rules that hold: 1 of 1/);
  const server = await serve(own);
  const page = await browser.newPage();
  t.after(() => Promise.all([server.stop(), page.close()]));
  page.setDefaultTimeout(400_000);
  await page.goto(`${server.address}`);
  const { button, game, says } = workbench(page);
  await button("Run").click();
  await says(/Rules that hold: 1 of 1/);
  assert.equal(await game.contentFrame().locator("body.started").count(), 1);
});

test("the book's worked example, laid over a new game, passes its own tests", () => {
  const mines = path.join(scratch, "mines");
  assert.equal(course(["new", mines]).status, 0);
  assert.ok(!existsSync(path.join(mines, "minesweeper")));
  rmSync(path.join(mines, "checks"), { recursive: true });
  cpSync(path.join(REPO, "book/starter/minesweeper"), path.join(mines, "src"), { recursive: true });
  renameSync(path.join(mines, "src/checks"), path.join(mines, "checks"));
  assert.match(course(["check", mines]).stdout, /Rules that hold: 3 of 3/);
});

test("a new game's site plays by touch in another origin's frame, with sound, a saved best and a title that stays text", async (t) => {
  const main = path.join(own, "src/main.rs");
  writeFileSync(main, readFileSync(main, "utf8").replace('"Star Light"', JSON.stringify(TITLE)));
  const { site, size, address } = publish(own, "own");
  t.diagnostic(`${size} bytes gzipped`);
  const page = await browser.newPage({ viewport: { width: 460, height: 620 }, hasTouch: true });
  page.setDefaultTimeout(300_000);
  /** @type {string[]} */
  const problems = [];
  page
    .on("pageerror", (error) => problems.push(`${error}`))
    .on("dialog", (dialog) => problems.push(dialog.message()));
  page.on("response", (response) => {
    if (!(response.ok() || response.url().endsWith("favicon.ico"))) problems.push(response.url());
  });
  await page.addInitScript(() => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (
      /** @type {[number?, number?, number?]} */ ...words
    ) {
      if ((this.buffer?.duration ?? 0) > 0.05) Reflect.set(window, "hasSounded", true);
      start.apply(this, words);
    };
  });
  writeFileSync(
    path.join(scratch, "www/outer.html"),
    `<iframe src="http://box.test:${port}${address}?seed=1" width="440" height="580"></iframe>`,
  );
  // Another origin of the same site. A private window, as this is, gives no storage to a frame
  // from another site.
  await page.goto(`http://outer.box.test:${port}/outer.html`);
  const frame = page.frames()[1];
  await frame.locator("body.started").waitFor();
  assert.deepEqual(
    [
      await frame.title(),
      await frame.locator("h1").textContent(),
      await frame.locator("img, a").count(),
    ],
    [TITLE, TITLE, 0],
  );

  // Three flips or fewer solve a new board, and the desktop's build says which board seed 1
  // gives.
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
  const taps =
    tries.find((three) => three.reduce((bits, at) => bits ^ cross(at), 0) === dark) ??
    assert.fail(shown.stdout);
  const box = (await frame.locator("canvas").boundingBox()) ?? assert.fail();
  const scale = Math.min(box.width / 432, box.height / 492);
  for (const at of taps) {
    await page.touchscreen.tap(
      box.x + box.width / 2 + ((at % 4) - 1.5) * 96 * scale,
      box.y + box.height / 2 + (30 + ((at >> 2) - 1.5) * 96) * scale,
    );
    await page.waitForTimeout(300);
  }
  await until("a saved best", () =>
    frame.evaluate(() => Object.values(localStorage).some((text) => /"best": 1\b/.test(text))),
  );
  await until("a sound", () => frame.evaluate("window.hasSounded"));
  assert.deepEqual(problems, []);
  await page.close();

  writeFileSync(`${site}.zip`, "mine");
  assert.match(course(["web", own, "--out", site]).stderr, /is there already/);
  assert.match(course(["web", own, "--out", path.join(own, "src")]).stderr, /is there already/);
  assert.equal(readFileSync(`${site}.zip`, "utf8"), "mine");
  assert.match(course(["web", path.join(scratch, "nowhere")]).stderr, /no project in/);
});

test("a started project and one made by hand are published too, with touch keys", async (t) => {
  const byHand = path.join(scratch, "coins");
  cpSync(path.join(REPO, "book/src/kit/coins.rs"), path.join(byHand, "src/main.rs"));
  const kit =
    `kit = { package = "grid_games_kit", ` +
    `path = ${JSON.stringify(path.join(REPO, "shared/kit"))} }`;
  const rest = 'macroquad = "0.4.16"\nrand = { version = "0.10", default-features = false }';
  writeFileSync(
    path.join(byHand, "Cargo.toml"),
    `[package]\nname = "coins"\nversion = "0.1.0"\nedition = ` +
      `"2024"\n[dependencies]\n${kit}\n${rest}\n`,
  );
  cpSync(path.join(REPO, "Cargo.lock"), path.join(byHand, "Cargo.lock"));
  for (const [dir, title] of [
    [byHand, "Coins"],
    [project("started", "sokoban_step9").dir, "Sokoban"],
  ]) {
    const { size, address } = publish(dir, title);
    t.diagnostic(`${title}: ${size} bytes gzipped`);
    const page = await browser.newPage({
      viewport: { width: 380, height: 600 },
      hasTouch: true,
      isMobile: true,
    });
    await page.goto(`http://127.0.0.1:${port}${address}`);
    await page.locator("body.started").waitFor({ timeout: 300_000 });
    assert.equal(await page.title(), title);
    assert.equal(await page.locator("#keys button:visible").count(), title === "Coins" ? 2 : 0);
    await page.close();
  }
});
