// Finding things in a page, and reading it where there is little room: search, phones and paper.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { chaptersWith, glide, source, start } from "./site.js";

const site = await start();
after(site.stop);

test("Left and Right do not turn the page beside a figure", async () => {
  const { page, open } = await site.tab();
  const [file] = chaptersWith('class="workable"');
  await open(file);
  await page.evaluate(() =>
    document.querySelectorAll(".fold").forEach((it) => it.setAttribute("open", "")),
  );
  for (const approach of [
    () => page.locator(".stage").first().scrollIntoViewIfNeeded(),
    () => glide(page, page.locator(".listing > figcaption:visible").last()),
  ]) {
    await approach();
    const isHeard = page.evaluate(
      () =>
        new Promise((done) => {
          document.addEventListener("keydown", () => done(true));
          document.addEventListener("keyup", () => done(false));
        }),
    );
    await page.evaluate(() => null);
    await page.keyboard.press("ArrowRight");
    assert.equal(await isHeard, false, "mdBook listens on the document");
  }
});

test("on a narrow phone code wraps beside its marks, and a scene's rows do not wrap", async () => {
  const { page, open } = await site.tab({ viewport: { width: 320, height: 640 } });
  for (const file of chaptersWith('class="scene"')
    .filter((file) => /^(sokoban|tetris)/.test(file))
    .slice(-12)) {
    await open(file);
    const faults = await page.evaluate(() => {
      document.querySelectorAll(".fold").forEach((it) => it.setAttribute("open", ""));
      const swiped = [...document.querySelectorAll(".listing:not(.rows) > pre")].filter(
        (it) => it.scrollWidth > it.clientWidth,
      );
      const wrapped = [...document.querySelectorAll(".scene-text > :not(.remark)")].filter((it) => {
        const tops = new Set([...it.getClientRects()].map(({ top }) => top));
        return tops.size > (it.textContent ?? "").split("\n").length;
      });
      return [...swiped, ...wrapped].map((it) => it.textContent);
    });
    assert.deepEqual(faults, [], file);
  }
});

test("search unfolds what it found, and whole files have a heading of their own", async () => {
  const { page, open } = await site.tab();
  const [file] = chaptersWith("whole-files").filter((file) => file.startsWith("tetris"));
  await open(file);
  const { heading, word } = await page.evaluate(() => {
    const all = [...document.querySelectorAll("main :is(h2, .whole-files)")];
    const at = all.findIndex((it) => it.matches(".whole-files"));
    return { heading: all[at - 1].id, word: /fn (\w{4,})/.exec(all[at].textContent ?? "")?.[1] };
  });
  assert.equal(heading, "the-whole-program");
  await open(`${file}?highlight=${word}#${heading}`);
  await page.waitForFunction(() =>
    [...document.querySelectorAll("#the-whole-program ~ details mark")].some((mark) => {
      const { top, bottom } = mark.getBoundingClientRect();
      return mark.checkVisibility() && top > 0 && bottom < innerHeight;
    }),
  );
  assert.equal(await page.locator(".solution[open]").count(), 0);
});

test("a printed chapter has only the answers that were unfolded", async () => {
  const { page, open } = await site.tab();
  await open(
    chaptersWith('class="question"').find(
      (file) => source(file).split('class="question"').length > 2,
    ) ?? assert.fail(),
  );
  await page.locator(".solution > summary").first().click();
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  assert.equal((await page.locator("main").innerText()).match(/The answer is [A-Z]\./g)?.length, 1);
  assert.equal(
    await page
      .locator(".question")
      .first()
      .evaluate((it) => getComputedStyle(it).breakInside),
    "avoid",
  );
});

test("a chapter whose questions were tried prints no sign of the right choices", async () => {
  const { page, open } = await site.tab();
  await open(chaptersWith('class="reply"').find((file) => /^rust/.test(file)) ?? assert.fail());
  const printed = async () => {
    await page.emulateMedia({ media: "print" });
    const colours = await page
      .locator(".choices > li")
      .evaluateAll((all) => all.map((it) => getComputedStyle(it)).map((it) => it.background + it.border));
    const text = await page.locator("main").innerText();
    await page.emulateMedia({ media: "screen" });
    return { colours, text };
  };
  const before = await printed();
  for (const choice of await page.locator(".choices button.letter").all()) await choice.click();
  await page.mouse.move(0, 0);
  await page.locator(".solution[open]").first().waitFor();
  assert.deepEqual(await printed(), before);
});
