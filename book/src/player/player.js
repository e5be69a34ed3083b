// The player's page: loads the step that its address names, and says what becomes of it.
// `?step=NAME&seed=N#scene=TEXT`. In a chapter it reports to `theme/play.js` with messages.

/* global hands, runStep */

(async () => {
  /** How long a scene's first board stands still, to be looked at, in milliseconds. */
  const FIRST_LOOK = 600;
  const TOAST_LASTS = 6000;
  const LARGEST_FILE = 2 << 20;

  const query = new URLSearchParams(location.search);
  const step = query.get("step") ?? "";
  const scene = new URLSearchParams(location.hash.slice(1)).get("scene");
  const isInChapter = query.has("framed");

  const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const screen = /** @type {HTMLCanvasElement} */ (part("glcanvas"));
  const [notice, paused, keys] = ["notice", "paused", "keys"].map(part);
  const takeFocus = () => screen.focus({ preventScroll: true });

  /** @param {PlayerMessage} message */
  const tell = (message) => parent.postMessage(message, location.protocol === "file:" ? "*" : "/");

  let hasStopped = false;
  /** @param {string} why */
  function stop(why) {
    hasStopped = true;
    Object.assign(notice, { className: "", textContent: why });
    screen.hidden = paused.hidden = keys.hidden = true;
    tell({ type: "stop", text: why });
  }

  let toastTimer = 0;
  /** @param {string} text */
  function toast(text) {
    part("toast").textContent = text;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (part("toast").textContent = ""), TOAST_LASTS);
  }

  /** @param {string} file */
  async function download(file) {
    const response = await fetch(`../play/${file}`);
    if (response.status === 404) throw new Error(`${step} is not in this book. \`cargo course web\` builds the steps.`);
    if (!response.ok) throw new Error(`The server answered ${response.status} for ${file}.`);
    return response;
  }

  /** @param {string} file */
  const runScript = (file) =>
    new Promise((onload, fail) => {
      const onerror = () => fail(new Error(`Cannot load ${file}.`));
      document.head.append(Object.assign(document.createElement("script"), { src: `../play/${file}`, async: false, onload, onerror }));
    });

  /**
   * Offers to open a file for the step's own flag. Since a step reads it only as it starts, the
   * page keeps it for one reload, and so Restart goes back to the step's own levels.
   * @param {string} flag
   * @returns {{name: string, letters: string} | null} the file that was chosen before this reload
   */
  function chosenFile(flag) {
    const KEY = "grid_games/chosen_file";
    const chooser = Object.assign(document.createElement("input"), { type: "file" });
    Object.assign(part("open"), { hidden: false, textContent: `Open ${flag.slice(2)}`, onclick: () => chooser.click() });
    chooser.addEventListener("change", async () => {
      const file = chooser.files?.[0];
      if (!file) return;
      if (file.size > LARGEST_FILE) return toast(`${file.name} is over a page's limit of 2 MiB. The desktop game takes more.`);
      try {
        // Storage holds only text, so each byte becomes a letter. The step decodes the file itself.
        const letters = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
        sessionStorage.setItem(KEY, JSON.stringify({ name: file.name, letters: letters.join("") }));
        location.reload();
      } catch {
        toast(`Cannot open ${file.name}: this browser's storage is blocked or full.`);
      }
    });
    try {
      const kept = sessionStorage.getItem(KEY);
      sessionStorage.removeItem(KEY);
      return JSON.parse(kept ?? "null");
    } catch {
      return null;
    }
  }

  async function start() {
    if (!/^[a-z_]+_step\d+$/.test(step)) throw new Error("This address names no step. Add one, as in ?step=pop_drop_step7");
    if (location.protocol === "file:") {
      throw new Error("A browser will not load a game from a file. To play, open the book with `mdbook serve book --open`.");
    }
    // gl.js gets this same context. With its own, the page would show through anything translucent.
    if (!screen.getContext("webgl", { alpha: false })) throw new Error("The game needs WebGL, and this browser has it off.");

    /** @type {{title: string, summary: string, touchKeys: string[], fileFlag: string | null}} */
    const about = await (await download(`${step}.json`)).json();
    document.title = part("title").textContent = about.title;
    screen.ariaLabel = `${about.title}. ${about.summary} Tab leaves the game.`;
    tell({ type: "summary", text: about.summary });
    // gl.js focuses the canvas as it loads, which would scroll a chapter and interrupt typing.
    Object.defineProperty(screen, "focus", { value: () => {}, configurable: true });
    const [program, font] = await Promise.all([
      download(`${step}.wasm`).then((response) => response.arrayBuffer()),
      download("NotoSans-Bold.ttf").then((response) => response.arrayBuffer()),
      runScript("gl.js"),
      runScript("audio.js"),
    ]);
    Reflect.deleteProperty(screen, "focus");

    const flags = matchMedia("(prefers-reduced-motion: reduce)").matches ? ["--calm"] : [];
    if (query.has("seed")) flags.push(`--seed=${query.get("seed")}`);
    if (scene !== null) flags.push("--scene=scene");
    const file = about.fileFlag && !isInChapter ? chosenFile(about.fileFlag) : null;
    if (file) flags.push(`${about.fileFlag}=${file.name}`);

    let shape = { width: 1, height: 1 };
    const tellShape = () => tell({ type: "shape", ...shape, keys: keys.offsetHeight });
    function showTouchKeys() {
      keys.hidden = hasStopped || about.touchKeys.length === 0;
    }
    hands.addTouchKeys(keys, about.touchKeys, wake);
    if (matchMedia("(any-pointer: coarse)").matches) showTouchKeys();
    addEventListener("touchend", showTouchKeys, { once: true, capture: true });

    let isInScene = scene !== null;
    let wantsState = false;
    const game = await runStep(program, {
      arguments: () => flags.map((flag) => flag.replace(/\s/g, " ")).join("\n"),
      program: () => step,
      seed: () => `${crypto.getRandomValues(new Uint32Array(1))[0] % 1e9}`,
      file: (name) => (name === "scene" && scene !== null ? scene : file && Uint8Array.from(file.letters, (it) => it.charCodeAt(0))),
      font: () => new Uint8Array(font),
      load: (key) => localStorage.getItem(key),
      store: (key, text) => localStorage.setItem(key, text),
      print: (text) => void tell({ type: "print", text }),
      warn: (text) => toast(`warning: ${text}`),
      shape: (width, height) => void (shape = { width: Number(width), height: Number(height) }),
      wantsState: () => (wantsState ? "yes" : null),
      sceneEnded() {
        isInScene = false;
        tell({ type: "handover" });
        if (!isInChapter) toast("Your turn.");
        if (document.body.matches(".started")) followFocus();
      },
      stop,
    });
    if (hasStopped) return;

    /** A scene plays on while the reader edits. A game waits until they come back. */
    function followFocus(hasFocus = document.hasFocus()) {
      paused.hidden = hasStopped || isInScene || hasFocus;
      game.play(paused.hidden);
    }

    /** A press always plays on, even in a browser that will not give a frame the focus. */
    function wake() {
      takeFocus();
      followFocus(true);
    }

    hands.listen(screen);
    new ResizeObserver(() => (dispatchEvent(new Event("resize")), hasStopped || tellShape())).observe(screen);
    screen.addEventListener("webglcontextlost", () => game.stop("The browser has taken the game's picture away. Restart it."));
    paused.addEventListener("click", wake);
    addEventListener("message", ({ source, data }) => {
      if (source !== parent || data !== "show") return;
      wantsState = true;
      game.redraw();
      wantsState = false;
    });

    const sound = part("sound");
    const switchSound = () => (sound.ariaPressed = `${sound.ariaPressed === "false"}`);
    addEventListener("keydown", (event) => event.code === "F2" && event.defaultPrevented && !event.repeat && switchSound());
    sound.addEventListener("click", () => {
      takeFocus();
      [true, false].forEach((isDown) => hands.sendKey("F2", isDown));
      switchSound();
    });

    const isCramped = shape.width > shape.height && matchMedia("(pointer: coarse) and (orientation: portrait)").matches;
    if (isCramped && !isInChapter && !part("toast").textContent) toast("This game is larger with the phone on its side.");
    notice.textContent = "";
    if (!isInChapter || document.hasFocus()) takeFocus();
    if (isInScene) await new Promise((done) => setTimeout(done, FIRST_LOOK));
    addEventListener("focus", wake);
    addEventListener("blur", () => followFocus(false));
    followFocus();
    document.body.classList.add("started");
  }

  document.body.classList.toggle("alone", !isInChapter);
  part("bar").hidden = isInChapter;
  part("restart").addEventListener("click", () => location.reload());
  addEventListener("hashchange", () => location.reload());
  Object.assign(notice, { className: "waiting", textContent: "Loading…" });
  await start().catch((error) => stop(error instanceof Error ? error.message : `${error}`));
})();
