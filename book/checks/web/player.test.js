// The page around a game: its bar, the levels that it opens, and a network that fails.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { glide } from "../site.js";
import {
  POSITION,
  address,
  frames,
  lastStep,
  part,
  startPlaying,
  state,
  until,
} from "./helpers.js";

/** @typedef {import("playwright-core").Page} Page */

const site = await startPlaying();
after(site.stop);

const TWO_LEVELS = "######\n#@-$.#\n######\n\n#####\n#.$@#\n#####\n";

/**
 * @param {Page} page
 * @param {Buffer} buffer
 */
async function choose(page, buffer) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    glide(page, page.getByRole("button", { name: "Open levels" })),
  ]);
  await chooser.setFiles({ name: "my levels.txt", mimeType: "text/plain", buffer });
}

/**
 * @param {Page} page
 * @param {() => Promise<unknown>} action
 */
async function reloadedBy(page, action) {
  await Promise.all([page.waitForEvent("load"), action()]);
  await page.locator("body.started").waitFor();
}

test("a collection stays until it is closed, and a wrong file ends no game", async (t) => {
  const { page, play } = await site.tab(t, { viewport: { width: 320, height: 500 } });
  const levels = () => part(page, /^levels .*/m);
  await play(lastStep("sokoban"));
  const own = await levels();
  // 1.6 MB, half of it zeros.
  const large = Buffer.from(
    `\ufeff${TWO_LEVELS}\n${`; ${"é".repeat(77)}\n`.repeat(10_000)}`,
    "utf16le",
  );
  await reloadedBy(page, () => choose(page, large));
  assert.equal(await levels(), "levels 2");
  await reloadedBy(page, () => page.reload());
  assert.equal(await levels(), "levels 2");
  assert.equal(
    await page.evaluate(() => document.documentElement.scrollWidth),
    320,
    "the bar fits, with all its buttons",
  );

  await page.keyboard.press("Enter");
  await until("a level to open", async () => /^screen play/m.test(await state(page)));
  await page.keyboard.press("ArrowRight");
  await until("a move", async () => /^moves 1/m.test(await state(page)));
  const board = await part(page, POSITION.sokoban);
  await choose(page, Buffer.from("<b>no levels here</b>"));
  await page.getByRole("status").getByText("error: my levels.txt: ").waitFor();
  await choose(page, Buffer.alloc(17 << 20, " "));
  await page.getByRole("status").getByText("over the limit").waitFor();
  assert.equal(await part(page, POSITION.sokoban), board);

  await reloadedBy(page, () => page.getByRole("button", { name: "Restart" }).click());
  assert.equal(await levels(), "levels 2");
  await reloadedBy(page, () => page.getByRole("button", { name: "Built-in" }).click());
  assert.equal(await levels(), own);
});

test("a game waits while the focus is on the bar", async (t) => {
  const { page, play } = await site.tab(t);
  await play(lastStep("tetris"), "seed 3");
  await page.keyboard.press("ArrowLeft");
  for (const leave of [
    () => page.keyboard.press("Shift+Tab"),
    () => glide(page, page.locator("#title")),
  ]) {
    await leave();
    await page.getByText("Paused").waitFor();
    const before = await state(page);
    await frames(page, 70);
    assert.equal(await state(page), before);
    await glide(page, page.locator("#paused"));
    await until("the piece to fall", async () => (await state(page)) !== before);
  }
});

test("sound off is remembered, by the button and by F2", async (t) => {
  const { page, play } = await site.tab(t);
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (/** @type {number | undefined} */ when) {
      if ((this.buffer?.duration ?? 0) > 0.01) Reflect.set(window, "sounded", true);
      start.call(this, when);
    };
  });
  const sound = page.getByRole("button", { name: "Sound" });
  const afterAShot = async () => {
    await play(lastStep("pop_drop"), "seed 3\npress space\nwait 1.5");
    return [
      await sound.getAttribute("aria-pressed"),
      await page.evaluate(() => "sounded" in window),
    ];
  };
  await play(lastStep("tetris"));
  await glide(page, sound);
  assert.deepEqual(await afterAShot(), ["false", false]);
  await page.keyboard.press("F2");
  assert.deepEqual(await afterAShot(), ["true", true]);
});

test("a download that fails is called that, and can be tried again", async (t) => {
  const { page, open, problems } = await site.tab(t);
  /** @type {[string, (route: import("playwright-core").Route) => Promise<void>][]} */
  const faults = [
    ["*.json", (route) => route.abort()],
    [
      "*.json",
      (route) => route.fulfill({ contentType: "text/html", body: "<p>Log in to use this network" }),
    ],
    ["*.wasm", (route) => route.abort()],
    ["*.wasm", (route) => route.fulfill({ status: 503 })],
    [
      "*.wasm",
      async (route) =>
        route.fulfill({ body: (await (await route.fetch()).body()).subarray(0, 9000) }),
    ],
    ["*.ttf", (route) => route.fulfill({ status: 404 })],
    ["gl.js", (route) => route.abort()],
    ["input.js", (route) => route.abort()],
  ];
  for (const [file, fault] of faults) {
    await page.route(`**/${file}`, fault);
    await open(address(lastStep("tetris")));
    await page
      .getByRole("alert")
      .getByText(/^The game could not be downloaded/)
      .waitFor();
    await page.unrouteAll();
  }
  await reloadedBy(page, () => page.getByRole("button", { name: "Try again" }).click());
  assert.deepEqual(
    problems.splice(0).filter((problem) => !problem.startsWith("Failed to load resource")),
    [],
  );
});
