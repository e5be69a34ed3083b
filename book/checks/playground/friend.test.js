// A published game, as a friend meets it: in a frame, on a host that lets everything be cached.
import assert from "node:assert/strict";
import { appendFileSync, cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { launch } from "./browser.js";
import { WWW, port, publish, solveStarter } from "./hosting.js";
import { REPO, course, scratch, until } from "./server.js";

/** @typedef {import("playwright-core").Frame} Frame */

const EVERY_KEY = [
  ..."abcdefghijklmnopqrstuvwxyz0123456789,./;'[]-=`",
  ...["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Space", "Enter", "Escape", "Backspace"],
  ...["F2", "F2", "F3", "F3", "F4", "F6", "F7", "F8", "NumpadDivide", "NumpadDecimal"],
];

const browser = await launch();
after(() => browser.close());

/** @param {string} owner */
function newGame(owner) {
  const dir = path.join(scratch, owner, "my_idea");
  assert.equal(course(["new", dir]).status, 0);
  return dir;
}
const dir = newGame("first");

/**
 * @param {string} file
 * @param {string} old
 * @param {string} text
 */
function edit(file, old, text) {
  const before = readFileSync(path.join(dir, file), "utf8");
  assert.ok(before.includes(old), old);
  writeFileSync(path.join(dir, file), before.replace(old, text));
}

/** @param {Frame} frame */
const state = (frame) =>
  frame.evaluate(
    () =>
      new Promise((done) => {
        addEventListener("message", ({ data }) => data.type === "print" && done(data.text));
        postMessage("show", "/");
      }),
  );

/** @param {Frame} frame */
async function started(frame) {
  await frame.locator("body.started").waitFor({ timeout: 300_000 });
  return frame;
}

const context = await browser.newContext({ viewport: { width: 390, height: 700 } });
const page = await context.newPage();
page.setDefaultTimeout(60_000);
/** @param {string} address */
async function openAlone(address) {
  await page.goto(`http://box.test:${port}${address}`);
  return started(page.mainFrame());
}
let address = "";

test("version 1 waits for a click in the book's frame, takes every key, and saves a best", async () => {
  ({ address } = publish(dir, "idea"));
  const chapter = readFileSync(path.join(REPO, "book/src/kit/publishing.md"), "utf8");
  const frameTag = /<iframe.*/.exec(chapter)?.[0] ?? assert.fail();
  writeFileSync(
    path.join(WWW, "blog.html"),
    '<input autofocus><br>' +
      frameTag.replace("site/index.html", `http://box.test:${port}${address}`) +
      '<p style="height: 3000px">',
  );
  await page.goto(`http://outer.box.test:${port}/blog.html`);
  await page.locator("input").focus();
  const frame = await started(page.frames()[1]);
  await page.keyboard.type("still mine");
  assert.equal(await page.locator("input").inputValue(), "still mine");
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 390);
  await frame.locator("#how").getByText("Light all the stars").waitFor();

  // A frame on itch.io gets no query, so the seed is typed into Help.
  await frame.getByText("Press here to play").click({ force: true });
  await page.keyboard.press("F1");
  await frame.getByRole("dialog").getByText("Light all the stars").waitFor();
  await frame.getByLabel("Game number").fill(" 1 ");
  await Promise.all([frame.waitForURL(/seed=1$/), page.keyboard.press("Enter")]);
  await started(frame);

  const picture = () => frame.locator("canvas").screenshot();
  const before = await picture();
  for (const key of EVERY_KEY) await page.keyboard.press(key);
  await until("the same picture, with nothing over it", async () => before.equals(await picture()));
  await solveStarter(frame, (x, y) => page.mouse.click(x, y));
  await until("a saved best", () =>
    frame.evaluate(() => Object.values(localStorage).some((text) => /"best": 1\b/.test(text))),
  );

  await page.evaluate("scrollTo(0, 2000)");
  await until("a game out of sight to pause", () => frame.evaluate("!paused.hidden"));
});

test("a call to the clock is found before the game is published", () => {
  const tick = "fn tick(&mut self, kit: &mut Kit) {";
  const clock = "\nstd::hint::black_box(std::time::Instant::now());";
  edit("src/game.rs", tick, tick + clock);
  const { status, stderr } = course(["web", dir]);
  assert.equal(status, 1);
  assert.match(stderr, /src\/game\.rs:\d+: .*Instant::now[^]*kit::ticks/);
  edit("src/game.rs", clock, '\nassert!(!kit.pressed(kit::Key::X), "<b>a bug</b>");');
});

