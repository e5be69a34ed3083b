// Test helpers that drive the workbench in Chromium.
import { existsSync } from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

/** Chromium, with no graphics card. `box.test` stands for a name that a proxy forwards. */
export function launch() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return chromium.launch({
    executablePath:
      process.env.CHROMIUM ??
      folders.map((folder) => path.join(folder, "chromium")).find(existsSync),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      // Otherwise the whole page goes through the emulated card, which is much slower.
      "--disable-gpu-compositing",
      "--host-resolver-rules=MAP box.test 127.0.0.1, " +
        "MAP outer.box.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
}

/** @param {Page} page */
export function workbench(page) {
  const bench = page.locator("#workbench");
  /** @param {string} name */
  const button = (name) => bench.getByRole("button", { name, exact: true });
  /**
   * The text in the editor.
   * @returns {Promise<string>}
   */
  const text = () =>
    page.evaluate("ace.edit(document.querySelector('#workbench .code')).getValue()");

  /**
   * Finds this text in a file with the editor's own Find, and types over it.
   * @param {string} file
   * @param {string} from
   * @param {string} to
   */
  async function change(file, from, to) {
    await button(file).click();
    await page.keyboard.press("Control+f");
    await page.keyboard.insertText(from);
    await page.keyboard.press("Escape");
    await page.keyboard.insertText(to);
  }

  return {
    bench,
    button,
    change,
    text,
    game: bench.locator("iframe:not(.coming)"),
    says: (/** @type {string | RegExp} */ words) =>
      bench.locator(".report").getByText(words).first().waitFor(),
    notice: (/** @type {RegExp} */ words) => bench.locator(".notice", { hasText: words }).waitFor(),
    /**
     * Waits for a question, and answers it.
     * @param {RegExp} question
     * @param {string} name
     */
    answer: (question, name) =>
      page.getByRole("dialog", { name: question }).getByRole("button", { name }).click(),
    saved: () => bench.locator(".saving", { hasText: /^Saved$/ }).waitFor(),
    tick: async () => Number(await bench.getByRole("slider").inputValue()),
    /**
     * Presses Ctrl+Enter, and waits for a headline.
     * @param {RegExp} words
     */
    async run(words) {
      await page.keyboard.press("Control+Enter");
      await bench.locator(".headline", { hasText: words }).waitFor();
    },
  };
}
