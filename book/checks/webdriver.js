// Firefox and WebKitGTK, as installed, driven by W3C WebDriver. Playwright drives only its own
// builds of them.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout } from "node:timers/promises";

/** What WebDriver calls an element, and the keys that have no letter. */
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
export const KEYS = { Enter: "\uE007", Left: "\uE012", Right: "\uE014", Space: " " };

/** @type {Record<string, {driver: string, capabilities: object}>} */
export const BROWSERS = {
  Firefox: {
    driver: "geckodriver",
    // With no graphics card, Firefox has WebGL only if told to.
    capabilities: { "moz:firefoxOptions": { prefs: { "webgl.force-enabled": true } } },
  },
  WebKit: { driver: "WebKitWebDriver", capabilities: {} },
};

async function freePort() {
  const server = createServer();
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await new Promise((closed) => server.close(closed));
  return port;
}

/**
 * Tries until it holds, so that a busy machine is only slower. A page that is loading may throw.
 * @param {string} what
 * @param {() => Promise<unknown>} holds
 */
export async function eventually(what, holds) {
  let fault = "";
  for (
    const limit = Date.now() + 60_000;
    !(await holds().catch((error) => {
      fault = `: ${error}`;
    }));
    await setTimeout(100)
  ) {
    assert.ok(Date.now() < limit, `waited in vain for ${what}${fault}`);
  }
}

/** @param {string} name one of `BROWSERS` */
export async function launch(name) {
  const { driver, capabilities } = BROWSERS[name];
  const port = await freePort();
  const home = mkdtempSync(path.join(tmpdir(), "grid-games-"));
  const env = {
    ...process.env,
    HOME: home,
    XDG_CACHE_HOME: home,
    XDG_CONFIG_HOME: home,
    XDG_DATA_HOME: home,
  };
  const child = spawn(driver, [`--port=${port}`], { env, stdio: "ignore", detached: true });
  await new Promise((started, fail) => child.once("spawn", started).once("error", fail));
  process.on("exit", () => {
    // The browser is in its driver's process group.
    process.kill(-Number(child.pid), "SIGKILL");
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
  child.unref();

  let root = `http://127.0.0.1:${port}`;
  /**
   * @param {string} command
   * @param {object} [body]
   */
  async function send(command, body, method = body ? "POST" : "GET") {
    const response = await fetch(root + command, {
      method,
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    assert.ok(response.ok, `${command}: ${value?.error}: ${value?.message}`);
    return value;
  }
  await eventually(driver, () => send("/status"));
  const session = await send("/session", { capabilities: { alwaysMatch: capabilities } });
  root += `/session/${session.sessionId}`;

  /**
   * Runs a function in the page.
   * @template T
   * @param {(...values: any[]) => T} code
   * @param {unknown[]} args
   * @returns {Promise<Awaited<T>>}
   */
  const run = (code, ...args) =>
    send("/execute/sync", { script: `return (${code})(...arguments)`, args });
  /** @param {string} value */
  const find = (value) => send("/element", { using: "css selector", value });

  return {
    version: session.capabilities.browserVersion,
    run,
    open: (/** @type {string} */ url) => send("/url", { url }),
    reload: () => send("/refresh", {}),
    /** @param {string} selector */
    shows: (selector) =>
      eventually(selector, () =>
        run((it) => document.querySelector(it)?.getClientRects().length, selector),
      ),
    /** Types into a text box, or gives a file's path to a file input. */
    type: async (/** @type {string} */ selector, /** @type {string} */ text) =>
      send(`/element/${(await find(selector))[ELEMENT]}/value`, { text }),
    /** @param {string} value */
    press: (value) =>
      send("/actions", {
        actions: [
          {
            type: "key",
            id: "keys",
            actions: [
              { type: "keyDown", value },
              { type: "keyUp", value },
            ],
          },
        ],
      }),
    /**
     * Moves the mouse along a path to an element, and clicks or drags.
     * @param {string} selector
     * @param {number[][]} points from the element's centre: a press at the first, a release at the
     *   last
     */
    async click(selector, points = [[0, 0]]) {
      const origin = await find(selector);
      await run((it) => it.scrollIntoView({ block: "center" }), origin);
      const [first, ...rest] = points.map(([x, y]) => ({
        type: "pointerMove",
        origin,
        x: Math.round(x),
        y: Math.round(y),
        duration: 150,
      }));
      const actions = [
        first,
        { type: "pointerDown", button: 0 },
        ...rest,
        { type: "pointerUp", button: 0 },
      ];
      await send("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
    resize: (/** @type {number} */ width, /** @type {number} */ height) =>
      send("/window/rect", { width, height }),
    screenshot: async () => /** @type {string} */ (await send("/screenshot")),
    quit: () => send("", undefined, "DELETE"),
  };
}
