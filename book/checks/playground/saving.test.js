// Work is never lost, and the server answers only the learner's own page.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import path from "node:path";
import { after, test } from "node:test";
import { launch, workbench } from "./browser.js";
import { REPO, course, project, scratch, serve, serveBy, until } from "./server.js";

const MAIN = "src/main.rs";
const mine = project("mine", "pop_drop_step3");
let server = await serve(mine.dir);
const browser = await launch();
after(() => Promise.all([browser.close(), server.stop()]));
const context = await browser.newContext();
context.setDefaultTimeout(300_000);

async function open(address = server.address) {
  const page = await context.newPage();
  await page.goto(`${address}`);
  const bench = workbench(page);
  await bench.says(/press Run/);
  /** @param {string} words */
  const type = async (words) => {
    await bench.button("main.rs").click();
    await page.keyboard.press("Control+End");
    await page.keyboard.insertText(`// ${words}\n`);
  };
  return { page, type, ...bench };
}

/**
 * One request to our own server.
 * @param {string} address
 * @param {Record<string, string>} headers
 * @param {string} [body]
 */
async function ask(address, headers, body) {
  const sent = request({
    host: "127.0.0.1",
    port: server.address.port,
    path: address,
    method: body === undefined ? "GET" : "POST",
    headers,
  });
  const [response] = await once(sent.end(body), "response");
  return {
    status: response.statusCode,
    headers: response.headers,
    text: Buffer.concat(await response.toArray()).toString(),
  };
}

test("typing reaches the disk, even with a reload straight after it, and the disk's changes reach the page", async () => {
  const { page, type, text } = await open();
  await page.route("**/api/save", (route) => route.abort());
  await type("before a reload");
  await page.reload();
  await page.unrouteAll();
  await until("the draft to be saved", () => mine.read(MAIN).includes("before a reload"));
  mine.write(MAIN, `${mine.read(MAIN)}// from my own editor\n`.replaceAll("\n", "\r\n"));
  await until("the page to follow", async () => (await text()).includes("from my own editor"));
  await type("on Windows");
  await until("a save", () => mine.read(MAIN).includes("// on Windows\r\n"));
  await page.close();
});

test("a stopped server loses nothing, and a file that changed meanwhile is kept too", async () => {
  const { page, type, bench } = await open();
  await server.stop();
  await type("while it was stopped");
  await bench.getByText(/The course is not running.*kept in this browser/).waitFor();
  await page.close();
  mine.write(MAIN, `${mine.read(MAIN)}// meanwhile\n`);
  server = await serve(mine.dir, server.address.port);
  const again = await open();
  await again.button("Take the other").click();
  await again.notice(/backups.replaced.src.main\.rs/);
  assert.match(await again.text(), /meanwhile/);
  assert.match(mine.read(MAIN), /meanwhile/);
  assert.match(mine.read("backups/replaced/src/main.rs"), /while it was stopped/);
  await again.page.close();
});

test("a clash is one question with both versions, and typing goes on under it", async () => {
  const { page, type, text, bench, button, saved } = await open();
  const files = readdirSync(`${mine.dir}/src`);
  const stale = mine.read(MAIN);
  await type("typed here");
  await saved();
  mine.write(MAIN, `${stale}// from an old buffer\n`);
  const versions = bench.locator(".clash pre");
  await versions.last().getByText("from an old buffer").waitFor();
  await page.keyboard.type("// and on\n");
  await versions.first().getByText("and on").waitFor();
  assert.match(await text(), /typed here\n\/\/ and on/);
  assert.doesNotMatch(mine.read(MAIN), /and on/);
  if (process.env.PICTURES) await page.screenshot({ path: `${process.env.PICTURES}/clash.png` });

  await page.reload();
  await button("Keep this page's").click();
  await until("a save", () => mine.read(MAIN).includes("and on"));
  assert.match(mine.read("backups/replaced_2/src/main.rs"), /from an old buffer/);
  assert.deepEqual(readdirSync(`${mine.dir}/src`), files);
  await bench.locator(".clash").waitFor({ state: "hidden" });
  await page.close();
});