test("version 2 arrives through a warm cache, under a new title, and has the same best", async () => {
  // It also has a feature, a build script with a dependency, and a patched crate of its own.
  const library = path.join(dir, "words");
  mkdirSync(path.join(library, "src"), { recursive: true });
  writeFileSync(
    path.join(library, "Cargo.toml"),
    '[package]\nname = "words"\nversion = "9.0.0"\nedition = "2024"\nlicense = "MIT"\n',
  );
  writeFileSync(path.join(library, "LICENSE"), "Copyright the makers of words");
  writeFileSync(path.join(library, "src/lib.rs"), "pub fn two() -> &'static str { file!() }");
  writeFileSync(
    path.join(dir, "build.rs"),
    'fn main() { println!("cargo::rustc-env=BUILT={}", words::two().ends_with(".rs")); }',
  );
  edit("Cargo.toml", "[dependencies]", '[dependencies]\nwords = "9"');
  appendFileSync(
    path.join(dir, "Cargo.toml"),
    '\n[features]\ndefault = ["second"]\nsecond = []\n[build-dependencies]\nwords = "9"\n' +
      '[patch.crates-io]\nwords = { path = "words" }\n',
  );
  const parts = 'cfg!(feature = "second"), env!("BUILT"), words::two()';
  edit("src/main.rs", '"My Idea"', `&format!("Two {} {} {}", ${parts})`);
  assert.equal(await (await openAlone(address)).title(), "My Idea");
  const { site } = publish(dir, "idea");

  await page.goto("about:blank");
  const frame = await openAlone(address);
  assert.equal(await frame.title(), "Two true true words/src/lib.rs");
  assert.match(await state(frame), /^best 1$/m);
  const licences = readFileSync(path.join(site, "licences.txt"), "utf8");
  assert.match(licences, /^words 9.0.0 \(MIT\)\n=+\n\nCopyright the makers of words/m);
  assert.match(licences, /^lexopt .*\n=+\n\nCopyright .*Verbeek/m);
  assert.doesNotMatch(licences, /grid_games_checker|regex/, "only tests use these");
});

test("a panic, a bad seed and blocked storage each get a player's message", async () => {
  const frame = await openAlone(address);
  /** @param {string} details */
  async function showsFolded(details) {
    const alert = frame.getByRole("alert").filter({ hasText: details });
    assert.ok(!(await alert.innerText()).includes(details));
    await alert.locator("summary").click();
    assert.ok((await alert.innerText()).includes(details));
  }
  async function restart() {
    await Promise.all([page.waitForEvent("load"), frame.locator("#again:text('Restart')").click()]);
    await started(frame);
  }
  await page.keyboard.press("x");
  await frame.getByText("Sorry, the game has stopped").waitFor();
  await showsFolded("<b>a bug</b>");
  await restart();

  await page.goto(`http://box.test:${port}${address}?seed=forty`);
  await frame.getByText("The game number in this link").waitFor();
  await showsFolded("forty");
  await restart();

  // A private window, as this is, gives no storage to a frame from another site.
  await page.goto(`http://127.0.0.1:${port}/blog.html`);
  const guest = await started(page.frames()[1]);
  await guest.getByText("not letting the game save").waitFor();
  await guest.getByRole("button", { name: "Play on" }).click();
  assert.ok(await guest.getByRole("button", { name: "Restart" }).isVisible());
});

test("another game of the same name has its own best, and one with no ID keeps its old save", async () => {
  const other = newGame("second");
  const { site, address } = publish(other, "other");
  const frame = await openAlone(address);
  await frame.evaluate(() => {
    localStorage["grid_games/my_idea"] = '{"version": 1, "numbers": {"best": 7}}';
  });
  assert.match(await state(await openAlone(address)), /^best 0$/m);

  // Projects from earlier releases have no ID.
  const old = path.join(WWW, "old");
  cpSync(site, old, { recursive: true });
  const about = JSON.parse(readFileSync(path.join(old, "game.json"), "utf8"));
  writeFileSync(path.join(old, "game.json"), JSON.stringify({ ...about, id: null }));
  assert.match(await state(await openAlone("/old/index.html")), /^best 7$/m);
});
