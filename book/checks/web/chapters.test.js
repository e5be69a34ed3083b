// Games inside the book's pages: openings, scenes that can be edited, and links that carry them.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { chaptersWith, source } from "../site.js";
import {
  LAPTOP,
  PHONE,
  chapterWith,
  frames,
  gameOf,
  messages,
  lastStep,
  runNative,
  openScene,
  running,
  startPlaying,
  state,
  steps,
  until,
} from "./helpers.js";

/** @typedef {import("playwright-core").Page} Page */

const site = await startPlaying();
after(site.stop);

const STEP = "pop_drop_step4";
const CHAPTER = "pop_drop/step4.html";

/** @param {Page} page */
const aim = async (page) => /^aim (.*)/m.exec(await state(page))?.[1];

test("every chapter opens with its step, and every scene can be run", () => {
  for (const step of steps) {
    const html = source(`${step.replace("_step", "/step")}.html`);
    assert.ok(html.includes(`class="opening" data-step="${step}" data-playable`), step);
    assert.equal(html.includes("data-previous"), !step.endsWith("_step1"), step);
  }
  /** @param {string} file */
  const isStill = (file) => /class="scene"(?![^>]*data-playable)/.test(source(file));
  assert.deepEqual(chaptersWith('class="scene"').filter(isStill), []);
});

test("nothing loads until Play; then the arrows are the game's, until Tab", async (t) => {
  const { page, open } = await site.tab(t, LAPTOP);
  /** @type {string[]} */
  const loaded = [];
  page.on("request", (request) => loaded.push(request.url()));
  await open(CHAPTER);
  assert.deepEqual(
    loaded.filter((url) => /\/(play|player)\//.test(url)),
    [],
  );

  await page.getByRole("button", { name: "Play", exact: true }).press("Enter");
  const game = await running(page);
  const scrolled = () => page.evaluate(() => scrollY);
  const before = await aim(page);
  const top = await scrolled();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.down("ArrowRight");
  await until("the aim to turn", async () => (await aim(page)) !== before);
  assert.deepEqual([page.url(), await scrolled()], [site.base + CHAPTER, top]);

  // Right is still down as the focus goes, so the game never hears it come up.
  await page.keyboard.press("Tab");
  await page.keyboard.up("ArrowRight");
  assert.equal(await page.locator(":focus").innerText(), "Back to the game");
  await game.getByText("Paused").waitFor();
  await page.keyboard.press("Space");
  await game.getByText("Paused").waitFor({ state: "hidden" });
  await page.keyboard.press("ArrowLeft", { delay: 300 });
  await frames(game, 5);
  const rested = await aim(page);
  await frames(game, 5);
  assert.equal(await aim(page), rested);
  assert.ok(Number(rested) < -20, "Left turned it back, so Right was let go");

  await page.mouse.wheel(0, 1500);
  await until("the wheel to scroll the page", async () => (await scrolled()) > top + 1000);
  await game.getByText("Paused").waitFor();
});

test("Play is a few Tabs away, and Close gives the arrows back to the book", async (t) => {
  const { page, open } = await site.tab(t, { viewport: { width: 1280, height: 720 } });
  await open("tetris/step3.html");
  for (const key of ["Tab", "Enter", "Tab", "Tab"]) await page.keyboard.press(key);
  assert.equal(await page.locator(":focus").innerText(), "Play");
  await page.keyboard.press("Enter");
  await running(page);
  await page.locator(".opening").getByRole("button", { name: "Close" }).click();
  assert.equal(await page.locator("iframe").count(), 0);
  assert.equal(await page.locator(":focus").innerText(), "Play");
  await page.keyboard.press("ArrowRight");
  await page.waitForURL(/step4/);
});

test("the switch plays the step before, on the same board", async (t) => {
  const { page, open } = await site.tab(t, LAPTOP);
  await open(CHAPTER);
  /** @param {string} name */
  const after = async (name) => {
    await page.getByRole("button", { name, exact: true }).click();
    await running(page);
    return state(page);
  };
  const four = await after("Play");
  const three = await after("Step 3");
  const another = await after("New game");
  assert.equal(three, four.replace("score 0\n", ""));
  assert.notEqual(three, four);
  assert.notEqual(another, three);
});

test("a drag that ends outside the game lets go", async (t) => {
  const { page, open } = await site.tab(t, LAPTOP);
  await open(`block_slide/step3.html#${new URLSearchParams({ scene: "board\n22......\nend" })}`);
  await running(page);
  await page.getByText("You can play now").waitFor();
  const box = (await page.frames()[1].locator("canvas").boundingBox()) ?? assert.fail();
  await page.mouse.move(box.x + box.width * 0.12, box.y + box.height * 0.91);
  await page.mouse.down();
  await until("a block in the hand", async () => /^hand \d/m.test(await state(page)));
  await page.mouse.move(box.x + box.width + 20, box.y + box.height * 0.5, { steps: 3 });
  await page.mouse.up();
  await until("it to be put down at the wall", async () =>
    /^\.{6}22\nend\nhand -/m.test(await state(page)),
  );
});

test("an edited scene prints what the command line prints, and then hands over", async (t) => {
  const { page, open } = await site.tab(t, LAPTOP);
  await open(chapterWith("scene", STEP));
  const { figure, run, press, printed, isOver } = await openScene(page);
  const edited =
    "board\n. . . B B . C .\nend\nloaded B\nshow\npress space\nwait 1.2\nshow board score";
  await run(edited);
  await isOver();
  assert.equal(await printed(), runNative(STEP, edited));
  await page.keyboard.press("ArrowLeft");
  await until("the aim to turn", async () => (await aim(page)) !== "-90");
  const count = (await messages(page, "print")).length;
  await press("Show it now");
  await until("the state", async () => (await messages(page, "print")).length > count);

  for (const bad of [
    "seed 1\nwiat 3",
    "board\nA A Z . . . . .\nend",
    "<img src=x onerror=alert(1)> é",
  ]) {
    await run(bad);
    await figure.getByText("It stopped").waitFor();
    assert.equal(`${await printed()}\n`, runNative(STEP, bad));
  }
  await run("seed 1\nwiat 3\nshow");
  await figure.getByText("It stopped").waitFor();
  await page.keyboard.type("wait 0.1");
  await page.keyboard.press("ArrowLeft");
  assert.equal(
    await figure.locator("textarea").inputValue(),
    "seed 1\nwait 0.1\nshow",
    "the faulty line was selected",
  );
  await press("Reset");
  assert.equal(
    await figure.locator("textarea").inputValue(),
    await figure.getAttribute("data-scene"),
  );
});

test("on a phone, games fit the page and satisfy axe", async (t) => {
  const { page, open } = await site.tab(t, PHONE);
  for (const step of ["tetris_step6", "sokoban_step7"]) {
    const starts = {
      opening: () => page.getByRole("button", { name: "Play", exact: true }).tap(),
      scene: () => openScene(page),
    };
    for (const [kind, start] of Object.entries(starts)) {
      const file = chapterWith(kind, step);
      await open(file);
      await start();
      const game = await running(page);
      await game.getByRole("button", { name: "Left" }).waitFor();
      await until("all of the game to be in view", async () => {
        const { x, y, width, height } =
          (await page.locator("iframe").boundingBox()) ?? assert.fail();
        return (
          x >= 0 &&
          y >= 0 &&
          x + width <= PHONE.viewport.width &&
          y + height <= PHONE.viewport.height
        );
      });
      if (!file.startsWith("sokoban")) continue;
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() =>
        Reflect.get(window, "axe").run(".playing", { iframes: false }),
      );
      assert.deepEqual(violations, []);
    }
  }
});

