// Reading, playing and saving in Firefox and WebKit. It needs a display, and each game's last step
// built for the web.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { chaptersWith, serve } from "./site.js";
import { POSITION, REPO, address, chapterWith, lastStep, scratch } from "./web/helpers.js";
import { BROWSERS, KEYS, eventually, launch } from "./webdriver.js";

const { server, base } = await serve();
after(() => {
  server.close();
  server.closeAllConnections();
});

for (const name of Object.keys(BROWSERS)) {
  test(name, async (t) => {
    const browser = await launch(name);
    t.after(browser.quit);
    t.diagnostic(`${name} ${browser.version}`);
    const { run, click, press, shows } = browser;
    await browser.resize(700, 640);

    /** @returns {Promise<string>} what `show` would print now */
    const state = () =>
      run(
        () =>
          new Promise((done) => {
            addEventListener("message", ({ data }) => {
              if (data.type === "print") done(data.text);
            });
            (window.frames[0] ?? window).postMessage("show", "/");
          }),
      );
    /** @param {RegExp} pattern */
    const reaches = (pattern) => eventually(`${pattern}`, async () => pattern.test(await state()));
    /** @param {string} selector */
    const text = (selector) => run((it) => document.querySelector(it)?.textContent, selector);
    /**
     * @param {string} query
     * @param {string} [scene]
     */
    async function play(query, scene) {
      await browser.open("about:blank");
      await browser.open(base + address(query, scene));
      await shows(scene === undefined ? "body.started" : "body.started #ready");
    }

    await t.test("a chapter fits, its figure works, and its question marks itself", async () => {
      await browser.open(base + chaptersWith('data-figure="pop_drop/flood"')[0]);
      const figure = '[data-figure="pop_drop/flood"] .stage';
      await shows(figure);
      const before = await text(figure);
      await click(`${figure} .live-caption`);
      await press(KEYS.Right);
      await click(`${figure} .controls button:nth-of-type(2)`);
      await eventually("the figure's next frame", async () => (await text(figure)) !== before);

      await browser.open(base + chaptersWith('class="choices of-boards"')[0]);
      await click(".choices > li[data-right] button");
      await shows(".solution[open]");
      assert.equal(
        await run(() =>
          [...document.querySelectorAll("html, .content")].some(
            (it) => it.scrollWidth > it.clientWidth,
          ),
        ),
        false,
      );
    });

    await t.test("a scene in a chapter is run, edited, and kept", async () => {
      await browser.open(base + chapterWith("scene", lastStep("tetris")));
      await click(".run-it");
      await eventually(
        "the scene to end",
        async () => !/^Playing/.test(await text(".playing [role=status]")),
      );
      assert.match(
        await text(".playing [role=status]"),
        /You can play now/,
        await text(".playing .printed"),
      );
      await browser.type(".playing textarea", "\nwiat 3");
      await click(".playing .desk .go");
      await shows(".playing .faulty");
      assert.match(await text(".playing .printed"), /wiat/);
      await browser.reload();
      assert.equal(await text(".run-it"), "Run your version");
    });

    for (const game of Object.keys(POSITION)) {
      await t.test(`${game} prints a scene's snapshot, and is drawn`, async () => {
        const step = lastStep(game);
        const read = (/** @type {string[]} */ ...parts) =>
          readFileSync(path.join(REPO, "tests", ...parts), "utf8");
        const pairs = readdirSync(path.join(REPO, "tests/snapshots", step))
          .filter((file) => file.endsWith(".snap"))
          .map((file) => ({
            scene: read("scenes", game, file.replace(/snap$/, "scene")),
            printed: read("snapshots", step, file).replace(/^---\n[^]*?\n---\n/, ""),
          }));
        // One with a move in it, and no long wait.
        const { scene, printed } =
          pairs.find(
            (it) =>
              /^(press|drag)/m.test(it.scene) && !/^(wait|hold \S+) ([2-9]|\d\d)/m.test(it.scene),
          ) ?? assert.fail();
        await browser.open("about:blank");
        await browser.open(
          `${base}${chapterWith("opening", step)}#${new URLSearchParams({ step, scene })}`,
        );
        await eventually("the scene's end", async () =>
          /You can play now/.test(await text(".linked [role=status]")),
        );
        assert.equal((await text(".linked .printed")).trimEnd(), printed.trimEnd());
        const colours = await run(
          async (png) => {
            const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
            await image.decode();
            const { x, y, width, height } = document
              .querySelectorAll("iframe")[0]
              .getBoundingClientRect();
            const pen = /** @type {CanvasRenderingContext2D} */ (
              document.createElement("canvas").getContext("2d")
            );
            // Leaving out the bottom, where the page's own words are.
            pen.drawImage(image, x + 10, y + 10, width - 20, height * 0.7, 0, 0, 100, 100);
            return new Set(new Uint32Array(pen.getImageData(0, 0, 100, 100).data.buffer)).size;
          },
          await browser.screenshot(),
        );
        assert.ok(colours > 20, `only ${colours} colours`);
      });
    }

    await t.test("the mouse drags a block", async () => {
      await play(lastStep("block_slide"), "seed 3\nboard\n1.......\nend\nnext_row .......1");
      const scale = await run(() => document.querySelectorAll("canvas")[0].clientHeight / 640);
      await click(
        "canvas",
        [
          [-175, 265],
          [-100, 265],
          [25, 265],
        ].map((point) => point.map((it) => it * scale)),
      );
      await reaches(/^\.{3,5}1\.*1?\nend/m);
    });

    await t.test("Back finds the game as it was left, and it plays on", async () => {
      await play(lastStep("tetris"), "seed 3\npiece T 0 3 2");
      await press(KEYS.Left);
      await reaches(/^piece T 0 2 /m);
      await run(() =>
        addEventListener("pageshow", ({ persisted }) =>
          document.body.classList.toggle("cached", persisted),
        ),
      );
      await click("#bar a");
      await shows(".games");
      await run(() => {
        setTimeout(() => history.back());
      });
      await shows("body.started.cached");
      await press(KEYS.Left);
      await reaches(/^piece T 0 1 /m);
      assert.equal(await text("#notice"), "");
    });

    await t.test("a collection, and a level solved in it, outlast a reload", async () => {
      const file = path.join(scratch, "levels.txt");
      writeFileSync(
        file,
        Buffer.from("\ufeff#####\n#@$.#\n#####\n\n#####\n#.$@#\n#####\n", "utf16le"),
      );
      await play(lastStep("sokoban"));
      await browser.type("input[type=file]", file);
      await shows("body.started #close");
      await press(KEYS.Enter);
      await reaches(/^screen play/m);
      await press(KEYS.Right);
      await eventually("it to be saved", () =>
        run(() => localStorage.getItem("grid_games/sokoban")),
      );
      await browser.reload();
      await shows("body.started");
      const now = await state();
      assert.match(now, /^levels 2$/m);
      assert.match(now, /^level 2$/m, "the menu opens on the first level that is not solved");
    });
  });
}
