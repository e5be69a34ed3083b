// A reader's own scene in a chapter: it is not lost, its faults are shown, and a link carries it.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { glide } from "../site.js";
import {
  LAPTOP,
  address,
  chapterWith,
  frames,
  lastStep,
  runNative,
  openScene,
  running,
  startPlaying,
  state,
  until,
} from "./helpers.js";

const site = await startPlaying();
after(site.stop);

const STEP = "pop_drop_step4";
const CHAPTER = chapterWith("scene", STEP);
const MINE = "board\nC C . . . . . .\nend\nloaded C\n";

test("Left and Right never turn a page that has a game open", async (t) => {
  const { page, open } = await site.tab(t, LAPTOP);
  const file = chapterWith("opening", STEP);
  await open(file);
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await running(page);
  for (const beside of [".game-side .summary", "main h1", ".game-side button"]) {
    await glide(page, page.locator(beside).first());
    for (const key of ["ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
    await running(page);
    assert.equal(page.url(), site.base + file, beside);
  }
});

test("an edited scene outlasts a reload, and Reset can be undone", async (t) => {
  const { page, open } = await site.tab(t, LAPTOP);
  await open(CHAPTER);
  const { figure, press, text } = await openScene(page);
  const original = await text();
  await figure.locator("textarea").fill(MINE);
  await page.reload();
  await press("Run your version");
  assert.equal(await text(), MINE);
  await press("Reset");
  await press("Reset");
  assert.equal(await text(), original);
  await page.reload();
  await press("Run it");
  await press("Undo");
  assert.equal(await text(), MINE);
});

test("a faulty line far down is numbered, marked and in view", async (t) => {
  const { page, open } = await site.tab(t, LAPTOP);
  await open(CHAPTER);
  const { figure, run } = await openScene(page);
  await run(`${"wait 0\n".repeat(69)}wiat 3\n${"wait 0\n".repeat(50)}`);
  const mark = figure.locator(".faulty");
  assert.equal((await mark.textContent())?.trim(), "70");
  const { y, height } = (await mark.boundingBox()) ?? assert.fail();
  assert.ok(y > 0 && y + height < LAPTOP.viewport.height);
  const box = (await figure.locator("textarea").boundingBox()) ?? assert.fail();
  await page.mouse.click(box.x + box.width / 2, y + height / 2);
  await page.keyboard.type("!");
  assert.match(
    await figure.locator("textarea").inputValue(),
    /^wiat 3!$/m,
    "the line beside the mark is the faulty one",
  );
});

test("a link's scene stands alone, as text, and Reset goes back to it", async (t) => {
  const { page, open } = await site.tab(t, {
    ...LAPTOP,
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await open(CHAPTER);
  const sender = await openScene(page);
  const puzzle = `// </textarea><img src=x onerror="throw 1"> 100% & #1 + é 🎈\n${MINE}`;
  await sender.figure.locator("textarea").fill(puzzle);
  await sender.press("Copy link");
  await sender.figure.getByText("Copied").waitFor();
  const byName = new URLSearchParams({
    run: (await sender.figure.getAttribute("data-name")) ?? "",
    scene: puzzle,
  });
  const figure = page.locator("main h1 + .linked");
  for (const link of [
    await page.evaluate(() => navigator.clipboard.readText()),
    `${site.base}${CHAPTER}#${byName}`,
  ]) {
    await page.goto("about:blank");
    await page.goto(link);
    await figure.getByText("You can play now").waitFor();
    assert.equal(await page.locator(".playing").count(), 1);
    assert.equal(await figure.locator(".printed").textContent(), runNative(STEP, puzzle));
    await figure.locator("textarea").fill("seed 2");
    await figure.getByRole("button", { name: "Reset" }).click();
    assert.equal(await figure.locator("textarea").inputValue(), puzzle);
  }
  await figure.getByRole("link", { name: "Full page" }).click();
  await page.getByText("to play on").waitFor();
  assert.equal(new URLSearchParams(new URL(page.url()).hash.slice(1)).get("scene"), puzzle);
});

test("a Tetris puzzle waits for the first key, which counts", async (t) => {
  const { page, open } = await site.tab(t, LAPTOP);
  await open(
    `${chapterWith("opening", "tetris_step5")}#${new URLSearchParams({ scene: "piece T 0 3 2" })}`,
  );
  const game = await running(page);
  await game.getByText("to play on").waitFor();
  await frames(game, 70);
  assert.match(await state(page), /^piece T 0 3 2$/m);
  await page.keyboard.press("ArrowLeft");
  await until("it to move, and to fall", async () => /^piece T 0 2 [3-9]/m.test(await state(page)));
});

test("Full page plays the same board", async (t) => {
  const { page, open } = await site.tab(t, LAPTOP);
  await open(chapterWith("opening", STEP));
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await running(page);
  const board = await state(page);
  await glide(page, page.getByRole("link", { name: "Full page" }));
  await page.locator("body.alone.started").waitFor();
  assert.equal(await state(page), board);
});

test("a chapter says so when the player's page does not come", async (t) => {
  const { page, open, problems } = await site.tab(t, LAPTOP);
  await open(chapterWith("opening", STEP));
  await page.route("**/player/index.html*", (route) => route.abort());
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.getByRole("alert").getByText("Check your connection").waitFor();
  await page.unrouteAll();
  await page.getByRole("button", { name: "New game" }).click();
  await running(page);
  problems.splice(0);
});

test("a scene's first picture is before its first move", async (t) => {
  const { page, open } = await site.tab(t);
  await page.addInitScript(() => {
    window.requestAnimationFrame = () => 0;
  });
  await open(address(lastStep("tetris"), "piece T 0 3 2\npress up"));
  await page.locator("#notice").waitFor({ state: "hidden" });
  assert.match(await state(page), /^piece T 0 3 2$/m);
});

/**
 * A scene, the keys before the copy, and those after it: each needs something that `show` leaves
 * out.
 */
const RESUMED = {
  tetris: {
    scene: "seed 5",
    before: ["c", "ArrowLeft"],
    later: ["c", "Space", "Space"],
    result: /^(next|held) .*|[A-Z.]{10}(?=\nend)/gm,
  },
  sokoban: {
    scene: "board\n#######\n#@-$-.#\n#######\nend",
    before: ["ArrowRight", "ArrowRight"],
    later: ["u"],
    result: /^(#.*|moves .*)/gm,
  },
  pop_drop: {
    scene: "board\nA A . . . . . .\nend\nloaded A\naim -105\npress space\nwait 1",
    before: ["ArrowLeft"],
    later: [],
    result: /^(level|next|loaded|aim) .*/gm,
  },
};
for (const [game, { scene, before, later, result }] of Object.entries(RESUMED)) {
  test(`${game}: the game so far resumes, and the same keys then do the same`, async (t) => {
    const { page, open } = await site.tab(t, {
      ...LAPTOP,
      permissions: ["clipboard-read", "clipboard-write"],
    });
    const step = lastStep(game);
    await open(`${chapterWith("opening", step)}#${new URLSearchParams({ step, scene })}`);
    const figure = page.locator(".linked");
    /** @param {string[]} keys */
    const playOn = async (keys) => {
      const frame = await running(page);
      // A game that is out of sight takes no keys.
      await figure.locator("iframe").scrollIntoViewIfNeeded();
      await frames(frame, 3);
      await frame.locator("canvas").focus();
      for (const key of keys) await page.keyboard.press(key).then(() => frames(frame, 20));
      return (await state(page)).match(result);
    };
    await figure.getByText("You can play now").waitFor();
    await playOn(before);
    await glide(page, figure.getByRole("button", { name: "Copy game so far" }));
    await figure.getByText("Copied a scene").waitFor();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    const moment = await state(page);
    assert.equal(runNative(step, copied), moment);
    const first = await playOn(later);

    await figure.locator("textarea").fill(copied);
    await figure.getByRole("button", { name: "Run", exact: true }).click();
    await figure.getByText("You can play now").waitFor();
    assert.equal(await state(page), moment);
    assert.deepEqual(await playOn(later), first);
  });
}

test("a link runs its own scene again, and its message covers none of the game", async (t) => {
  const { page, open } = await site.tab(t, LAPTOP);
  const link = `${CHAPTER}#${new URLSearchParams({ scene: "seed 4" })}`;
  const figure = page.locator(".linked");
  await open(link);
  await figure.locator("textarea").fill("seed 5");
  await figure.getByText("You have changed the scene").waitFor();
  await page.goto("about:blank");
  await open(link);
  await figure.getByText("Whoever made the link").waitFor();
  assert.equal(await figure.locator("textarea").inputValue(), "seed 4");

  const game = await running(page);
  await game.locator("#ready").waitFor();
  const canvas = (await game.locator("canvas").boundingBox()) ?? assert.fail();
  const message = (await game.locator("#ready").boundingBox()) ?? assert.fail();
  assert.ok(message.y >= canvas.y + canvas.height - 1);
  await figure.getByRole("button", { name: "Undo" }).click();
  assert.equal(await figure.locator("textarea").inputValue(), "seed 5");
});
