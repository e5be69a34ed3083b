// The finished games, on pages of their own: keys, mouse, fingers and sound.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  PHONE,
  POSITION,
  address,
  fingers,
  frames,
  messages,
  lastStep,
  runNative,
  part,
  place,
  startPlaying,
  state,
  until,
} from "./helpers.js";

const site = await startPlaying();
after(site.stop);

/**
 * For each game: a scene to play, and three moves that can be made one after another.
 * A move by pointer is a press at the first point, and a release at the last.
 * @type {Record<string, {scene: string, start: string, keys: string[], mouse: number[][], touch:
 *   number[][]}>}
 */
const GAMES = {
  block_slide: {
    scene:
      "seed 11\nshow\npress space\npress space\npress right\npress " +
      "right\npress space\nwait 1\nshow",
    start: "seed 3\nboard\n1.......\nend\nnext_row 1.......",
    keys: ["Space", "Space", "ArrowRight", "Space"],
    mouse: [
      [45, 585],
      [245, 585],
    ],
    touch: [
      [45, 585],
      [395, 585],
    ],
  },
  pop_drop: {
    scene: "seed 11\nhold left 0.3\npress space\nwait 1\nshow",
    start: "seed 3",
    keys: ["ArrowLeft"],
    mouse: [[80, 810]],
    touch: [[196, 810]],
  },
  tetris: {
    scene: "seed 11\npress up\npress left\npress space\npress c\npress space\nwait 0.3\nshow",
    start: "seed 3",
    keys: ["ArrowLeft"],
    mouse: [[68, 744]],
    touch: [[172, 744]],
  },
  sokoban: {
    scene: "seed 11\nopen 3\nhold left 0.4\nhold up 0.4\npress u\nwait 0.2\nshow",
    start: "board\n#######\n#--@--#\n#-$.--#\n#######\nend",
    keys: ["ArrowLeft"],
    mouse: [[725, 830]],
    touch: [[1187, 830]],
  },
};

for (const [game, { scene, start, keys, mouse, touch }] of Object.entries(GAMES)) {
  const step = lastStep(game);

  test(`${game}: a seeded scene prints what it prints on a desktop`, async (t) => {
    const { page, play } = await site.tab(t);
    await play(step, scene);
    assert.equal(
      (await messages(page, "print")).map(({ text }) => text).join(""),
      runNative(step, scene),
    );
  });

  for (const deviceScaleFactor of [1, 2]) {
    test(
      `${game}: keys, mouse and touch each make a move, ` +
        `at a device scale of ${deviceScaleFactor}`,
      async (t) => {
        const { page, play } = await site.tab(t, {
          viewport: { width: 360, height: 380 },
          hasTouch: true,
          deviceScaleFactor,
        });
        const finger = await fingers(page);
        /** @param {number[][]} points */
        const places = (points) => Promise.all(points.map((point) => place(page, point)));
        const ways = {
          async keys() {
            for (const key of keys) await page.keyboard.press(key);
          },
          async mouse() {
            const [from, to = from] = await places(mouse);
            await page.mouse.move(from.x, from.y);
            await page.mouse.down();
            await page.mouse.move(to.x, to.y);
            await page.mouse.up();
          },
          async touch() {
            const [from, to] = await places(touch);
            await finger("touchStart", from);
            if (to) await finger("touchMove", to);
            await finger("touchEnd");
          },
        };
        for (const [way, move] of Object.entries(ways)) {
          await play(step, start);
          const before = await part(page, POSITION[game]);
          await move();
          await until(
            `a move by ${way}`,
            async () => (await part(page, POSITION[game])) !== before,
          );
        }
        assert.equal(
          await page.locator("canvas").getAttribute("width"),
          `${360 * deviceScaleFactor}`,
        );
      },
    );
  }

  if (game === "sokoban") continue;
  test(`${game}: two loads get different games`, async (t) => {
    const { page, play } = await site.tab(t);
    const seen = new Set();
    // Tetris shows only two pieces, which by chance may be the same again.
    for (let load = 0; load < 6 && seen.size < 2; load++) {
      await play(step);
      seen.add(await state(page));
    }
    assert.equal(seen.size, 2);
  });
}

