// Helpers for the tests of the games. They need the book built after `cargo course web`, and they
// build steps for this machine too, to compare with.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chaptersWith, start } from "../site.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Frame} Frame */

export const REPO = fileURLToPath(new URL("../../..", import.meta.url));
export const steps = readdirSync(path.join(REPO, "steps")).filter((name) => /_step\d+$/.test(name));
/** @param {string} step */
export const gameOf = (step) => step.replace(/_step\d+$/, "");
/** @param {string} game */
export const lastStep = (game) =>
  `${game}_step${steps.filter((step) => gameOf(step) === game).length}`;

/**
 * The first page that has a step's `opening`, or a `scene` of it.
 * @param {string} kind
 * @param {string} step
 */
export const chapterWith = (kind, step) => chaptersWith(`class="${kind}" data-step="${step}"`)[0];

export const LAPTOP = { viewport: { width: 900, height: 520 } };
export const PHONE = { viewport: { width: 380, height: 720 }, hasTouch: true, isMobile: true };

/** The part of each game's state that only a move changes, and time does not. */
export const POSITION = /** @type {Record<string, RegExp>} */ ({
  block_slide: /^board[^]*^end/m,
  pop_drop: /^aim .*/m,
  tetris: /(?<=^piece . \d )-?\d+/m,
  sokoban: /^board[^]*^end/m,
});

