// Best scores and progress in localStorage.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { lastStep, runNative, part, startPlaying, state, until } from "./helpers.js";

/** @typedef {import("playwright-core").Page} Page */

const site = await startPlaying();
after(site.stop);

const KEY = "grid_games/pop_drop";
const STEP = lastStep("pop_drop");
/** @param {number} best */
const saved = (best) => JSON.stringify({ version: 1, numbers: { best } });

/** A game whose first shot, straight up, scores. */
const seed = [...Array(200).keys()].find(
  (seed) => runNative(STEP, `seed ${seed}\npress space\nwait 2\nshow score`).trim() !== "score 0",
);
const LUCKY = `${STEP}&seed=${seed}`;

/**
 * @param {Page} page
 * @param {string} name
 */
const number = async (page, name) =>
  Number(await part(page, new RegExp(`(?<=^${name} )\\d+`, "m")));
/** @param {Page} page */
const storage = (page) => page.evaluate(() => ({ ...localStorage }));
/**
 * @param {Page} page
 * @param {string} text
 */
const put = (page, text) =>
  page.evaluate(([key, text]) => localStorage.setItem(key, text), [KEY, text]);

/** @param {Page} page */
async function score(page) {
  await page.keyboard.press("Enter");
  await until("the opening message to close", async () => !/^message/m.test(await state(page)));
  await page.keyboard.press("Space");
  await until("a score", () => number(page, "score"));
  return number(page, "score");
}

test("a best score survives a reload", async (t) => {
  const { page, play } = await site.tab(t);
  await play(LUCKY);
  assert.equal(await number(page, "best"), 0);
  const best = await score(page);
  await play(STEP);
  assert.deepEqual([await number(page, "score"), await number(page, "best")], [0, best]);
});

test("a solved level survives a reload", async (t) => {
  const { page, play } = await site.tab(t);
  await play(lastStep("sokoban"));
  assert.equal(await number(page, "level"), 1);
  await page.keyboard.press("Enter");
  await until("a level to open", async () => /^screen play/m.test(await state(page)));
  await page.keyboard.press("ArrowRight");
  await until("it to be saved", async () => "grid_games/sokoban" in (await storage(page)));
  await play(lastStep("sokoban"));
  assert.equal(
    await number(page, "level"),
    2,
    "the menu opens on the first level that is not solved",
  );
});

test("a game begun from a scene saves nothing", async (t) => {
  const { page, play } = await site.tab(t);
  await play(STEP, `seed ${seed}\npress space\nwait 1.5`);
  assert.ok((await number(page, "best")) > 0);
  assert.deepEqual(await storage(page), {});
});

test("a tab shows, and never lowers, the best that another has saved since it opened", async (t) => {
  const { page, play } = await site.tab(t);
  await play(LUCKY);
  const other = await page.context().newPage();
  await other.goto(`${site.base}player/index.html`);
  await put(other, saved(9000));
  await other.close();
  await until("this tab to show it", async () => (await number(page, "best")) === 9000);
  await score(page);
  await play(STEP);
  assert.equal(await number(page, "best"), 9000);
});

test("damaged data is set aside, and a later version's is left alone", async (t) => {
  const { page, play, open } = await site.tab(t);
  await open("player/index.html");
  for (const damage of ['{"vers', ""]) {
    await put(page, damage);
    await play(LUCKY);
    await page
      .getByRole("status")
      .getByText(/cannot read grid_games\/pop_drop/)
      .waitFor();
  }
  const best = await score(page);
  const { [KEY]: now, ...aside } = await storage(page);
  assert.deepEqual(aside, { [`${KEY}.damaged-1`]: '{"vers', [`${KEY}.damaged-2`]: "" });
  assert.deepEqual(JSON.parse(now), JSON.parse(saved(best)));

  await put(page, '{"version": 2}');
  await play(LUCKY);
  await score(page);
  assert.equal((await storage(page))[KEY], '{"version": 2}');
});

test("play goes on where storage is blocked, or full", async (t) => {
  const faults = {
    "nothing will be saved: Blocked": () => {
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("Blocked", "SecurityError");
        },
      });
    },
    "cannot save: Full": () => {
      Storage.prototype.setItem = () => {
        throw new DOMException("Full", "QuotaExceededError");
      };
    },
  };
  for (const [warning, fault] of Object.entries(faults)) {
    await t.test(warning, async (t) => {
      const { page, play } = await site.tab(t);
      await page.addInitScript(fault);
      await Promise.all([
        page.getByRole("status").getByText(warning).waitFor(),
        play(LUCKY).then(() => score(page)),
      ]);
      assert.ok((await number(page, "best")) > 0);
    });
  }
});