test("two fingers hold two buttons at once, and sound starts after the first touch", async (t) => {
  const { page, play } = await site.tab(t, PHONE);
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (/** @type {number | undefined} */ when) {
      if ((this.buffer?.duration ?? 0) > 0.01) Reflect.set(window, "speaker", this.context);
      start.call(this, when);
    };
  });
  await play(lastStep("pop_drop"), "seed 3");
  const finger = await fingers(page);
  const left = await place(page, [80, 810]);
  const fire = await place(page, [348, 810]);
  const board = await part(page, /^board[^]*^end/m);
  await finger("touchStart", left);
  await finger("touchStart", left, fire);
  await until(
    "a shot",
    async () =>
      (await part(page, /^shot .*/m)) !== "shot -" || !(await state(page)).includes(board),
  );
  await until(
    "the aim to turn all the way",
    async () => Number(await part(page, /(?<=^aim ).*/m)) < -160,
  );
  await finger("touchEnd");
  await until("a sound", () =>
    page.evaluate(() => Reflect.get(window, "speaker")?.state === "running"),
  );
});

test("a browser's own keys are left to it, and Ctrl+Q does not end the game", async (t) => {
  const { page, play } = await site.tab(t);
  await play(lastStep("pop_drop"), "seed 3");
  /** @param {string} code */
  const isTaken = (code) =>
    page
      .locator("canvas")
      .evaluate(
        (it, code) =>
          !it.dispatchEvent(
            new KeyboardEvent("keydown", { code, bubbles: true, cancelable: true }),
          ),
        code,
      );
  for (const code of ["F5", "F11", "F12", "Tab"]) assert.equal(await isTaken(code), false, code);
  for (const code of ["F1", "F3", "Space", "ArrowDown"]) {
    assert.equal(await isTaken(code), true, code);
  }
  await page.keyboard.press("Control+q");
  await frames(page, 3);
  assert.match(await state(page), /^aim /m);
});

test("reduced motion starts a game with shake off", async (t) => {
  const { page, open } = await site.tab(t);
  await page.route("**/runtime.js", async (route) => {
    const spy =
      "const real = runStep; runStep = (program, " +
      "page) => ((window.flags = page.arguments()), real(program, page));";
    await route.fulfill({
      contentType: "text/javascript",
      body: (await (await route.fetch()).text()) + spy,
    });
  });
  for (const reducedMotion of /** @type {const} */ (["reduce", "no-preference"])) {
    await page.emulateMedia({ reducedMotion });
    await open(address(lastStep("pop_drop")));
    await page.locator("body.started").waitFor();
    assert.equal(
      await page.evaluate(() => Reflect.get(window, "flags")),
      reducedMotion === "reduce" ? "--calm" : "",
    );
  }
});

test("whatever stops a game is said in the page", async (t) => {
  const { page, open, problems } = await site.tab(t);
  const step = lastStep("tetris");
  /**
   * @param {string} query
   * @param {RegExp} words
   */
  const says = async (query, words) => {
    await open(address(query));
    await page.getByRole("alert").getByText(words).waitFor();
  };
  await says("../../index", /names no step/);
  await says(`${step}&seed=x`, /^The game number in this link is not right/);
  await page.route("**/*.ttf", (route) => route.fulfill({ body: "not a font" }));
  await says(step, /panicked at .*label\.rs:\d+:\d+:\s+the font is valid/);
  assert.deepEqual(problems, []);
  await says("tetris_step99", /`cargo course web` builds the steps/);
  assert.match(problems.splice(0).join(), /404/);
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await says(step, /needs WebGL/);
});

test("sokoban: on an upright phone, a scene ends in the upright layout, so the first tap lands where it is aimed", async (t) => {
  const { page, play } = await site.tab(t, {
    viewport: { width: 360, height: 700 },
    hasTouch: true,
    isMobile: true,
  });
  await play(lastStep("sokoban"), GAMES.sokoban.start);
  await page.locator("#ready").waitFor();
  assert.equal(await page.locator("#toast").textContent(), "");
  const box = await page.locator("canvas").boundingBox();
  assert.ok(box);
  // The left arrow, in the layout of 640 x 1152.
  const scale = Math.min(box.width / 640, box.height / 1152);
  const x = box.x + box.width / 2 + (314 - 320) * scale;
  const y = box.y + box.height / 2 + (990 - 576) * scale;
  const arrow = { x: x - 20, y: y - 20, width: 40, height: 40 };
  const before = await part(page, POSITION.sokoban);
  assert.ok(
    !(await page.screenshot({ clip: arrow })).equals(
      await page.screenshot({ clip: { ...arrow, y: box.y + 70 } }),
    ),
    "no arrow is drawn there",
  );
  await page.touchscreen.tap(x, y);
  await until("a move", async () => (await part(page, POSITION.sokoban)) !== before);
});
