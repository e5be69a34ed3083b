// The page around a game: its bar, the levels that it opens, and a network that fails.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { glide } from "../site.js";
import {
  PHONE,
  POSITION,
  address,
  fingers,
  frames,
  lastStep,
  part,
  place,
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
    ["gl.*.js", (route) => route.abort()],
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

test("the front page's games have help, and none of the author's keys until they are asked for", async (t) => {
  const { page, open } = await site.tab(t, { viewport: { width: 900, height: 520 } });
  await open("index.html");
  await page.getByRole("link", { name: "Play Tetris" }).click();
  await page.locator("body.started").waitFor();
  const doesFall = async () => {
    const before = await state(page);
    await until("the piece to fall", async () => (await state(page)) !== before);
  };
  await page.keyboard.press("Enter");
  await until("play", async () => !/^message/m.test(await state(page)));
  await page.keyboard.press("/");
  await frames(page, 3);
  await doesFall();
  await page.keyboard.press("F1");
  await page.getByRole("dialog").getByText("Space drops it").waitFor();
  await page.keyboard.press("Escape");
  await doesFall();

  await page.getByRole("button", { name: "Help" }).click();
  await reloadedBy(page, () => page.getByText("Turn on the author's keys").click());
  await page.keyboard.press("Enter");
  await until("play", async () => !/^message/m.test(await state(page)));
  await page.keyboard.press("/");
  await frames(page, 3);
  const paused = await state(page);
  await frames(page, 70);
  assert.equal(await state(page), paused);
});

test("a game that is paused, by the kit or by its own message, stops drawing", async (t) => {
  const { page, play } = await site.tab(t);
  await play(lastStep("tetris"), "seed 3");
  await page.evaluate(() => {
    const { clear } = WebGLRenderingContext.prototype;
    Reflect.set(window, "draws", 0);
    WebGLRenderingContext.prototype.clear = function (/** @type {number} */ mask) {
      Reflect.set(window, "draws", Reflect.get(window, "draws") + 1);
      clear.call(this, mask);
    };
  });
  const isDrawing = async () => {
    const before = await page.evaluate("draws");
    await frames(page, 10);
    return (await page.evaluate("draws")) !== before;
  };
  await page.keyboard.press("ArrowLeft");
  for (const key of ["/", "p"]) {
    assert.ok(await isDrawing());
    await page.keyboard.press(key);
    await until("the drawing to stop", async () => !(await isDrawing()));
    await page.keyboard.press(key);
    const before = await state(page);
    await until("play to go on", async () => (await state(page)) !== before);
  }
});

test("a touch that the system cancels moves no block", async (t) => {
  const { page, play } = await site.tab(t, PHONE);
  await play(lastStep("block_slide"), "board\n22......\nend");
  const before = await state(page);
  const touch = await fingers(page);
  await touch("touchStart", await place(page, [70, 585]));
  await until("a block to be held", async () => !/^hand -/m.test(await state(page)));
  await touch("touchMove", await place(page, [270, 585]));
  await frames(page, 5);
  await touch("touchCancel");
  await until("it to be let go", async () => /^hand -/m.test(await state(page)));
  assert.equal(await state(page), before);
});

test("with a phone on its side, Tetris's Pause takes a touch 21 pixels from its middle", async (t) => {
  const { page, play } = await site.tab(t, { ...PHONE, viewport: { width: 740, height: 346 } });
  await play(lastStep("tetris"), "seed 3");
  const { x, y } = await place(page, [390, 40]);
  await page.touchscreen.tap(x, y + 21);
  await until("the pause", async () => /^message Paused/m.test(await state(page)));
});
