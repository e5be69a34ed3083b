// What a reader does in a page: works figures, answers questions, copies code, or has scripts off.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { chaptersWith, start } from "./site.js";

const site = await start();
after(site.stop);

const PHONE = { viewport: { width: 380, height: 800 }, hasTouch: true };
const CONTROLS = ".stage :is(button:not([aria-disabled=true]), input, select, [tabindex='0'])";

test("every figure works by keyboard and by tap, and keeps the page where it is", async (t) => {
  const { page, problems, open } = await site.tab(PHONE);
  for (const file of chaptersWith('class="workable"')) {
    await t.test(file, async () => {
      for (const way of ["keyboard", "tap"]) {
        await open(file);
        await page.evaluate(() =>
          document.querySelectorAll(".fold").forEach((it) => it.setAttribute("open", "")),
        );
        for (const figure of await page.locator(".workable").all()) {
          const stage = figure.locator(".stage");
          await stage.waitFor();
          const before = await stage.innerHTML();
          const changed = async () => (await stage.innerHTML()) !== before;
          const targets = figure.locator(way === "tap" ? `${CONTROLS}, .stage .spot` : CONTROLS);
          for (const target of await targets.all()) {
            if (way === "tap") await target.tap();
            for (const key of way === "tap" ? [] : ["ArrowRight", "ArrowLeft", "Enter"]) {
              if (!(await changed())) await target.press(key);
            }
            if (await changed()) break;
          }
          assert.ok(await changed(), `nothing happens by ${way}`);
          assert.equal(page.url(), site.base + file);
        }
      }
      assert.deepEqual(problems.splice(0), []);
    });
  }
});

test("the neighbours of a spot depend on its row", async () => {
  const { page, open } = await site.tab(PHONE);
  await open(chaptersWith('data-figure="pop_drop/neighbours"')[0]);
  const figure = page.locator('[data-figure="pop_drop/neighbours"] .stage').first();
  const caption = async () =>
    (await figure.locator(".live-caption").innerText()).replaceAll("\u00a0", "");
  await figure.locator('[data-row="1"][data-col="3"]').tap();
  assert.match(
    await caption(),
    /\(1,3\) has 6 neighbours: \(0,3\) \(0,4\) \(1,2\) \(1,4\) \(2,3\) \(2,4\)\./,
  );
  await figure.locator("svg").press("ArrowUp");
  assert.match(await caption(), /\(0,3\) has 4 neighbours: \(0,2\) \(0,4\) \(1,2\) \(1,3\)\./);
  assert.equal(await figure.locator(".mark").count(), 4);

  const counts = new Set();
  for (const spot of await figure.locator("[data-row]").all()) {
    await spot.dispatchEvent("click");
    const marked = await figure.locator(".mark").count();
    assert.match(
      await caption(),
      new RegExp(`has ${marked} neighbours:( \\(\\d,\\d\\)){${marked}}\\.`),
    );
    counts.add(marked);
  }
  assert.deepEqual([...counts].sort(), [2, 3, 4, 5, 6]);
});

test("the flood fill branches, and visits each spot that it finds, once", async () => {
  const { page, open } = await site.tab();
  await open(chaptersWith('data-figure="pop_drop/flood"')[0]);
  const figure = page.locator('[data-figure="pop_drop/flood"] .stage').first();
  /** @param {string} name */
  const list = (name) => figure.locator(`[aria-label="${name}"] li`).allInnerTexts();
  const visited = [];
  let mostWaiting = 0;
  for (let waiting = await list("to_visit"); waiting.length > 0; waiting = await list("to_visit")) {
    visited.push(waiting.at(-1));
    mostWaiting = Math.max(mostWaiting, waiting.length);
    await figure.getByRole("button", { name: "Next" }).press("Enter");
  }
  assert.ok(mostWaiting >= 3, "the group forks twice, so that spots have to wait their turn");
  const still = page.locator('[data-figure="pop_drop/flood"] .still').first();
  assert.equal(await still.locator("svg .overlay:is(.mark, .ring)").count(), visited.length);
  assert.deepEqual(visited.sort(), (await list("found")).sort());
  await figure.getByRole("button", { name: "Reset" }).click();
  assert.equal((await list("found")).length, 1);
});

test("the mouse can cross Sokoban's figure to a button, and leave the player where it was put", async () => {
  const { page, open } = await site.tab();
  await open(chaptersWith('data-figure="sokoban/push"')[0]);
  const figure = page.locator('[data-figure="sokoban/push"] .stage').first();
  await figure.locator('[data-row="3"][data-col="2"]').click();
  const button = figure.getByRole("button", { name: "Up" });
  const { x, y, width, height } = (await button.boundingBox()) ?? assert.fail();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 30 });
  await button.click();
  assert.match(
    await figure.locator(".live-caption").innerText(),
    /Facing up\. Square 1 is a crate.*both move/,
  );
});

test("Right still turns the page from outside a figure", async () => {
  const { page, open } = await site.tab();
  const [file] = chaptersWith('rel="next');
  await open(file);
  await page.keyboard.press("ArrowRight");
  await page.waitForURL((url) => url.href !== site.base + file);
});

