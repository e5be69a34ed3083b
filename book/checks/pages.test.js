// What must hold for every page: no errors, no broken links, nothing too wide, nothing that axe
// finds.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after, test } from "node:test";
import { chapters, files, source, start } from "./site.js";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

// No script runs for long enough here to repay the optimising of it.
const site = await start(["--js-flags=--single-threaded --no-turbofan"]);
after(site.stop);

/** @typedef {import("playwright-core").Page} Page */

/**
 * Opens every fold but those of the whole files, which only repeat the diffs' markup at length.
 * @param {Page} page
 */
const unfold = (page) =>
  page.evaluate(() => {
    document
      .querySelectorAll("main details:not(.whole-files)")
      .forEach((fold) => fold.setAttribute("open", ""));
  });

/**
 * @param {Page} page
 * @param {import("axe-core").RunOptions} options
 */
async function violations(page, options) {
  // axe's time goes by the number of elements, and most of ours are repeats.
  await page.evaluate(() => {
    document
      .querySelectorAll(".whole-files details ~ details, .board svg > *")
      .forEach((it) => it.remove());
    const seen = new Set();
    for (const line of document.querySelectorAll(".listing > pre > *")) {
      const kinds = [line, ...line.children].map((part) => `${line.tagName} ${part.className}`);
      if (kinds.every((kind) => seen.has(kind))) line.remove();
      kinds.forEach((kind) => seen.add(kind));
    }
    document.querySelector("#mdbook-sidebar")?.remove();
  });
  await page.evaluate(AXE);
  const results = await page.evaluate(
    (options) => Reflect.get(window, "axe").run("main", options),
    { ...options, resultTypes: ["violations"] },
  );
  return /** @type {import("axe-core").AxeResults} */ (results).violations.map(
    ({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)} ${nodes[0].failureSummary}`,
  );
}

/** Enough chapters to have every class of element that any has. Colours go by class. */
function sample() {
  /** @param {string} file */
  const classesIn = (file) => new Set(source(file).match(/class="[^"]*"/g));
  const pages = chapters.map((file) => ({ file, classes: [...classesIn(file)] }));
  // Boards have the same colours in every theme.
  const wanted = new Set(
    pages.flatMap(({ classes }) => classes).filter((name) => !name.includes("piece")),
  );
  /** @param {string[]} classes */
  const updates = (classes) => classes.filter((name) => wanted.has(name)).length;
  const chosen = [];
  while (wanted.size > 0) {
    const richest = pages.reduce((best, page) =>
      updates(page.classes) > updates(best.classes) ? page : best,
    );
    richest.classes.forEach((name) => wanted.delete(name));
    chosen.push(richest.file);
  }
  return chosen;
}

test("each page loads cleanly, fits a phone, and satisfies axe", async (t) => {
  const { page, problems, open } = await site.tab({ viewport: { width: 360, height: 800 } });
  assert.ok(chapters.length > 0);
  for (const file of chapters) {
    await t.test(file, async () => {
      await open(file);
      await unfold(page);
      const tooWide = await page.evaluate(() => {
        const content = /** @type {Element} */ (document.querySelector("main")?.parentElement);
        return content.scrollWidth - content.clientWidth;
      });
      if (tooWide > 0) problems.push(`${tooWide} pixels too wide`);
      const clipped = await page.evaluate(() =>
        [...document.querySelectorAll("main :is(pre > code:not(.ace_editor), .terminal)")]
          .filter((it) => it.scrollWidth > it.clientWidth + 1)
          .map((it) => `clips ${it.textContent?.slice(0, 60)}`),
      );
      problems.push(...clipped);
      if ((await page.locator("main .fault").count()) > 0) problems.push("shows a fault");
      // Contrast is most of axe's work, and is tested below.
      problems.push(
        ...(await violations(page, { rules: { "color-contrast": { enabled: false } } })),
      );
      assert.deepEqual(problems.splice(0), []);
    });
  }
});

test("text has enough contrast in every theme", async (t) => {
  const all = sample();
  for (const theme of ["light", "navy", "rust", "coal", "ayu"]) {
    await t.test(theme, async () => {
      const { page, problems, open } = await site.tab();
      await page.addInitScript((theme) => localStorage.setItem("mdbook-theme", theme), theme);
      // The last three differ from the first two only in mdBook's own colours.
      for (const file of ["light", "navy"].includes(theme) ? all : all.slice(0, 1)) {
        await open(file);
        assert.ok(
          await page.evaluate((theme) => document.documentElement.classList.contains(theme), theme),
        );
        await unfold(page);
        await page.evaluate(() => {
          document
            .querySelectorAll(".choices > li")
            .forEach((choice) => choice.dispatchEvent(new Event("click")));
        });
        const found = await violations(page, { runOnly: ["color-contrast"] });
        problems.push(...found.map((violation) => `${file}: ${violation}`));
      }
      assert.deepEqual(problems, []);
    });
  }
});

test("every link within the book leads somewhere, on the print page too", () => {
  const broken = [];
  let checked = 0;
  const html = new Map([...chapters, "print.html"].map((file) => [file, source(file)]));
  const ids = new Map([...html].map(([file, text]) => [file, new Set(text.match(/ id="[^"]*"/g))]));
  for (const [file, text] of html) {
    const main = text.slice(text.indexOf("<main>"), text.indexOf("</main>"));
    for (const [, link] of main.matchAll(
      /<(?:a|img|audio|source)\b[^>]*? (?:href|src)="([^"]*)"/g,
    )) {
      if (/^[a-z]+:/.test(link)) continue;
      checked += 1;
      const url = new URL(link, site.base + file);
      const target = decodeURIComponent(url.origin + url.pathname).replace(site.base, "");
      const anchor = decodeURIComponent(url.hash.slice(1));
      const hasAnchor = anchor === "" || (ids.get(target)?.has(` id="${anchor}"`) ?? true);
      // What `cargo course web` builds need not be there.
      if (!(files.includes(target) && hasAnchor) && !target.endsWith(".wasm")) {
        broken.push(`${file}: ${link}`);
      }
    }
  }
  assert.ok(checked > 0);
  assert.deepEqual(broken, []);
});

test("the print page loads cleanly, and on paper has its answers and still figures", async () => {
  const { page, problems, open } = await site.tab();
  await page.addInitScript(() => {
    window.print = () => {};
  });
  await open("print.html");
  await page.emulateMedia({ media: "print" });
  /** @param {string} selector */
  const showing = (selector) =>
    page.evaluate(
      (selector) => [...document.querySelectorAll(selector)].map((it) => it.checkVisibility()),
      selector,
    );
  assert.deepEqual(new Set(await showing(".solution > p, .still")), new Set([true]));
  assert.deepEqual(new Set(await showing(".stage, .control, .whole-files")), new Set([false]));
  assert.deepEqual(problems, []);
});

test("each worksheet fits one sheet of A4 or Letter, with one-inch margins", async () => {
  const { page, open } = await site.tab();
  await open("teachers/worksheets.html");
  await page.locator(".worksheet-answers").evaluate((it) => it.remove());
  await page.addStyleTag({ content: "@page { margin: 1in }" });
  const sheets = await page.locator(".worksheet").count();
  for (const format of ["A4", "Letter"]) {
    const pdf = (await page.pdf({ format })).toString("latin1");
    // The first page is the teacher's.
    assert.equal(pdf.match(/\/Type \/Page\b/g)?.length, 1 + sheets, format);
  }
});
