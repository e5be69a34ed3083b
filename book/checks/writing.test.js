// What a reader does in the plain book when they write code: turns, exercises, and their progress.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { start } from "./site.js";

const site = await start();
after(site.stop);

test("a turn hides its help, and its lines can be put in order by keys, mouse or touch", async () => {
  const { page, problems, open } = await site.tab({ hasTouch: true });
  await open("pop_drop/step4.html");
  const turn = page.locator('section.your-turn[data-step="pop_drop_step4"]').first();
  assert.deepEqual(await turn.locator(".help > summary").allTextContents(), [
    "A hint",
    "A closer hint",
    "Our lines, shuffled",
    "Our code",
  ]);
  assert.doesNotMatch(await turn.innerText(), /to_visit\.push/);

  await turn.getByText("Our lines, shuffled").click();
  const lines = await turn
    .locator(".shuffled li")
    .evaluateAll((items) =>
      items
        .sort((a, b) => Number(a.dataset.place) - Number(b.dataset.place))
        .map((item) => item.querySelector("pre")?.textContent),
    );
  const pool = turn.getByRole("group", { name: "Lines to choose from" }).locator("button");
  const chosen = turn.getByRole("group", { name: "Your order" }).locator("button");
  await pool.first().focus();
  for (let count = 0; count < lines.length; count += 1) await page.keyboard.press("Enter");
  await turn.getByText("first differs from ours").waitFor();
  while ((await chosen.count()) > 0) await chosen.first().tap();
  for (const line of lines) await pool.nth((await pool.allTextContents()).indexOf(`${line}`)).click();
  await turn.getByText("That is our order").waitFor();
  assert.deepEqual(problems, []);
});

test("what is ticked is counted, is remembered, and can be cleared", async () => {
  const { page, open } = await site.tab();
  await open("pop_drop/step4.html");
  await page.getByLabel("I wrote this without our code").first().check();
  await page.getByLabel("I have done this step").check();
  await page.reload();
  assert.ok(await page.getByLabel("I have done this step").isChecked());
  await open("progress.html");
  const row = page.getByRole("row", { name: /Pop Drop/ });
  assert.match(await row.innerText(), /1 of 7\s+1 of \d+\s+0 of 5/);
  page.on("dialog", (dialog) => dialog.accept());
  const clear = page.getByRole("button", { name: "Clear my progress" });
  await Promise.all([page.waitForEvent("load"), clear.click()]);
  assert.match(await row.innerText(), /0 of 7\s+0 of/);
});

test("an exercise is edited in the page, and sent only when its button is pressed", async () => {
  const { page, open } = await site.tab();
  /** @type {{code: string, tests: boolean, edition: string}[]} */
  const sent = [];
  // A stand-in: no request leaves this machine.
  await page.route("https://play.rust-lang.org/**", (route) => {
    sent.push(route.request().postDataJSON());
    const headers = { "access-control-allow-origin": "*" };
    return route.fulfill({ headers, json: { result: "test result: ok." } });
  });
  await open("exercises/ownership.html");
  const exercise = page.locator('[data-exercise="lend_the_board"]');
  await exercise.locator(".ace_content").click();
  await page.keyboard.type("/* mine */");
  await page.keyboard.press("Escape");
  assert.equal(await page.evaluate(() => document.activeElement?.tagName), "BUTTON");
  assert.equal(sent.length, 0);
  await exercise.getByRole("button", { name: "Run this code" }).click();
  await exercise.getByText("test result: ok.").waitFor();
  assert.equal(sent.length, 1);
  assert.match(sent[0].code, /mine[^]*#\[test\]|#\[test\][^]*mine/);
  assert.doesNotMatch(sent[0].code, /fn main/);
  assert.deepEqual([sent[0].tests, sent[0].edition], [true, "2024"]);
});