test("a question marks itself, in words, and then explains", async () => {
  const { page, open } = await site.tab(PHONE);
  await open(chaptersWith('class="choices of-boards"')[0]);
  for (const question of await page.locator(".question").all()) {
    const wrong = question.locator(`.choices > ${"li:not([data-right])"}`).first();
    const right = question.locator(`.choices > ${"li[data-right]"}`).first();
    const explanation = question.locator(".solution > p").first();
    await wrong.getByRole("button").tap();
    assert.match(await wrong.innerText(), /Not this one/);
    assert.equal(await explanation.isVisible(), false);
    await right.getByRole("button").press("Enter");
    assert.match(await right.innerText(), /Right\./);
    assert.equal(
      await explanation.innerText(),
      `The answer is ${await right.getByRole("button").innerText()}.`,
    );
  }
});

test("a diff has marks that need no colour, and that are never copied", async () => {
  const { page, open } = await site.tab({ permissions: ["clipboard-read", "clipboard-write"] });
  await open(chaptersWith("data-diff=")[0]);
  await page.evaluate(() =>
    document.querySelectorAll(".fold").forEach((it) => it.setAttribute("open", "")),
  );
  const listing = page.locator(".listing:has(del):has(ins)").first();
  /** @param {string} tag */
  const mark = (tag) =>
    listing
      .locator(tag)
      .first()
      .evaluate((line) => getComputedStyle(line, "::before").content);
  assert.deepEqual([await mark("ins"), await mark("del")], ['"+"', '"−"']);

  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  /** @param {string} text */
  const linesOf = (text) => text.split("\n").filter((line) => line.trim() !== "");
  await listing.locator("pre").evaluate((pre) => getSelection()?.selectAllChildren(pre));
  await page.keyboard.press("ControlOrMeta+c");
  const kept = await listing.locator("ins, .line").allTextContents();
  assert.deepEqual(linesOf(await clipboard()), linesOf(kept.join("")));

  const addition = page.locator(".listing:has(ins):not([data-whole])").first();
  await addition.getByRole("button").click();
  await addition.getByRole("button", { name: "Copied" }).waitFor();
  assert.equal(await clipboard(), (await addition.locator("ins").allTextContents()).join(""));
});

test("notes on Rust stay folded for a reader who asks", async () => {
  const { page, open } = await site.tab();
  const [first, second] = chaptersWith('class="fold note"');
  await open(first);
  assert.equal(await page.locator(".note:not([open])").count(), 0);
  await page.getByLabel("I know Rust").click();
  await open(second ?? first);
  assert.equal(await page.locator(".note[open]").count(), 0);
});

test("with scripts off, figures are still and answers unfold", async () => {
  const { page, open } = await site.tab({ javaScriptEnabled: false });
  await open(chaptersWith('data-figure="pop_drop/flood"')[0]);
  assert.ok(await page.locator(".workable .still svg").first().isVisible());
  assert.equal(await page.locator(".stage, .control").count(), 0);
  const question = page.locator(".question").first();
  assert.equal(await question.locator(".letter").first().innerText(), "A");
  await question.locator(".solution > summary").click();
  assert.match(await question.locator(".solution").innerText(), /The answer is [A-Z]\./);
});

test("in every stepped figure, each change is in view with the Next button", async () => {
  // What is left of a small phone's screen, and of a small laptop's, inside a browser.
  for (const viewport of [
    { width: 360, height: 600 },
    { width: 1280, height: 600 },
  ]) {
    const { page, open } = await site.tab({ viewport });
    let count = 0;
    for (const file of chaptersWith('class="workable"')) {
      await open(file);
      const faults = await page.evaluate(() => {
        document.querySelectorAll(".fold").forEach((it) => it.setAttribute("open", ""));
        const top = document.querySelector("#mdbook-menu-bar")?.clientHeight ?? 0;
        return [...document.querySelectorAll(".stage:has(.count)")].map((stage) => {
          const next = /** @type {HTMLElement} */ (stage.querySelectorAll(".controls > button")[1]);
          stage.querySelector(".live-caption")?.scrollIntoView({ block: "end" });
          const watcher = new MutationObserver(() => {});
          watcher.observe(stage, { subtree: true, childList: true, attributes: true });
          /** @param {Element} it */
          const isInView = (it) => {
            const box = it.getBoundingClientRect();
            const frame = (it.closest(".search-rows") ?? stage).getBoundingClientRect();
            return (
              box.top >= Math.max(top, frame.top - 8) &&
              box.bottom <= Math.min(innerHeight, frame.bottom + 8)
            );
          };
          while (next.ariaDisabled !== "true") {
            next.click();
            const changed = watcher.takeRecords().flatMap((it) => [it.target, ...it.addedNodes]);
            // A search rings its newest position, or at its end the whole solution.
            const newest = [...stage.querySelectorAll(".search-card.ringed")].slice(-1);
            const wanted = newest.length > 0 ? newest : changed;
            const hidden = [next, ...wanted].find(
              (it) =>
                it instanceof Element &&
                it.checkVisibility() &&
                !it.matches(".live-caption") &&
                !isInView(it),
            );
            if (hidden) return `${stage.querySelector(".count")?.textContent}: ${hidden.nodeName}`;
          }
          return "";
        });
      });
      count += faults.length;
      assert.deepEqual(faults.filter(Boolean), [], `${file} at ${viewport.width}`);
    }
    assert.ok(count > 20);
  }
});
