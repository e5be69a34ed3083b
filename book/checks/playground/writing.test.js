// A turn and an exercise, done in the page.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { after, test } from "node:test";
import { launch, workbench } from "./browser.js";
import { course, project, scratch, serve, until } from "./server.js";

const mine = project("writer", "pop_drop_step4", "--checkpoint", "1");
const ours = mine.read("src/board.rs");
const body = /let mut found = vec!\[start\];[^]*?\n {8}found\n/;
mine.write("src/board.rs", ours.replace(body, "// TODO: Find the group.\n        vec![start]\n"));
rmSync(`${mine.dir}/course/progress.toml`);
mine.write("course/progress.toml", 'way = "checkpoints"\n');
const exercises = `${scratch}/exercises`;
assert.equal(course(["practise", "lend_the_board", "--reset", "--dir", exercises]).status, 0);

const server = await serve(mine.dir);
const browser = await launch();
after(() => Promise.all([browser.close(), server.stop()]));
const page = await browser.newPage({
  viewport: { width: 1366, height: 768 },
  permissions: ["clipboard-read", "clipboard-write"],
});
page.setDefaultTimeout(300_000);
const { bench, button, change, run, saved, says, text } = workbench(page);
await page.goto(`${server.address}`);
await saved();

test("a turn has its help in order, and our code can be pasted over an attempt", async () => {
  await run(/Your turn: write/);
  assert.deepEqual(await bench.locator(".detail summary").allTextContents(), [
    "A hint",
    "A closer hint",
    "Our lines, shuffled",
    "Our code",
  ]);
  await change("board.rs", "vec![start]", "let mine = start.neighbours();\nmine");
  await run(/Not yet: a_group_leaves_the_board/);

  const answer = page.locator(".your-turn .solution").first();
  await answer.getByText("Our code", { exact: true }).click();
  await until("the record", () => /seen_answers = \[\s*1/.test(mine.read("course/progress.toml")));
  await answer.getByRole("button", { name: "Copy all" }).click();
  await answer.getByRole("button", { name: "Copied" }).waitFor();
  await answer.locator(".go-there").click();
  await bench.locator(".ace_focus").waitFor();
  await page.keyboard.press("Control+v");
  await run(/as far as checkpoint 2/);
  assert.doesNotMatch(await text(), /let mine/);
});

test("an exercise is opened from its page, passes, and leads back to the game", async () => {
  await page.goto(new URL("/exercises/ownership.html", server.address).href);
  const exercise = page.locator('[data-exercise="lend_the_board"]');
  await exercise.getByRole("button", { name: "Open this exercise" }).click();
  await says("Edit src/ownership/lend_the_board.rs");
  const file = "ownership/lend_the_board.rs";
  await change(file, "count_gaps(row: Vec<bool>)", "count_gaps(row: &Vec<bool>)");
  await change(file, "count_gaps(row);", "count_gaps(&row);");
  await change(file, "in row {", "in row.iter() {");
  await run(/Well done!/);
  await says("Clippy has advice");
  assert.ok(await exercise.getByLabel("I have done this exercise").isChecked());
  await button("My game").click();
  await page.waitForURL(/pop_drop\/step4/);
});