test("of two tabs that change one file, the later asks", async () => {
  const first = await open();
  const second = await open();
  await second.page.route("**/api/*", (route) => route.abort());
  await second.type("the second tab");
  await first.type("the first tab");
  await until("the first to save", () => mine.read(MAIN).includes("the first tab"));
  await second.page.unrouteAll();
  await second.button("Take the other").click();
  await until("the second to follow", async () => (await second.text()).includes("the first tab"));
  assert.match(mine.read("backups/replaced_3/src/main.rs"), /the second tab/);
  await Promise.all([first.page.close(), second.page.close()]);
});

test("a reload during a save is no clash", async () => {
  const { page, type, saved } = await open();
  // The server gets the save, and the page never gets the reply.
  await page.route("**/api/save", (route) => route.fetch(), { times: 1 });
  await type("sent");
  await until("a save", () => mine.read(MAIN).includes("// sent"));
  await type("not sent");
  await page.reload();
  await saved();
  assert.match(mine.read(MAIN), /\/\/ sent\r?\n\/\/ not sent/);
  await page.close();
});

test("a file can be renamed, deleted, and brought back after a reload", async () => {
  mine.write("src/notes.rs", "// my notes\n");
  const { page, answer, bench, button, notice, text } = await open();
  const menu = button("Rename, delete or bring back a file");
  /** @param {string} name */
  async function rename(name) {
    await menu.click();
    await bench.getByLabel("The file's new name").fill(name);
    await page.keyboard.press("Enter");
  }
  await button("notes.rs").click();
  await rename("board");
  await notice(/there is a src\/board\.rs already/);
  await rename("ideas");
  await notice(/is now src\/ideas\.rs/);
  assert.ok(!existsSync(`${mine.dir}/src/notes.rs`));
  await menu.click();
  await button("Delete").click();
  await answer(/Delete src\/ideas\.rs/, "Delete it");
  await notice(/is deleted/);
  assert.ok(!existsSync(`${mine.dir}/src/ideas.rs`));
  await page.reload();
  await menu.click();
  await button("Bring back ideas.rs").click();
  await notice(/is back/);
  assert.equal(await text(), "// my notes\n");
  assert.equal(mine.read("src/ideas.rs"), "// my notes\n");
  await page.close();
});

