// What must hold for every step in a browser. It needs a display, for the pictures to compare with.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import vm from "node:vm";
import { gzipSync } from "node:zlib";
import {
  PHONE,
  POSITION,
  REPO,
  address,
  gameOf,
  lastStep,
  runNative,
  part,
  scratch,
  startPlaying,
  steps,
  until,
  wasmOf,
} from "./helpers.js";

const site = await startPlaying();
after(site.stop);

const read = (/** @type {string[]} */ ...parts) =>
  readFileSync(path.join(REPO, ...parts), "utf8").replaceAll("\r\n", "\n");
/** @param {string} step */
const programOf = (step) => readFileSync(wasmOf(step));

test("no step is over 420 KB gzipped", (t) => {
  const sizes = steps
    .map((step) => ({ step, bytes: gzipSync(programOf(step)).length }))
    .sort((a, b) => a.bytes - b.bytes);
  t.diagnostic(JSON.stringify([sizes[0], sizes.at(-1)]));
  assert.deepEqual(
    sizes.filter(({ bytes }) => bytes > 420_000),
    [],
  );
});

test("no step holds a path of this machine, and each is named by its contents", () => {
  for (const step of steps) {
    const text = programOf(step).toString("latin1");
    assert.match(text, /crates\/macroquad-[\d.]+\/src/);
    for (const folder of [REPO, `${homedir()}/`]) assert.ok(!text.includes(folder), step);
    assert.match(wasmOf(step), /\.[\da-f]{16}\.wasm$/);
  }
  assert.match(read("book/src/play/licences.txt"), /^quick-xml .*\n=+\n\nThe MIT License/m);
});

// Marking builds with other flags, and may do so between `web`'s build and its copy.
test("marking as WebAssembly does not replace the program that `web` copies", () => {
  const step = lastStep("pop_drop");
  const env = { ...process.env, GRID_GAMES_SEAL: "wasm" };
  const cargo = (/** @type {string[]} */ ...words) =>
    execFileSync("cargo", words, { cwd: REPO, encoding: "utf8", env, stdio: "pipe" });
  const work = path.join(scratch, "class");
  cpSync(path.join(REPO, "steps/pop_drop_step1/src"), path.join(work, "one/src"), {
    recursive: true,
  });
  const marks = path.join(scratch, "marks.csv");
  assert.match(cargo("course", "grade", "pop_drop_step1", work, "--csv", marks), /as WebAssembly/);

  const target = JSON.parse(cargo("metadata", "--no-deps", "--format-version=1")).target_directory;
  const built = readFileSync(path.join(target, `wasm32-unknown-unknown/web/${step}.wasm`));
  assert.ok(built.equals(programOf(step)));
});

// The book puts a scene's snapshot beside the button that runs it, so the two must agree.
test("every test scene prints its snapshot in WebAssembly", async (t) => {
  let count = 0;
  for (const step of steps) {
    const program = new WebAssembly.Module(programOf(step));
    // `--replay` opens no window, so nothing of gl.js is called.
    const imports = WebAssembly.Module.imports(program);
    const env = Object.fromEntries(imports.map(({ name }) => [name, () => assert.fail(name)]));
    const globals = { TextDecoder, TextEncoder, WebAssembly, importObject: { env } };
    const replayStep = vm.runInNewContext(
      `${read("book/src/player/instance.js")}; replayStep`,
      globals,
    );
    for (const file of readdirSync(path.join(REPO, "tests/snapshots", step)).filter((file) =>
      file.endsWith(".snap"),
    )) {
      let printed = "";
      const fault = await replayStep(program, {
        arguments: () => "--replay=scene",
        program: () => step,
        file: () => read("tests/scenes", gameOf(step), file.replace(/snap$/, "scene")),
        print: (/** @type {string} */ text) => {
          printed += text;
        },
      });
      assert.equal(fault, undefined);
      assert.equal(
        printed.trimEnd(),
        read("tests/snapshots", step, file)
          .replace(/^---\n[^]*?\n---\n/, "")
          .trimEnd(),
        `${step}: ${file}`,
      );
      count += 1;
    }
  }
  t.diagnostic(`${count} snapshots`);
  assert.ok(count > steps.length);
});

