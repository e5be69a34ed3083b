// Finding the way: the search for Rust's terms, the reader's place, the contents and the 404 page.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import { chapters, source, start } from "./site.js";

const site = await start();
after(site.stop);

/** Each term that a reader must find, by the page and the heading or note that explains it. */
const WANTED = {
  "rust/values.html A name keeps": "let, mut, const",
  "rust/values.html Every value": "as, i32, u32, usize, f32, f64, u8, bool, char, true, false",
  "rust/values.html The last line": "fn, ->, return, if, else",
  "rust/values.html Loops": "for, in, while, loop, break, continue, .., ..=",
  "rust/values.html Operators": "+, -, *, /, %, =, +=, -=, ==, !=, <, >, <=, >=, &&, ||, !",
  "rust/values.html Lists": "Vec, Vec<Block>, vec![1]",
  "rust/structs-and-enums.html A struct": "struct, impl, self, &mut self",
  "rust/structs-and-enums.html An enum": "enum, match, =>, _, MATCH",
  "rust/option.html Option": "Some, None, Option, Some(3)",
  "rust/option.html Opening": "if let, while let, `if  let`",
  "rust/ownership.html References": "&, &mut, borrowing",
  "rust/modules.html Modules": "mod, use, crate, ::",
  "rust/modules.html Private": "pub",
  "rust/traits.html Traits": "trait, traits",
  "rust/strings.html Two types": "String, &str",
  "rust/collections.html Maps": "HashMap",
  "rust/closures.html Three kinds": "Fn, FnMut",
  "rust/closures.html Returning": "move",
  "rust/result.html Result": "Result, Ok, Err",
  "rust/result.html Passing": "?",
  "rust/generics.html Type parameters": "where",
  "rust/generics.html Default methods": "type",
  "rust/lifetimes.html Lifetimes": "lifetime, lifetimes",
  "rust/lifetimes.html A struct": "static, 'static",
  "rust/tests.html Test functions": "super",
  "rust/pointers.html Box": "Box, dyn",
  "rust/macros-and-async.html Async": "async, await",
  "rust/errors.html borrow of moved": "E0382, e0382, error[E0382]: borrow of moved value",
  "sokoban/step12.html Rust let": "let else, let...else",
  "rust/traits.html Traits that": "#[derive(Default)], Debug",
  "sokoban/step10.html Rust Self": "Self",
  "on-your-own/stage6.html Rust unsafe": "unsafe, extern",
};

/**
 * The address of the first result for each of these, after mdBook's own search has run too.
 * @param {import("playwright-core").Page} page
 * @param {string[]} queries
 */
const firstResults = (page, queries) =>
  page.evaluate(async (queries) => {
    const bar = /** @type {HTMLInputElement} */ (document.querySelector("#mdbook-searchbar"));
    // Chromium limits how often a page may change its address, which mdBook does on each key.
    history.replaceState = () => {};
    const results = [];
    for (const query of queries) {
      bar.value = query;
      for (const type of ["input", "keyup"]) bar.dispatchEvent(new Event(type));
      await new Promise((done) => setTimeout(done));
      const first = document.querySelector("#mdbook-searchresults a");
      results.push(first instanceof HTMLAnchorElement && first.checkVisibility() ? first.href : "");
    }
    return results;
  }, queries);