test("each guard refuses", async () => {
  const { origin, search, port } = server.address;
  const listening = readFileSync("/proc/net/tcp", "utf8")
    .split("\n")
    .map((line) => line.trim().split(/\s+/));
  const places = listening.filter(
    (row) => row[3] === "0A" && parseInt(row[1].split(":")[1], 16) === Number(port),
  );
  assert.deepEqual(
    places.map((row) => row[1].split(":")[0]),
    ["0100007F"],
    "it listens on loopback only",
  );

  const [setCookie] = (await ask(`/${search}`, {})).headers["set-cookie"];
  assert.match(setCookie, /HttpOnly; SameSite/);
  const cookie = setCookie.split(";")[0];
  const good = { cookie, origin };
  const status = async (/** @type {Parameters<typeof ask>} */ ...words) =>
    (await ask(...words)).status;
  assert.equal(await status("/api/state", good, "{}"), 200);
  assert.equal(await status("/index.html", {}), 401);
  assert.equal(await status(`/?secret=${"0".repeat(32)}`, {}), 401);
  assert.equal(await status("/api/state", { origin, cookie: cookie.slice(0, -1) }, "{}"), 401);
  assert.equal(await status("/index.html", { cookie, host: `other.test:${port}` }), 403);
  for (const other of ["http://other.test", "http://127.0.0.1:1", "null"]) {
    assert.equal(await status("/api/state", { cookie, origin: other }, "{}"), 403);
  }
  assert.equal(await status("/api/state", { cookie }, "{}"), 403);
  assert.equal(await status("/api/state", good), 405);
  assert.equal(await status("/api/state", good, " ".repeat(3 << 20)), 413);
  assert.equal(await status("/index.html", { ...good, padding: "x".repeat(40_000) }), 431);
  for (const address of ["/../../Cargo.toml", "/workbench/../book.toml", "/%2e%2e/Cargo.toml"]) {
    assert.equal(await status(address, good), 404);
  }

  const outside = path.join(scratch, "outside.rs");
  writeFileSync(outside, "private");
  symlinkSync(outside, `${mine.dir}/src/link.rs`);
  symlinkSync(scratch, `${mine.dir}/assets/folder`);
  const save = (/** @type {string} */ path, text = "x", folder = mine.dir) =>
    status("/api/save", good, JSON.stringify({ path, text, folder }));
  const refused = [
    "build.rs",
    "Cargo.toml",
    "assets/Cargo.toml",
    "src/../build.rs",
    "src\\..\\build.rs",
    "course/kit/src/lib.rs",
    outside,
    "src/link.rs",
    "assets/folder/new.rs",
  ];
  for (const path of refused) assert.equal(await save(path), 400, path);
  for (const path of refused) {
    const body = JSON.stringify({ path, to: "src/taken.rs", folder: mine.dir });
    for (const name of ["rename", "delete", "restore"]) {
      assert.equal(await status(`/api/${name}`, good, body), 400, `${name} ${path}`);
    }
    const onto = JSON.stringify({ path: "src/board.rs", to: path, folder: mine.dir });
    assert.equal(await status("/api/rename", good, onto), 400, `rename to ${path}`);
  }
  assert.equal(await save("src/big.rs", "x".repeat(1.5 * 2 ** 20)), 400);
  assert.equal(await save("src/fine.rs", "x", scratch), 400);
  assert.equal(await save("src/fine.rs"), 200);
  assert.doesNotMatch((await ask("/api/state", good, "{}")).text, /private|link\.rs/);
  assert.equal(readFileSync(outside, "utf8"), "private");
  assert.ok(!existsSync(`${mine.dir}/build.rs`) && !existsSync(`${scratch}/new.rs`));
});

test("the dev container's command works behind a reverse proxy, which is refused without its name", async (t) => {
  let port = server.address.port;
  const proxy = createServer((incoming, outgoing) => {
    const { method, url, headers } = incoming;
    const onward = request({ host: "127.0.0.1", port, method, path: url, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers)),
    );
    incoming.pipe(onward.on("error", () => outgoing.writeHead(502).end()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close().closeAllConnections());
  const name = `box.test:${/** @type {import("node:net").AddressInfo} */ (proxy.address()).port}`;
  const refused = await (await context.newPage()).goto(`http://${name}/${server.address.search}`);
  assert.equal(refused?.status(), 403);

  await server.stop();
  server = await serveBy(["bash", ".devcontainer/start", mine.dir], {
    FORWARDED_HOST: name,
    PORT: "0",
  });
  port = server.address.port;
  assert.equal(server.addresses[0].host, name);
  const { page, type } = await open(new URL(`http://${name}/${server.address.search}`));
  await type("through the proxy");
  await until("a save", () => mine.read(MAIN).includes("through the proxy"));
  await page.close();
  assert.match(
    JSON.parse(readFileSync(`${REPO}/.devcontainer/devcontainer.json`, "utf8")).postAttachCommand,
    /\.devcontainer\/start/,
  );
});

test("a missing tool is named with the command that gets it", () => {
  // A compiler that knows of no target.
  writeFileSync(path.join(scratch, "rustc"), "#!/bin/sh\n", { mode: 0o755 });
  /** @param {Record<string, string>} env */
  const tool = (env) => course(["learn", mine.dir, "--browser"], env).stderr;
  assert.match(
    tool({ GRID_GAMES_WASM_CARGO: path.join(scratch, "cargo") }),
    /rustup target add wasm32-unknown-unknown/,
  );
  const folders = (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((folder) => !existsSync(path.join(folder, "mdbook")));
  assert.match(tool({ PATH: folders.join(path.delimiter) }), /cargo install mdbook/);
});