/**
 * Runs in the page. Counts the pixels that differ, and those that would if the second were blank.
 * @param {string[]} pictures two PNG files of one size, in base 64
 */
async function compare(pictures) {
  const [wanted, drawn] = await Promise.all(
    pictures.map(async (picture) => {
      const image = await createImageBitmap(
        new Blob([Uint8Array.from(atob(picture), (it) => it.charCodeAt(0))]),
      );
      const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
        new OffscreenCanvas(image.width, image.height).getContext("2d")
      );
      pen.drawImage(image, 0, 0);
      return pen.getImageData(0, 0, image.width, image.height).data;
    }),
  );
  let different = 0;
  let inked = 0;
  for (let at = 0; at < wanted.length; at += 4) {
    /** @param {number} other */
    const isFar = (other) =>
      [0, 1, 2].some((n) => Math.abs(wanted[at + n] - (other ? drawn[at + n] : wanted[n])) > 40);
    different += Number(isFar(1));
    inked += Number(isFar(0));
  }
  return { different, inked };
}

test("every step starts cleanly, and draws what it draws on a desktop", async (t) => {
  const SCENE = "seed 7\n";
  const { page, open, problems } = await site.tab(t);
  // The game stays on its first picture.
  await page.addInitScript(() => {
    window.requestAnimationFrame = () => 0;
  });
  for (const step of steps) {
    await t.test(step, async () => {
      const output = runNative(step, SCENE, [
        "--mute",
        "--scene",
        "scene",
        "--screenshot",
        `${step}.png`,
      ]);
      assert.doesNotMatch(output, /^error/m);
      const wanted = readFileSync(path.join(scratch, `${step}.png`));
      await page.goto("about:blank");
      const size = { width: wanted.readUInt32BE(16), height: wanted.readUInt32BE(20) };
      // A page has a strip under the game, for a scene's message.
      await page.setViewportSize({ ...size, height: size.height + 24 });
      await open(address(`${step}&framed`, SCENE));
      await page.locator("#notice").waitFor({ state: "hidden" });
      const drawn = await page.screenshot({ clip: { x: 0, y: 0, ...size } });
      const pictures = [wanted, drawn].map((png) => png.toString("base64"));
      const { different, inked } = await page.evaluate(compare, pictures);
      assert.ok(
        different < inked / 10,
        `${different} pixels differ, of the ${inked} that are not background`,
      );
      assert.deepEqual(problems.splice(0), []);
    });
  }
});

test("on a phone, a step with no buttons of its own has a touch key for each key, and they work", async (t) => {
  const { page, play } = await site.tab(t, PHONE);
  let count = 0;
  for (const step of steps) {
    const code = readdirSync(path.join(REPO, "steps", step, "src"))
      .map((file) => read("steps", step, "src", file))
      .join("");
    const keys = [...new Set(code.match(/(?<=\bKey::)\w+/g))].sort();
    if (keys.length === 0 || /Button::|pointer_held/.test(code)) continue;
    count += 1;
    await t.test(step, async () => {
      await play(`${step}&seed=7`);
      const buttons = await page
        .locator("#keys button")
        .evaluateAll((all) =>
          all.map((it) => ({ name: it.ariaLabel, box: it.getBoundingClientRect().toJSON() })),
        );
      assert.deepEqual(buttons.map(({ name }) => name).sort(), keys);
      assert.deepEqual(
        buttons.filter(
          ({ box }) => box.width < 44 || box.height < 44 || box.right > PHONE.viewport.width,
        ),
        [],
      );
      const before = await part(page, POSITION[gameOf(step)]);
      await page.getByRole("button", { name: "Left" }).tap();
      await until("a move", async () => (await part(page, POSITION[gameOf(step)])) !== before);
    });
  }
  assert.ok(count > 0);
});