export const scratch = mkdtempSync(path.join(tmpdir(), "grid-games-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** @type {Map<string, string>} */
const programs = new Map();

/**
 * Builds a step for this machine, once, and gives the program that Cargo names.
 * @param {string} step
 */
function programOf(step) {
  if (!programs.has(step)) {
    const build = ["build", "--quiet", "--message-format=json", "--package", step];
    const { stdout } = spawnSync("cargo", build, {
      cwd: REPO,
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    for (const line of stdout.trim().split("\n")) {
      const { target, executable } = JSON.parse(line);
      if (executable) programs.set(target.name, executable);
    }
  }
  return programs.get(step) ?? assert.fail(`${step} does not build`);
}

/**
 * Runs a step on this machine, in a folder where the file `scene` holds this text.
 * @param {string} step
 * @param {string} scene
 */
export function runNative(step, scene, flags = ["--replay", "scene"]) {
  writeFileSync(path.join(scratch, "scene"), scene);
  const { error, stdout, stderr } = spawnSync(programOf(step), flags, {
    cwd: scratch,
    encoding: "utf8",
  });
  assert.ifError(error);
  return stdout + stderr;
}

/**
 * The WebAssembly of a game, in the folder that has its `.json` file.
 * @param {string} name
 */
export function wasmOf(name, folder = path.join(REPO, "book/src/play")) {
  const { files } = JSON.parse(readFileSync(path.join(folder, `${name}.json`), "utf8"));
  return path.join(folder, files[`${name}.wasm`]);
}

/**
 * Publishes a package of the course that is not a step.
 * @param {string} folder
 * @returns {string} the path of its WebAssembly
 */
export function buildForWeb(folder) {
  const site = path.join(scratch, path.basename(folder));
  const words = ["course", "web", folder, "--out", site];
  const { status, stderr } = spawnSync("cargo", words, { cwd: REPO, encoding: "utf8" });
  assert.equal(status, 0, stderr);
  return wasmOf("game", site);
}

/** Chromium, drawing with no graphics card, and silent until a gesture as a phone is. */
export async function startPlaying() {
  const site = await start([
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    // Otherwise the whole page goes through the emulated card, which is much slower.
    "--disable-gpu-compositing",
    "--autoplay-policy=document-user-activation-required",
  ]);
  return {
    ...site,
    /**
     * A tab that is closed when the test ends, having had no problems.
     * @param {import("node:test").TestContext} t
     * @param {import("playwright-core").BrowserContextOptions} [options]
     */
    async tab(t, options = { viewport: { width: 400, height: 500 } }) {
      const tab = await site.tab(options);
      const context = tab.page.context();
      context.setDefaultTimeout(300_000);
      await context.addInitScript(() => {
        /** @type {unknown[]} */
        const messages = [];
        Reflect.set(window, "messages", messages);
        addEventListener("message", ({ data }) => messages.push(data));
      });
      t.after(async () => {
        await context.close();
        assert.deepEqual(tab.problems, []);
      });
      /**
       * Opens a step on a page of its own, and waits until it can be played.
       * @param {string} query
       * @param {string} [scene]
       */
      const play = async (query, scene, page = tab.page) => {
        await page.goto("about:blank");
        await page.goto(site.base + address(query, scene));
        await page.locator("body.started").waitFor();
        if (scene !== undefined) {
          await until("the scene's end", async () => (await messages(page, "handover")).length > 0);
        }
      };
      return { ...tab, play };
    },
  };
}

/**
 * @param {string} query a step's name, and any more of the query
 * @param {string} [scene]
 */
export function address(query, scene) {
  const fragment = scene === undefined ? "" : `#${new URLSearchParams({ scene })}`;
  return `player/index.html?step=${query}${fragment}`;
}

/**
 * Tries until it holds, so that a busy machine is only slower.
 * @param {string} what
 * @param {() => Promise<unknown>} holds
 */
export async function until(what, holds) {
  for (const limit = Date.now() + 60_000; !(await holds()); await setTimeout(50)) {
    assert.ok(Date.now() < limit, `waited in vain for ${what}`);
  }
}

/**
 * The messages of one type that the player has sent.
 * @param {Page} page
 * @param {string} type
 * @returns {Promise<{text: string}[]>}
 */
export const messages = (page, type) =>
  page.evaluate(
    (type) =>
      Reflect.get(window, "messages").filter(
        (/** @type {{type: string}} */ it) => it.type === type,
      ),
    type,
  );

/**
 * What `show` would print now, in the game that the page is or has open.
 * @param {Page} page
 * @returns {Promise<string>}
 */
export const state = (page) =>
  page.evaluate(
    () =>
      new Promise((done) => {
        addEventListener("message", ({ data }) => {
          if (data.type === "print") done(data.text);
        });
        (window.frames[0] ?? window).postMessage("show", "/");
      }),
  );

/**
 * @param {Page} page
 * @param {RegExp} pattern
 */
export async function part(page, pattern) {
  const text = await state(page);
  return pattern.exec(text)?.[0] ?? assert.fail(`no ${pattern} in\n${text}`);
}

/**
 * Lets the game run for this many frames.
 * @param {Page | Frame} page
 * @param {number} count
 */
export const frames = (page, count) =>
  page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);

/**
 * Where a point of the game, in its own pixels, is in the page.
 * @param {Page} page
 * @param {number[]} point
 */
export const place = (page, point) =>
  page.evaluate(([x, y]) => {
    const { width, height } = Reflect.get(window, "messages").find(
      (/** @type {{type: string}} */ it) => it.type === "shape",
    );
    const box = /** @type {Element} */ (document.querySelector("canvas")).getBoundingClientRect();
    const scale = Math.min(box.width / width, box.height / height);
    return {
      x: box.x + box.width / 2 + (x - width / 2) * scale,
      y: box.y + box.height / 2 + (y - height / 2) * scale,
    };
  }, point);

/**
 * Real touches: each call says where all the fingers are now.
 * @param {Page} page
 */
export async function fingers(page) {
  const session = await page.context().newCDPSession(page);
  return (
    /** @type {"touchStart" | "touchMove" | "touchEnd" | "touchCancel"} */ type,
    /** @type {{x: number, y: number}[]} */ ...points
  ) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
}

/**
 * The game that the page has open, once it can be played.
 * @param {Page} page
 */
export async function running(page) {
  await page.frameLocator("iframe").locator("body.started").waitFor();
  return page.frames()[1];
}

/**
 * Opens a chapter's first scene that is not folded away.
 * @param {Page} page
 */
export async function openScene(page) {
  const figure = page.locator(".scene:visible").first();
  await figure.getByRole("button", { name: "Run it" }).click();
  /** @param {string} name */
  const press = (name) => figure.getByRole("button", { name, exact: true }).click();
  return {
    figure,
    press,
    text: () => figure.locator("textarea").inputValue(),
    printed: () => figure.locator(".printed").textContent(),
    isOver: () => figure.getByText("You can play now").waitFor(),
    async run(/** @type {string} */ text) {
      await figure.locator("textarea").fill(text);
      await press("Run");
    },
  };
}
