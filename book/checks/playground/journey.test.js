// Pop Drop, from step 3 to step 4, wholly in the page.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { after, test } from "node:test";
import { launch, workbench } from "./browsing.js";
import { project, serve, until } from "./serving.js";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
/** If this names a folder, a picture of each stage goes there. */
const { PICTURES } = process.env;

const mine = project("mine", "pop_drop_step3");
const server = await serve(mine.dir);
const browser = await launch();
after(() => Promise.all([browser.close(), server.stop()]));
const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
page.setDefaultTimeout(900_000);
/** @type {string[]} */
const problems = [];
page.on("pageerror", (error) => problems.push(`${error}`));
page.on("request", (request) => request.url().startsWith(server.address.origin) || /^(data|blob):/.test(request.url()) || problems.push(request.url()));
const { bench, button, change, game, run, says, text, tick } = workbench(page);
const ticked = () => page.locator(".checkpoint .done").count();

/** In both themes, axe finds nothing in the workbench or in what it adds to the chapter. @param {string} name */
async function look(name) {
  await page.evaluate(AXE);
  for (const theme of ["navy", "light"]) {
    await page.evaluate((theme) => /** @type {HTMLElement} */ (document.querySelector(`#mdbook-theme-${theme}`)).click(), theme);
    /** @type {import("axe-core").AxeResults} */
    const { violations } = await page.evaluate(() =>
      Reflect.get(window, "axe").run(["#workbench", ".bench-toggle", ".go-there", ".try-it", ".checkpoint"], { iframes: false, resultTypes: ["violations"] }),
    );
    assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)} ${nodes[0].failureSummary}`), []);
    for (const [width, height] of PICTURES ? [[1920, 1080], [1366, 768]] : []) {
      await page.setViewportSize({ width, height });
      await page.waitForTimeout(1000);
      await page.screenshot({ path: `${PICTURES}/${name}-${theme}-${width}.png` });
    }
  }
}

/** Pastes our code at a checkpoint into the editor, a file at a time. @param {number} number */
async function typeAsFarAs(number) {
  const ours = project(`checkpoint ${number}`, "pop_drop_step4", "--checkpoint", `${number}`);
  for (const file of readdirSync(`${ours.dir}/src`).filter((file) => ours.read(`src/${file}`) !== mine.read(`src/${file}`))) {
    await button(file).click();
    await page.keyboard.press("Control+a");
    await page.keyboard.insertText(ours.read(`src/${file}`));
  }
}

/** Plays a rule's scene, or the learner's own game, and waits for a new frame to take the screen. @param {() => Promise<unknown>} action */
async function anotherGame(action) {
  const before = await game.elementHandle();
  await action();
  await until("another game", () => before?.evaluate((frame) => !frame.isConnected));
}

test("step 3 runs beside its chapter, and a button goes on to step 4", async () => {
  await page.goto(`${server.address}`);
  assert.match(page.url(), /pop_drop\/step3\.html$/);
  await button("Run").click();
  await says(/Well done/);
  // Only the first run builds the libraries.
  page.setDefaultTimeout(120_000);
  await button("Go on to the next step").click();
  await page.waitForURL(/step4\.html$/);
  await says(/Not yet: three_pop/);
  assert.equal(await ticked(), 0);
});

test("a change takes the editor to its place, and a compiler error is marked and explained", async () => {
  await page.locator('.listing[data-file="src/settings.rs"] .go-there').first().click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("pub const FEWEST_TO_POP: usize = 3.0;\n");
  await run(/It does not compile: mismatched types/);
  await says(/When the compiler says no: mismatched types/);
  await says(/expected `usize`, found floating-point number/);
  const line = (await text()).split("\n").findIndex((line) => line.includes("usize = 3.0")) + 1;
  assert.equal(await bench.locator(".ace_gutter-cell.ace_error").textContent(), `${line}`);
  const { width, height } = (await game.boundingBox()) ?? assert.fail("the old game has gone");
  assert.ok(width > 240 && height > 400, `the old game is ${width} x ${height}`);
  await look("error");

  await page.locator('.listing[data-temporary][data-file="src/game.rs"] .go-there').first().click();
  await page.keyboard.insertText("// here\n");
  assert.match(await text(), /self\.board\.put\(spot, shot\.kind\);\n\s*\/\/ here/);
  await button("Undo").click();
  assert.doesNotMatch(await text(), /\/\/ here/);
});

test("a checkpoint is ticked off, and what the game prints stays text", async () => {
  await typeAsFarAs(1);
  await change("game.rs", "A group of", "<img src=x onerror=alert(1)> A group of");
  await run(/Rules that hold/);
  assert.equal(await ticked(), 1);
  await game.click();
  await page.keyboard.press("Space");
  await says(/<img src=x onerror=alert\(1\)> A group of \d/);
  assert.equal(await bench.locator("img").count(), 0);
});

test("a wrong rule is named and plays with one click, and each run resumes at the same tick", async () => {
  await typeAsFarAs(4);
  await change("settings.rs", "POP_POINTS: u32 = 10", "POP_POINTS: u32 = 11");
  const before = await tick();
  assert.ok(before > 10, `${before}`);
  await run(/Not yet: three_pop/);
  assert.equal(await tick(), before);
  assert.equal(await bench.locator(".output:visible").count(), 0, "a replayed tick prints nothing");
  assert.equal(await ticked(), 3, "a checkpoint is not done while its rule is wrong");
  await anotherGame(() => button("Play this rule").click());
  await until("the rule's scene to play", async () => (await tick()) > 30);
  await look("rule");
  await anotherGame(() => button("Back to mine").click());
  await until("the learner's own game", async () => (await tick()) === before);
  await change("settings.rs", "u32 = 11", "u32 = 10");
});

test("a panic gives its file and line, and can be rewound", async () => {
  const last = await tick();
  await change("game.rs", "self.board.put(spot, shot.kind);", "self.board.put(spot, shot.kind); let _ = [1, 2][spot.row + 50];");
  await run(/Not yet/);
  await says(/index out of bounds/);
  await bench.getByRole("button", { name: /Go to src\/game\.rs:\d+/ }).click();
  const good = await tick();
  assert.ok(good > 0 && good < last, `${good} of ${last}`);
  await look("panic");
  await bench.getByRole("slider").press("Home");
  await until("the game to rewind", () => bench.getByText("tick 0").count());
  await bench.getByRole("slider").press("End");
  await change("game.rs", " let _ = [1, 2][spot.row + 50];", " ");
  await run(/Well done/);
  assert.equal(await ticked(), 4);
});

test("Break it is one click each way, and its endless loop leaves the editor working", async () => {
  await change("game.rs", "self.move_shot(kit);", "self.move_shot(kit); if kit.pressed(Key::X) { loop {} }");
  await run(/Well done/);
  await game.click();
  await page.keyboard.press("x");
  await says(/loop that never ends/);
  await change("game.rs", " if kit.pressed(Key::X) { loop {} }", " ");

  const board = mine.read("src/board.rs");
  await page.getByRole("button", { name: "Make this change, and run" }).click();
  await says(/Not yet: .* Rules that hold/);
  assert.notEqual(mine.read("src/board.rs"), board);
  await page.getByRole("button", { name: "Take it back" }).click();
  await says(/Well done/);
  assert.equal(mine.read("src/board.rs"), board);
});

test("catching up is a button, and keeps a backup", async () => {
  await page.locator("#checkpoint-2 .lost summary").click();
  await page.getByRole("button", { name: "Catch up to checkpoint 2" }).click();
  await says(/Read on, to the next checkpoint/);
  assert.equal(await ticked(), 2);
  assert.match(mine.read("backups/step4_code/src/settings.rs"), /POP_POINTS/);
  await look("checkpoint");
});

test("it works by keyboard alone", async () => {
  await page.reload();
  await says(/Read on/);
  /** @param {import("playwright-core").Locator} target */
  async function tabTo(target, key = "Tab") {
    for (let presses = 0; !(await target.evaluate((it) => it === document.activeElement)); presses++) {
      assert.ok(presses < 40, `${target} cannot be reached`);
      await page.keyboard.press(key);
    }
  }
  await page.locator("#mdbook-theme-toggle").focus();
  await tabTo(page.locator(".bench-toggle"));
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Control+End");
  await page.keyboard.type("fn mine() {\nlet x = 1;");
  assert.match(await text(), /fn mine\(\) \{\n {4}let x = 1;\n\}/, "it indents");
  await page.keyboard.press("ArrowLeft");
  await run(/Rules that hold/);
  await page.keyboard.press("Escape");
  await tabTo(game);
  await page.keyboard.press("Space");
  const start = await tick();
  await until("the game to play", async () => (await tick()) > start + 5);
  await tabTo(bench.getByRole("slider"));
  let now = -1;
  await until("the slider to catch up with the game, which has stopped", async () => {
    now = await tick();
    await page.waitForTimeout(1500);
    return now === (await tick());
  });
  await page.keyboard.press("ArrowLeft");
  await until("a step back", () => bench.getByText(`tick ${now - 1}`).count());
  await tabTo(button("New game"));
  await anotherGame(() => page.keyboard.press("Enter"));
  assert.match(page.url(), /step4\.html/);
  assert.deepEqual(problems, []);
});
