// `cargo course new`, and `cargo course web DIR`.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { launch, workbench } from "./browser.js";
import { port, publish, solveStarter } from "./hosting.js";
import { REPO, course, project, scratch, serve, until } from "./server.js";

const TITLE = `</title><img src=x onerror=alert(1)> "Zoë's" & co`;
const browser = await launch();
after(() => browser.close());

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
      await frame.locator("img, header a").count(),
    ],
    [TITLE, TITLE, 0],
  );

  await frame.locator("#paused").tap();
  await solveStarter(frame, (x, y) => page.touchscreen.tap(x, y));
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

test("a program is packed with its licences and its ID, and with no path of this machine", () => {
  // Only to build more quickly.
  const { status, stderr } = course(["pack", own], { CARGO_PROFILE_PROGRAM_OPT_LEVEL: "0" });
  assert.equal(status, 0, stderr);
  const folder = path.join(scratch, "a friend's");
  mkdirSync(folder);
  assert.equal(spawnSync("unzip", ["-q", path.join(own, "program.zip"), "-d", folder]).status, 0);
  assert.match(readFileSync(path.join(folder, "licences.txt"), "utf8"), /^libloading .*ISC/m);
  const program = path.join(folder, "my_star_light");
  const shown = spawnSync(program, ["--replay", "-"], { input: "show", encoding: "utf8" });
  assert.match(shown.stdout, /^board/);
  const bytes = readFileSync(program, "latin1");
  const config = readFileSync(path.join(own, ".cargo/config.toml"), "utf8");
  assert.ok(bytes.includes(/my_star_light_\w{16}/.exec(config)?.[0] ?? assert.fail(config)));
  for (const folder of [REPO, scratch, `${homedir()}/`]) assert.ok(!bytes.includes(folder), folder);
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