test("every term of Rust leads first to its explanation", async (t) => {
  const { page, open, problems } = await site.tab();
  await open("rust/terms.html");
  const rows = await page.locator(".terms tbody tr").evaluateAll((rows) =>
    rows.map(({ children }) => ({
      term: children[0].textContent ?? "",
      address: children[1].querySelector("a")?.href,
      exercises: children[2].children.length,
    })),
  );
  t.diagnostic(`${rows.length} terms`);
  assert.deepEqual(rows.filter((row) => row.exercises === 0), []);
  const codes = chapters.flatMap((file) => source(file).match(/\bE0\d{3}\b/g) ?? []);
  assert.deepEqual([...new Set(codes)].filter((it) => !rows.some(({ term }) => term === it)), []);

  await open("tetris/step3.html");
  await page.keyboard.press("s");
  await page.keyboard.type("if let");
  await page.locator("#mdbook-searchresults .term").first().waitFor();
  await page.locator("#mdbook-searchbar-outer:not(.searching)").waitFor();
  assert.deepEqual(
    await firstResults(page, rows.map((row) => row.term)),
    rows.map((row) => row.address),
  );

  const { page: target } = await site.tab({ javaScriptEnabled: false });
  for (const [place, queries] of Object.entries(WANTED)) {
    const addresses = new Set(await firstResults(page, queries.split(", ")));
    assert.equal(addresses.size, 1, `${queries} lead to ${[...addresses]}`);
    await target.goto([...addresses][0]);
    const heading = target.locator(":is(h1, h2):has(+ :target), :target > summary");
    const found = `${target.url().replace(site.base, "").split("#")[0]} ${await heading.textContent()}`;
    assert.ok(found.startsWith(place), `${queries} lead to ${found}`);
  }

  await page.locator("#mdbook-searchbar").fill("?");
  await page.keyboard.press("Enter");
  await page.waitForURL(/rust\/result\.html#/);
  assert.deepEqual(problems, []);
});

test("the book keeps the reader's place, pages and answers, until they are cleared", async () => {
  const { page, open, problems } = await site.tab();
  const carryOn = page.getByRole("link", { name: /^Carry on/ });
  const ticked = page.locator("#mdbook-sidebar a:has(.read)");
  await open("index.html");
  assert.equal(await carryOn.count(), 0);

  await open("rust/option.html");
  await page.locator(".choices > li:not([data-right])").first().click();
  await page.locator(".choices > li[data-right]").first().click();
  await page.keyboard.press("End");
  await ticked.waitFor();
  await open("rust/option.html");
  assert.deepEqual(await page.locator(".verdict").allTextContents().then((it) => it.sort()), [
    "✓ Right.",
    "✗ Not this one.",
  ]);

  await open("sokoban/step10.html");
  await page.locator("#saying-no").evaluate((it) => it.scrollIntoView());
  await page.waitForFunction(() => localStorage["grid-games-place"]?.includes("saying-no"));
  await open("index.html");
  assert.deepEqual(await ticked.allTextContents(), ["Option"]);
  assert.match(await carryOn.innerText(), /Sokoban 10: Click to walk, at “Saying no”/);
  assert.equal(await carryOn.getAttribute("href"), `${site.base}sokoban/step10.html#saying-no`);

  await page.evaluate(() => localStorage.setItem("someone else's", "stays"));
  page.on("dialog", (dialog) => dialog.accept());
  const clear = page.getByRole("button", { name: "Clear my progress" });
  await Promise.all([page.waitForEvent("load"), clear.click()]);
  const keys = await page.evaluate(() => Object.keys(localStorage));
  assert.deepEqual(keys.filter((key) => !key.startsWith("mdbook")), ["someone else's"]);
  assert.equal((await carryOn.count()) + (await ticked.count()), 0);
  assert.deepEqual(problems, []);
});

test("in the contents, a step has one number, which is that of its package", async () => {
  const { page, open } = await site.tab();
  await open("index.html");
  for (const step of readdirSync(new URL("../../steps", import.meta.url))) {
    const link = page.locator(`#mdbook-sidebar a[href="${step.replace("_step", "/step")}.html"]`);
    assert.deepEqual((await link.textContent())?.match(/\d+/g), step.match(/\d+/g), step);
  }
});

test("the 404 page has its styles and its links, wherever the book is served", async () => {
  const { page, open } = await site.tab();
  await open("tetris/no/such.html");
  const font = await page.locator("main").evaluate((it) => getComputedStyle(it).fontFamily);
  assert.match(font, /Open Sans/);
  await page.locator("#mdbook-sidebar").getByText("Install").click();
  await page.waitForURL(`${site.base}start/install.html`);
  await page.goBack();
  await page.getByRole("link", { name: "the front page" }).click();
  await page.waitForURL(`${site.base}index.html`);
});
