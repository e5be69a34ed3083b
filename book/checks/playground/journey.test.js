// Pop Drop, from step 3 to step 5, wholly in the page.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { after, test } from "node:test";
import { launch, workbench } from "./browser.js";
import { course, project, serve, until } from "./server.js";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
/** If this names a folder, a picture of each stage goes there. */
const { PICTURES } = process.env;

const mine = project("mine", "pop_drop_step3");
const server = await serve(mine.dir);
const browser = await launch();
after(() => Promise.all([browser.close(), server.stop()]));
const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
page.setDefaultTimeout(400_000);
/** @type {string[]} */
const problems = [];
page.on("pageerror", (error) => problems.push(`${error}`));
page.on("request", (request) => {
  if (!(request.url().startsWith(server.address.origin) || /^(data|blob):/.test(request.url()))) {
    problems.push(request.url());
  }
});
const { answer, bench, button, change, game, notice, run, saved, says, text, tick } =
  workbench(page);
const ticked = () => page.locator(".checkpoint .done").count();
const backups = () => readdirSync(`${mine.dir}/backups`);

/**
 * Fails unless the whole of something is in the results' pane, with no scrolling.
 * @param {import("playwright-core").Locator} target
 */
async function assertInView(target) {
  const pane = (await bench.locator(".report").boundingBox()) ?? assert.fail("no results");
  const box = (await target.boundingBox()) ?? assert.fail(`${target} is not shown`);
  const bottom = Math.min(pane.y + pane.height, 768);
  assert.ok(box.y >= pane.y && box.y + box.height <= bottom, `${target} is out of view`);
  assert.ok(await target.evaluate((it) => it.scrollWidth <= it.clientWidth), `${target} is cut`);
}

/**
 * In both themes, axe finds nothing in the workbench or in what it adds to the chapter.
 * @param {string} name
 */
