// Block Slide 1, followed in the page as a newcomer would, and then broken on purpose.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import { launch, workbench } from "./browser.js";
import { REPO, project, serve, until } from "./server.js";

const mine = project("mine", "block_slide_step1", "--checkpoint", "1");
const server = await serve(mine.dir);
const browser = await launch();
after(() => Promise.all([browser.close(), server.stop()]));
const page = await browser.newPage({
  viewport: { width: 1366, height: 768 },
  permissions: ["clipboard-read", "clipboard-write"],
});
page.setDefaultTimeout(300_000);
const { bench, button, change, saved, says, text } = workbench(page);
await page.goto(`${server.address}`);

/** @param {string} name */
async function open(name) {
  await page.goto(new URL(`/block_slide/${name}.html`, server.address).href);
  await saved();
}

/** @param {import("playwright-core").Locator} listing */
async function editHere(listing) {
  await listing.locator(".go-there").click();
  await bench.locator(".ace_focus").waitFor();
}

/**
 * Types a listing's new lines a key at a time, and leaves the indents to the editor.
 * @param {import("playwright-core").Locator} listing
 */
async function type(listing) {
  const whole = await listing.getAttribute("data-whole");
  const code = whole ?? (await listing.locator("ins").allTextContents()).join("");
  await editHere(listing);
  await page.keyboard.type(code.replace(/^ +/gm, "").replace(/\n$/, ""));
}

/** @param {import("playwright-core").Locator} listing */
async function paste(listing) {
  await listing.getByRole("button", { name: /^Copy/ }).click();
  await listing.getByRole("button", { name: "Copied" }).waitFor();
  await editHere(listing);
  await page.keyboard.press("Control+v");
}

test("a chapter can be typed key by key, and its last listing pasted", async () => {
  for (const name of ["step1", "step1-2", "step1-3"]) {
    await open(name);
    const listings = page.locator('.listing:has(.go-there):not([data-checkpoint="1"])');
    const all = await listings.all();
    for (const listing of all) {
      const isLast = name === "step1-3" && listing === all.at(-1);
      if ((await listing.locator("ins, [data-whole]").count()) > 0) {
        await (isLast ? paste(listing) : type(listing));
      } else {
        await editHere(listing);
        await page.keyboard.press("Delete");
      }
    }
    await saved();
  }
  const ours = project("ours", "block_slide_step1");
  /** @param {string} code */
  const lines = (code) => code.split("\n").filter((line) => line.trim() !== "");
  for (const file of readdirSync(`${ours.dir}/src`)) {
    assert.deepEqual(lines(mine.read(`src/${file}`)), lines(ours.read(`src/${file}`)));
  }
});

test("Edit here says when a change is made already, or has no place", async () => {
  const listing = page.locator(".listing:has(.go-there)").last();
  await editHere(listing);
  await page.getByText("Your code has this change already").waitFor();
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Delete");
  await listing.locator(".go-there").click();
  await page.getByText("The place for this change cannot be found").waitFor();
  await button("Undo").click();
});

test("no chapter of a game sends the reader to `cargo run`", async () => {
  const chapters = readdirSync(`${REPO}/book/src`, { recursive: true, encoding: "utf8" })
    .filter((path) => /\/step[\d-]+\.md$/.test(path))
    .map((path) => `/${path.replace(/md$/, "html")}`);
  assert.ok(chapters.length > 0);
  const found = await page.evaluate(async (chapters) => {
    const found = [];
    for (const chapter of chapters) {
      const html = await (await fetch(chapter)).text();
      const main = new DOMParser().parseFromString(html, "text/html").querySelector("main");
      if (!main) throw new Error(`${chapter} is not served`);
      Reflect.get(window, "rewordChapter")(main);
      for (const part of main.querySelectorAll(".needs-terminal, .listing")) part.remove();
      const lines = main.textContent?.match(/.*(cargo run|need only save|save again).*/g) ?? [];
      found.push(...lines.map((line) => `${chapter}: ${line}`));
    }
    return found;
  }, chapters);
  assert.deepEqual(found, []);
});

test("the button of a Break it follows Undo", async () => {
  const before = mine.read("src/draw.rs");
  await page.getByRole("button", { name: "Make this change, and run" }).first().click();
  const takeBack = page.getByRole("button", { name: "Take it back" });
  await takeBack.waitFor();
  await button("Undo").click();
  await takeBack.waitFor({ state: "detached" });
  await saved();
  assert.equal(mine.read("src/draw.rs"), before);
});

test("Game::new prints, and endless recursion is explained", async () => {
  const deeper = "fn deeper(n: u64) -> u64 { deeper(n + 1) + 1 } deeper(0);";
  const draw = "clear_background(BACKGROUND);";
  await change("draw.rs", draw, `${draw} ${deeper}`);
  await button("game.rs").click();
  const [head] = (await text()).match(/fn new\(.*\) -> (Game|Self) \{/) ?? assert.fail("no `new`");
  await change("game.rs", head, `${head} println!("A new {}", "game");`);
  await button("Run").click();
  await says(/a function that calls itself/);
  await says(/^A new game/);
  await change("draw.rs", deeper, " ");
});

test("an endless loop that prints is stopped, and a reload does not start it", async () => {
  const draw = "clear_background(BACKGROUND);";
  await change("draw.rs", draw, `${draw} let col = 0; while col < 8 { println!("col {col}"); }`);
  await page.evaluate(() => {
    Object.assign(window, { received: 0 });
    addEventListener("message", ({ data }) => {
      Reflect.set(window, "received", Reflect.get(window, "received") + (data.text?.length ?? 0));
    });
  });
  await button("Run").click();
  await says(/loop that never ends/);
  await says(/col 0\s+col 0/);
  assert.ok((await page.evaluate("received")) < 100_000, "all that it printed was kept");
  await page.reload();
  await bench.getByText("Your game was stopped").waitFor();
  await until("the page to wait for Run", () => bench.getByText(/Change the code/).count());
  assert.equal(await bench.locator("iframe").count(), 0);
});

test("so is one in Game::new", async () => {
  await change("game.rs", 'println!("A new {}", "game");', 'while 1 < 2 { println!("again"); }');
  await button("Run").click();
  await says(/loop that never ends/);
  await says(/again\s+again/);
});
