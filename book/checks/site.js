// Serves the built book, and opens its pages in Chromium.
// BOOK_DIR names another build, such as the one that `cargo course proof --html` makes, and
// CHROMIUM another browser.
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const DIR = path.resolve(
  process.env.BOOK_DIR ?? fileURLToPath(new URL("../book", import.meta.url)),
);
/** The book must work under any sub-path, so it is not served from the top. */
const PREFIX = "/some/where/";
/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Every file of the built book, as its address from the top. */
export const files = readdirSync(DIR, { recursive: true, encoding: "utf8" })
  .map((file) => file.replaceAll(path.sep, "/"))
  .sort();

/** @param {string} file */
export const source = (file) => readFileSync(path.join(DIR, file), "utf8");

/** The chapters, leaving out the pages that mdBook adds. */
export const chapters = files.filter(
  (file) =>
    file.endsWith(".html") &&
    !["404.html", "print.html"].includes(file) &&
    source(file).includes("<main>"),
);

/**
 * The chapters that have this in their HTML. A check that found none would prove nothing.
 * @param {string} html
 */
export function chaptersWith(html) {
  const found = chapters.filter((file) => source(file).includes(html));
  if (found.length === 0) throw new Error(`No page of the book has ${html}`);
  return found;
}

function findBrowser() {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = names
    .flatMap((name) => folders.map((folder) => path.join(folder, name)))
    .find(existsSync);
  if (!found) {
    throw new Error("Chromium is not on the PATH. Set CHROMIUM to the browser's program.");
  }
  return found;
}

/**
 * Clicks as a hand does, crossing whatever lies on the way.
 * @param {import("playwright-core").Page} page
 * @param {import("playwright-core").Locator} target
 */
export async function glide(page, target) {
  await target.scrollIntoViewIfNeeded();
  const box = await target.boundingBox();
  if (!box) throw new Error(`${target} is not shown`);
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 8 });
  await target.click();
}

/** Serves the book on a free port of this machine. */
export async function serve() {
  const server = createServer(async (request, response) => {
    const address = decodeURIComponent(new URL(request.url ?? "", "http://book").pathname);
    const file = address.replace(PREFIX, "");
    const body = files.includes(file) && (await readFile(path.join(DIR, file)).catch(() => null));
    const isPage = file.endsWith(".html") && files.includes("404.html");
    response.writeHead(body ? 200 : 404, {
      "content-type": TYPES[path.extname(file)] ?? "application/octet-stream",
      "cache-control": "max-age=3600",
    });
    response.end(body || (isPage ? source("404.html") : ""));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, base: `http://127.0.0.1:${port}${PREFIX}` };
}

/** @param {string[]} [flags] more of Chromium's */
export async function start(flags = []) {
  const { server, base } = await serve();
  const browser = await chromium.launch({
    executablePath: findBrowser(),
    // A request to another host is reported below, and must never leave the machine.
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", ...flags],
  });

  return {
    base,
    /**
     * A new tab. `problems` gathers its console errors, failed requests and requests to other
     * hosts.
     * @param {import("playwright-core").BrowserContextOptions} [options]
     */
    async tab(options) {
      const page = await (await browser.newContext(options)).newPage();
      // The print page is the whole book, and other checks may be using every core.
      page.setDefaultTimeout(300_000);
      /** @type {string[]} */
      const problems = [];
      page.on("pageerror", (error) => problems.push(`${error}`));
      page.on("console", (message) => {
        if (message.type() === "error") {
          problems.push(`${message.text()} (${message.location().url})`);
        }
      });
      page.on("request", (request) => {
        const url = request.url();
        if (!url.startsWith(base) && !/^(data|blob):/.test(url)) problems.push(`loads ${url}`);
      });
      /** @param {string} file */
      const open = (file) => page.goto(base + file);
      return { page, problems, open };
    },
    async stop() {
      await browser.close();
      server.close();
    },
  };
}