async function look(name) {
  await page.evaluate(AXE);
  for (const theme of ["navy", "light"]) {
    await page.evaluate(
      (theme) =>
        /** @type {HTMLElement} */ (document.querySelector(`#mdbook-theme-${theme}`)).click(),
      theme,
    );
    /** @type {import("axe-core").AxeResults} */
    const { violations } = await page.evaluate(() =>
      Reflect.get(window, "axe").run(
        ["#workbench", ".bench-toggle", ".go-there", ".try-it", ".checkpoint"],
        { iframes: false, resultTypes: ["violations"] },
      ),
    );
    assert.deepEqual(
      violations.map(
        ({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)} ${nodes[0].failureSummary}`,
      ),
      [],
    );
    for (const [width, height] of PICTURES
      ? [
          [1920, 1080],
          [1366, 768],
        ]
      : []) {
      await page.setViewportSize({ width, height });
      await page.waitForTimeout(1000);
      await page.screenshot({ path: `${PICTURES}/${name}-${theme}-${width}.png` });
    }
  }
}

/** @type {Map<number, typeof mine>} */
const checkpoints = new Map();

/**
 * Pastes our code at a checkpoint into the editor, a file at a time.
 * @param {number} number
 */
async function typeAsFarAs(number) {
  const ours =
    checkpoints.get(number) ??
    project(`checkpoint ${number}`, "pop_drop_step4", "--checkpoint", `${number}`);
  checkpoints.set(number, ours);
  await saved();
  for (const file of readdirSync(`${ours.dir}/src`).filter(
    (file) => ours.read(`src/${file}`) !== mine.read(`src/${file}`),
  )) {
    await button(file).click();
    await page.keyboard.press("Control+a");
    await page.keyboard.insertText(ours.read(`src/${file}`));
  }
}

/**
 * Plays a rule's scene, or the learner's own game, and waits for a new frame to take the screen.
 * @param {() => Promise<unknown>} action
 */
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
  await notice(/On to the next step/);
  await button("Way: task").click();
  await answer(/Which way/, "Follow the book");
  await says(/Read on, and type as far as checkpoint 1/);
  assert.equal(await ticked(), 0);
});

test("a change takes the editor to its place, and a compiler error is marked and explained", async () => {
  await page.locator('.listing[data-file="src/settings.rs"] .go-there').first().click();
  await bench.locator(".ace_focus").waitFor();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("pub const FEWEST_TO_POP: usize = 3.0;\n");
  await run(/It does not compile: mismatched types/);
  const advice = bench.getByRole("link", { name: "When the compiler says no" });
  assert.match(`${await advice.getAttribute("href")}`, /errors\.html#mismatched-types/);
  await assertInView(bench.getByRole("button", { name: /Go to src\/settings\.rs/ }));
  await says(/expected `usize`, found floating-point number/);
  const line = (await text()).split("\n").findIndex((line) => line.includes("usize = 3.0")) + 1;
  assert.equal(await bench.locator(".ace_gutter-cell.ace_error").textContent(), `${line}`);
  const { width, height } = (await game.boundingBox()) ?? assert.fail("the old game has gone");
  assert.ok(width > 240 && height > 400, `the old game is ${width} x ${height}`);
  await look("error");

  await page.locator(".listing", { hasText: "change Game::land" }).locator(".go-there").click();
  await bench.locator(".ace_focus").waitFor();
  await page.keyboard.insertText("// here\n");
  assert.match(await text(), /self\.board\.put\(spot, shot\.kind\);\n\s*\/\/ here/);
  await button("Undo").click();
  assert.doesNotMatch(await text(), /\/\/ here/);
});

test("a checkpoint is ticked off, and what the game prints stays text", async () => {
  await typeAsFarAs(1);
  const print = 'println!("<img src=x onerror=alert(1)> A group of {}", group.len());';
  await change("game.rs", "if group.len()", `${print} if group.len()`);
  await run(/Rules that hold/);
  assert.equal(await ticked(), 1);
  await game.click();
  await page.keyboard.press("Space");
  await says(/<img src=x onerror=alert\(1\)>\s+A group of \d/);
  assert.equal(await bench.locator("img").count(), 0);
});

test("the learner's word ticks a checkpoint that they wrote their own way", async () => {
  await typeAsFarAs(2);
  await change("draw.rs", '&format!("Score {}", self.score)', '&(self.score.to_string() + " up")');
  await run(/Not all typed yet: checkpoint 2/);
  assert.equal(await ticked(), 1);
  await button("I wrote it my own way").click();
  await answer(/at checkpoint 2/, "It does");
  await says(/as far as checkpoint 3/);
  assert.equal(await ticked(), 2);
});

test("a wrong rule is named and plays with one click, and each run resumes at the same tick", async () => {
  await typeAsFarAs(3);
  await change("settings.rs", "POP_POINTS: u32 = 10", "POP_POINTS: u32 = 11");
  const before = await tick();
  assert.ok(before > 10, `${before}`);
  await run(/Not yet: three_pop/);
  assert.equal(await tick(), before);
  assert.equal(await bench.locator(".output:visible").count(), 0, "a replayed tick prints nothing");
  assert.equal(await ticked(), 2, "a checkpoint is not done while its rule is wrong");
  await assertInView(bench.locator(".detail p", { hasText: /^Hint:/ }));
  await assertInView(bench.locator(".detail pre", { hasText: /expected +yours/ }));
  await button("Next hint").click();
  await assertInView(bench.locator(".detail details[open] p"));
  await anotherGame(() => button("Play this rule").click());
  await until("the rule's scene to play", async () => (await tick()) > 30);
  await look("rule");
  await anotherGame(() => button("Back to mine").click());
  await until("the learner's own game", async () => (await tick()) === before);
  await change("settings.rs", "u32 = 11", "u32 = 10");
});

test("a rule with three boards plays only as far as the one that differs", async () => {
  await change("settings.rs", "TURN_SPEED: f32 = 100", "TURN_SPEED: f32 = 150");
  await run(/Not yet: arrows_turn_the_aim/);
  assert.equal(mine.read("checks/arrows_turn_the_aim.scene").match(/^show/gm)?.length, 3);
  await anotherGame(() => button("Play this rule").click());
  const address = new URL(`${await game.getAttribute("src")}`, server.address);
  const scene = `${new URLSearchParams(address.hash.slice(1)).get("scene")}`;
  const shown = await bench.locator(".detail p:text('The scene') + pre").innerText();
  assert.ok(scene.trimEnd().endsWith(shown), "the scene ends where the text does");
  assert.equal(scene.match(/^show/gm)?.length, 1);
  await anotherGame(() => button("Back to mine").click());
  await change("settings.rs", "f32 = 150", "f32 = 100");
});

test("a panic gives its file and line, and can be rewound", async () => {
  const last = await tick();
  await change(
    "game.rs",
    "self.board.put(spot, shot.kind);",
    "self.board.put(spot, shot.kind); let _ = [1, 2][spot.row + 50];",
  );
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
  assert.equal(await ticked(), 3);
});

test("a game that panics before the verdict comes is not praised", async () => {
  const draw = "draw_launcher(self);";
  await change("draw.rs", draw, `${draw} assert!(self.score > 99_999, "no picture");`);
  await run(/panicked at src.draw\.rs.*Rules that hold/);
  assert.doesNotMatch(await bench.locator(".report").innerText(), /Well done|Go on to/);
  await assertInView(bench.getByRole("button", { name: /Go to src\/draw\.rs/ }));
  await typeAsFarAs(3);
});

test("what is typed just after Run is not judged, and is saved afterwards", async () => {
  await button("draw.rs").click();
  await page.route("**/api/judge", async (route) => {
    await page.keyboard.insertText("half typed");
    // Saving would have come before the third of these.
    for (let polls = 0; polls < 3; polls++) await page.waitForResponse("**/api/state");
    await route.continue();
  });
  await run(/Well done/);
  await page.unrouteAll();
  await until("a save", () => mine.read("src/draw.rs").includes("half typed"));
  await typeAsFarAs(3);
});

test("Break it is one click each way, and its endless loop leaves the editor working", async () => {
  await change(
    "game.rs",
    "self.move_shot(kit);",
    "self.move_shot(kit); if kit.pressed(Key::X) { loop {} }",
  );
  await run(/Well done/);
  await game.click();
  await page.keyboard.press("x");
  const blame = bench.locator('.headline[data-tone="wrong"]');
  await blame.filter({ hasText: /never ends.*Rules that hold/ }).waitFor();
  assert.doesNotMatch(await bench.locator(".report").innerText(), /Well done|Go on to/);
  await change("game.rs", " if kit.pressed(Key::X) { loop {} }", " ");

  const board = mine.read("src/board.rs");
  await page.getByRole("button", { name: "Make this change, and run" }).click();
  await bench.locator(".headline", { hasText: /Not yet: .* Rules that hold/ }).waitFor();
  assert.notEqual(mine.read("src/board.rs"), board);
  await page.getByRole("button", { name: "Take it back" }).click();
  await says(/Well done/);
  assert.equal(mine.read("src/board.rs"), board);
});

test("catching up asks first, and the way back lasts, with files that had gone", async () => {
  mine.write("src/notes.rs", "// my notes\n");
  await button("notes.rs").waitFor();
  const before = backups();
  const catchUp = page.getByRole("button", { name: "Catch up to checkpoint 2" });
  await page.locator("#checkpoint-2 .lost summary").click();
  await catchUp.click();
  await page.getByRole("dialog").waitFor();
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.deepEqual(backups(), before, "Enter alone cancels");
  await catchUp.dblclick();
  await answer(/Replace your code/, "Replace it");
  await says(/Read on, and type as far as checkpoint 3/);
  assert.equal(await ticked(), 2);
  assert.equal(backups().length, before.length + 1);
  assert.equal(await button("notes.rs").count(), 0);
  await look("checkpoint");

  await page.evaluate("sessionStorage.clear()");
  await page.reload();
  await button("Get my code back").click();
  await answer(/Put back the code/, "Put it back");
  await says(/Well done/);
  await button("notes.rs").click();
  assert.equal(await text(), "// my notes\n");
  await button("main.rs").click();
});

test("it works by keyboard alone", async () => {
  await page.reload();
  await says(/Well done/);
  /** @param {import("playwright-core").Locator} target */
  async function tabTo(target, key = "Tab") {
    for (
      let presses = 0;
      !(await target.evaluate((it) => it === document.activeElement));
      presses++
    ) {
      assert.ok(presses < 40, `${target} cannot be reached`);
      await page.keyboard.press(key);
    }
  }
  await page.locator("#mdbook-theme-toggle").focus();
  await tabTo(page.locator(".bench-toggle"));
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Control+End");
  await page.keyboard.type("fn mine() {\nlet x = 1;\n}");
  assert.match(await text(), /fn mine\(\) \{\n {4}let x = 1;\n\}/, "it indents");
  await page.keyboard.press("ArrowLeft");
  await run(/Rules that hold/);
  const hasFocus = (/** @type {import("playwright-core").Locator} */ target) =>
    target.evaluate((it) => it === document.activeElement);
  await page.locator(".go-there").first().focus();
  await bench.locator(".code").click();
  await page.keyboard.press("Escape");
  assert.ok(await hasFocus(bench.locator(".report")), "Escape goes to the results");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.ok(await hasFocus(game), "Tab and Enter then go to the game");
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
});

test("with gaps, catching up keeps the way, and going on asks and can be taken back", async () => {
  await button("Way: book").click();
  await answer(/Which way/, "Fill the gaps");
  await button("Way: gaps").waitFor();
  await page.locator("#checkpoint-2 .lost summary").click();
  await page.getByRole("button", { name: "Catch up to checkpoint 2" }).click();
  await answer(/Replace your code/, "Replace it");
  await says(/Not yet: three_pop/);
  assert.match(mine.read("course/progress.toml"), /way = "gaps"/);

  await change("main.rs", "fn main", "// all mine\nfn main");
  await button("Next step").click();
  await answer(/not finished.*will replace yours/, "Go on");
  await page.waitForURL(/step5\.html$/);
  await notice(/Your own code is safe in/);
  await says(/Not yet/);
  assert.equal(await ticked(), 0);
  assert.doesNotMatch(mine.read("src/main.rs"), /all mine/);
  await look("gaps");
  await button("Back a step").click();
  await answer(/step before/, "Go back");
  await page.waitForURL(/step4\.html$/);
  await notice(/back at the step before, with your own code/);
  assert.match(mine.read("src/main.rs"), /all mine/);
});

test("a warning is shown, unless the checkpoint expects it", async () => {
  for (const step of [5, 6]) {
    await button("Next step").click();
    await answer(/Go on/, "Go on");
    await page.waitForURL(new RegExp(`step${step}\\.html$`));
    await says(/Not yet/);
  }
  // This checkpoint does not use its parameter `kit` yet.
  assert.equal(course(["catch-up", mine.dir, "--checkpoint", "1"]).status, 0);
  await says(/Read on/);
  await change("main.rs", "fn main() {", "fn main() { let spare = 1;");
  await run(/Read on/);
  const report = await bench.locator(".report").innerText();
  assert.match(report, /warning: src.main\.rs:\d+: unused variable/);
  assert.doesNotMatch(report, /warning: src.game\.rs/);
  assert.deepEqual(problems, []);
});
