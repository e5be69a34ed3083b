// Rewinding, panics and the rest of the kit's input, on the tests' own game.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  PHONE,
  buildForWeb,
  fingers,
  frames,
  lastStep,
  part,
  place,
  startPlaying,
  until,
} from "./helpers.js";

const probe = buildForWeb("tests/probe");
const site = await startPlaying();
after(site.stop);

/**
 * Plays the probe in a step's place, with what `runStep` returns as `window.game`.
 * @param {import("node:test").TestContext} t
 * @param {string} [scene]
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
async function playProbe(t, scene, options) {
  const { page, play } = await site.tab(t, options);
  await page.route("**/*.wasm", (route) => route.fulfill({ path: probe }));
  await page.route("**/runtime.js", async (route) => {
    const spy =
      "const real = runStep; runStep = async (...all) => (window.game = await real(...all));";
    await route.fulfill({ body: `${await (await route.fetch()).text()}\n${spy}` });
  });
  await play(lastStep("pop_drop"), scene);
  /** @param {string} call */
  const game = (call) => page.evaluate(`game.${call}`);
  /**
   * @returns {Promise<{tick: number, last: number, isPaused: boolean, panic?:
   *   Record<string, string | number>}>}
   */
  const status = () => page.evaluate("game.status()");
  return { page, game, status };
}

test("a game is rewound by key and by the page, and starts again from its scene", async (t) => {
  const { page, game, status } = await playProbe(t, "press space\nticks 40");
  await page.keyboard.press("/");
  await until("the pause", async () => (await status()).isPaused);
  const { last } = await status();
  await page.keyboard.press(",");
  await until("a tick back", async () => (await status()).tick === last - 1);
  await game("seek(20)");
  assert.equal(await part(page, /age \d+\npresses \d+/), "age 20\npresses 1");
  assert.deepEqual([(await status()).tick, (await status()).last], [20, last]);

  await game("restart()");
  assert.equal(await part(page, /age \d+\npresses \d+/), "age 20\npresses 1");
  assert.deepEqual([(await status()).last, (await status()).isPaused], [20, true]);
  await page.keyboard.press("Space");
  await until("play to go on", async () => (await part(page, /presses \d+/)) === "presses 2");
});

test("a best that is set after a rewind, or after a panic, is saved", async (t) => {
  const { page, status } = await playProbe(t);
  /** @param {number} best */
  const isSaved = (best) =>
    until(`a best of ${best}`, async () =>
      `${await page.evaluate('localStorage["grid_games/probe"]')}`.includes(`"best": ${best}\n`),
    );
  await frames(page, 5);
  await page.keyboard.press(",");
  await until("the rewind", async () => (await status()).isPaused);
  await page.keyboard.press("Space");
  await isSaved(1);
  await frames(page, 20);
  await page.keyboard.press("p");
  await until("the panic", async () => (await status()).panic && (await status()).isPaused);
  await page.keyboard.press(",");
  await frames(page, 5);
  await page.keyboard.press("Space");
  await isSaved(2);
});

for (const [faults, message, tick] of /** @type {const} */ ([
  ["40 0", "too old", 40],
  ["0 30", "cannot draw", 30],
])) {
  test(`after the panic "${message}" the game is back before it, and can be rewound`, async (t) => {
    const { page, game, status } = await playProbe(t, `faults ${faults}\nticks 2`);
    await page.keyboard.press("Space");
    await until(
      "the game to come back",
      async () => (await status()).panic && (await status()).isPaused,
    );
    const { panic, tick: good } = await status();
    assert.deepEqual([panic?.message, panic?.file], [message, "src/main.rs"]);
    // A slow frame plays several ticks before it draws.
    assert.ok(good < tick && good >= tick - 16, `${good}`);
    assert.match(`${await game("scene()")}`, /key_down space/);
    await page.keyboard.press(",");
    await until("a tick back", async () => (await part(page, /age \d+/)) === `age ${good - 1}`);
  });
}

test(
  "digits, Tab, typed letters, " + "the right button and the wheel reach a game that uses them",
  async (t) => {
    const { page } = await playProbe(t, "ticks 1");
    for (const key of ["1", "Tab", "Backspace", "Shift+A", ";"]) await page.keyboard.press(key);
    const { x, y } = await place(page, [100, 100]);
    await page.mouse.click(x, y, { button: "right" });
    await page.mouse.wheel(0, -100);
    await until("the wheel", async () => (await part(page, /seen.*/)).includes("wheel"));
    assert.match(
      await part(page, /seen.*/),
      /^seen 1 Tab Backspace A ; right:(99|100|101) wheel:1$/,
    );
  },
);

test("a long press is a right click, and no tap", async (t) => {
  const { page } = await playProbe(t, "ticks 1", PHONE);
  const touch = await fingers(page);
  const at = await place(page, [100, 100]);
  await touch("touchStart", at);
  await until("the long press", async () => (await part(page, /seen.*/)).includes("right"));
  await touch("touchEnd");
  await page.touchscreen.tap(at.x, at.y);
  await until("the tap", async () => (await part(page, /seen.*/)).includes("tap"));
  assert.match(await part(page, /seen.*/), /^seen right:\d+ tap$/);
});

test("a key that the game first reads in play gets its touch key then", async (t) => {
  const { page } = await playProbe(t, "ticks 1", PHONE);
  /** @param {string} name */
  const touchKey = (name) => page.locator("#keys").getByRole("button", { name, exact: true });
  await touchKey("M").waitFor();
  assert.equal(await touchKey("O").count(), 0);
  // The probe reads O only once M has been held. M also plays a broken sound, so F2 mutes it.
  await page.keyboard.press("F2");
  await frames(page, 3);
  await page.keyboard.down("m");
  await touchKey("O").waitFor();
});