test("the front page links to each finished game", async (t) => {
  const { page, open } = await site.tab(t, PHONE);
  await open("index.html");
  const links = await page
    .locator(".games a.play")
    .evaluateAll((all) => all.map((it) => it.getAttribute("href")?.match(/step=(\w+)&player$/)?.[1]));
  assert.deepEqual(links.sort(), [...new Set(steps.map(gameOf))].map(lastStep));
  await page.getByRole("link", { name: "Play Tetris" }).tap();
  await page.locator("body.started").waitFor();
  await page.getByRole("link", { name: "Book" }).tap();
  await page.locator(".games").waitFor();
});

test("with scripts off, and in print, a chapter has its pictures and no games", async (t) => {
  const still = await site.tab(t, { javaScriptEnabled: false });
  for (const file of [CHAPTER, "index.html"]) {
    await still.open(file);
    assert.ok(await still.page.locator(".screen img").first().isVisible());
    assert.equal(await still.page.locator(".play:visible, .run-it").count(), 0);
  }

  const { page, open } = await site.tab(t, LAPTOP);
  await open(CHAPTER);
  await page.getByRole("button", { name: "Play", exact: true }).click();
  /** @param {string} still */
  const isPrinted = async (still) => {
    await page.emulateMedia({ media: "print" });
    assert.equal(await page.locator(":is(iframe, textarea, .play, .control):visible").count(), 0);
    assert.ok(await page.locator(still).isVisible());
    await page.emulateMedia({ media: "screen" });
  };
  await isPrinted(".opening img");
  await open(chapterWith("scene", STEP));
  await openScene(page);
  await isPrinted(".playing .scene-text");
});
