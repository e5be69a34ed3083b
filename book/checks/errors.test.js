// A reader who types a compiler's message into the book's search finds the part that explains it.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import { start } from "./site.js";

const site = await start();
after(site.stop);

const PAGE = "rust/errors.html";
const EDITS = new URL("../experiments/rust/", import.meta.url);
/** How far down the results a reader can be expected to look. */
const FIRST_FEW = 3;

/**
 * What a reader might type: the message's first line, the same without the names that would be
 * different in their own program, and its code.
 * @param {string} file
 */
function searchesFor(file) {
  const stored = readFileSync(new URL(file, EDITS), "utf8");
  const message = /^edited = '''\r?\n(error(?:\[(E\d+)\])?: (.+))/m.exec(stored);
  assert.ok(message, `${file} stores no error`);
  const [, line, code, words] = message;
  return [line, words.replaceAll(/`[^`]*`/g, " "), ...(code ? [code] : [])];
}

test("the search finds each compiler error from its own words", async (t) => {
  const { page, problems, open } = await site.tab();
  await open(PAGE);
  const headings = await page.evaluate(() => {
    /** @type {Record<string, string[]>} The ids that lead to each edit's section. */
    const above = {};
    /** @type {string[]} */
    let ids = [];
    for (const element of document.querySelectorAll("main :is(h2, .explains, [data-experiment])")) {
      const edit = element.getAttribute("data-experiment");
      if (edit) above[`${edit.replace("rust/", "")}.toml`] = ids;
      else ids = element.matches("h2") ? [element.id] : [...ids, element.id];
    }
    return above;
  });
  const files = readdirSync(EDITS).sort();
  assert.ok(files.length >= 12);
  assert.deepEqual(Object.keys(headings).sort(), files, "the page shows every stored edit");

  await page.keyboard.press("s");
  const bar = page.locator("#mdbook-searchbar");
  const header = page.locator("#mdbook-searchresults-header");
  for (const file of files) {
    await t.test(file, async () => {
      for (const words of searchesFor(file)) {
        await bar.fill(words);
        await bar.press("End"); // mdBook searches when a key comes up.
        await header.filter({ hasText: `for '${words.trim()}'` }).waitFor();
        await page.locator("#mdbook-searchbar-outer:not(.searching)").waitFor();
        const found = await page
          .locator("#mdbook-searchresults a")
          .evaluateAll((links) =>
            links.map((link) =>
              /** @type {HTMLAnchorElement} */ (link).href.replace(/\?[^#]*/, ""),
            ),
          );
        const first = found
          .slice(0, FIRST_FEW)
          .map((address) => decodeURI(address).replace(site.base, ""));
        assert.ok(
          headings[file].some((id) => first.includes(`${PAGE}#${id}`)),
          `"${words}" finds ${first.join(", ")}`,
        );
      }
    });
  }
  assert.deepEqual(problems, []);
});
