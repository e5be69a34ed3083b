// For `cargo course bench browser`. Given the server's address, a file, some text in it and a scene's
// file, it types each line of its input after that text, and prints the seconds from Run to the picture.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { launch, workbench } from "./browsing.js";

const [address, file, place, scene] = process.argv.slice(2);
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
page.setDefaultTimeout(900_000);
await page.goto(address);
const { bench, change, run, says, tick } = workbench(page);
await says(/press Run/);
await page.evaluate(`server.ask("state").then(({ folder, step }) => addEventListener("pagehide", () => stored.set("game/" + folder + "/" + step, ${JSON.stringify(readFileSync(scene, "utf8"))})))`);
await page.reload();
await says(/press Run/);
await run(/Rules that hold/);
console.log("ready");

for await (const line of createInterface(process.stdin)) {
  await change(file, place, place + line);
  const timing = bench.evaluate(async (bench) => {
    const old = bench.querySelector("iframe");
    await new Promise((pressed) => addEventListener("keydown", pressed, { capture: true, once: true }));
    const start = performance.now();
    await new Promise((swapped) => new MutationObserver(() => old?.isConnected || swapped(null)).observe(bench, { childList: true, subtree: true }));
    await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
  });
  await page.waitForTimeout(50);
  await run(/Rules that hold/);
  if ((await tick()) === 0) throw new Error("the game did not resume");
  console.log(await timing);
}
await browser.close();
