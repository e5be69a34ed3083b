// For `cargo course bench browser`. Given the server's address, a file, some text in it and a
// scene's file, it types each line of its input after that text, and prints the seconds from Run to
// the picture.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { launch, workbench } from "./browser.js";

const [address, file, place, scene] = process.argv.slice(2);
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
page.setDefaultTimeout(400_000);
await page.goto(address);
const { bench, change, run, says, tick } = workbench(page);
await says(/press Run/);
await page.evaluate(
  `server.request("state").then(({ folder, ` +
    `step }) => addEventListener("pagehide", ` +
    `() => tabStorage.set("game/" + folder + "/" + step, ` +
    `${JSON.stringify(readFileSync(scene, "utf8"))})))`,
);
await page.reload();
await says(/press Run/);
await run(/Rules that hold/);
/** Waits until the rules have been tried, so that nothing else is being built. */
const settle = () => bench.locator(".headline", { hasText: /Rules that hold/ }).waitFor();
await bench.locator("iframe:not(.coming)").waitFor();
console.log("ready");

for await (const line of createInterface(process.stdin)) {
  await change(file, place, place + line);
  const clock = await bench.evaluateHandle((bench) => {
    const old = bench.querySelector("iframe");
    async function time() {
      await new Promise((pressed) =>
        addEventListener("keydown", pressed, { capture: true, once: true }),
      );
      const start = performance.now();
      await new Promise((swapped) =>
        new MutationObserver(() => old?.isConnected || swapped(null)).observe(bench, {
          childList: true,
          subtree: true,
        }),
      );
      await new Promise(requestAnimationFrame);
      return (performance.now() - start) / 1000;
    }
    return { seconds: time() };
  });
  await page.keyboard.press("Control+Enter");
  const seconds = await clock.evaluate((clock) => clock.seconds);
  if ((await tick()) < 60 * 60 * 5) throw new Error("the game did not resume");
  await settle();
  console.log(seconds);
}
await browser.close();
