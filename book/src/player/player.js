// The player's page: loads the step that its address names, and says what becomes of it.
// `?step=NAME&seed=N#scene=TEXT`. In a chapter it reports to `theme/play.js` with messages.

/* global files, hands, replayStep, runStep */

(async () => {
  /** How long a scene's first board stands still, to be looked at, in milliseconds. */
  const FIRST_LOOK = 600;
  /** A scene with this line resumes a game, and so is played at once. */
  const RESUMES = "// The game so far is played at once, and goes on from its end.";
  const TOAST_LASTS = 6000;
  /** How many bytes of a chosen file are read. It is over any step's limit, so the step refuses a longer one. */
  const MOST_READ = (64 << 20) + 1;

  const query = new URLSearchParams(location.search);
  /** In a site that `cargo course web DIR` made, the page names its one game. */
  const published = document.body.dataset.game;
  const step = published ?? query.get("step") ?? "";
  /** Whose a chosen file is. */
  const owner = published ? location.pathname : step;
  const isInWorkbench = query.has("workbench");
  /** Whether the scene is a learner's game so far, at whose end the kit itself waits. */
  const isResumed = query.has("resume");
  const scene = new URLSearchParams(location.hash.slice(1)).get("scene");
  const isInChapter = query.has("framed");

  const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const screen = /** @type {HTMLCanvasElement} */ (part("glcanvas"));
  const [notice, paused, ready, keys] = ["notice", "paused", "ready", "keys"].map(part);
  const takeFocus = () => screen.focus({ preventScroll: true });

  const asArguments = (/** @type {string[]} */ flags) => flags.map((flag) => flag.replace(/\s/g, " ")).join("\n");

  /** @param {PlayerMessage} message */
  const tell = (message) => parent.postMessage(message, location.protocol === "file:" ? "*" : "/");

  let hasStopped = false;
  /** @param {string} why */
  function stop(why) {
    if (hasStopped) return;
    hasStopped = true;
    Object.assign(notice, { className: "", textContent: why });
    screen.hidden = paused.hidden = ready.hidden = keys.hidden = true;
    part("again").hidden = false;
    tell({ type: "stop", text: why });
  }

  let toastTimer = 0;
  /** @param {string} text */
  function toast(text) {
    part("toast").textContent = text;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (part("toast").textContent = ""), TOAST_LASTS);
  }

  /**
   * Offers to open a file for the step's own flag. A step reads it only as it starts, so the page
   * keeps it and reloads; but first a spare copy of the step tries it, so that a wrong file ends no game.
   * @param {string} flag
   * @param {WebAssembly.Module} program
   * @param {ChosenFile | undefined} current
   */
  function offerFile(flag, program, current) {
    const chooser = Object.assign(document.createElement("input"), { type: "file", hidden: true });
    part("bar").append(chooser);
    Object.assign(part("open"), { hidden: false, textContent: `Open ${flag.slice(2)}`, onclick: () => chooser.click() });
    Object.assign(part("close"), { hidden: !current, title: `Close ${current?.name}, and play the game's own ${flag.slice(2)}` });
    part("close").addEventListener("click", () => files.forget(owner).finally(() => location.reload()));

    /** @param {File} chosen */
    async function open(chosen) {
      const file = { name: chosen.name, bytes: new Uint8Array(await chosen.slice(0, MOST_READ).arrayBuffer()) };
      // The scene's name has a slash, as no chosen file's can.
      const fault = await replayStep(program, {
        arguments: () => asArguments([`${flag}=${file.name}`, "--replay=no/scene"]),
        program: () => step,
        file: (name) => (name === "no/scene" ? "" : file.bytes),
        print() {},
        warn() {},
      });
      if (fault) return toast(fault);
      await files.keep(owner, file).catch(() => Promise.reject(new Error("this browser's storage is blocked or full")));
      location.reload();
    }
    chooser.addEventListener("change", async () => {
      const chosen = chooser.files?.[0];
      if (chosen) await open(chosen).catch((error) => toast(`Cannot open ${chosen.name}: ${error.message}`));
      // So that the same file, once mended, can be chosen again.
      chooser.value = "";
    });
  }

  /** Returns whether sound starts on. The choice holds for every game, and for the next visit. */
  function rememberSound() {
    const KEY = "grid-games-sound";
    const sound = part("sound");
    const isOn = () => sound.getAttribute("aria-pressed") === "true";
    try {
      sound.setAttribute("aria-pressed", `${localStorage.getItem(KEY) !== "off"}`);
    } catch {
      // Where storage is blocked, the choice lasts for this page.
    }
    hands.onKey("F2", () => {
      sound.setAttribute("aria-pressed", `${!isOn()}`);
      try {
        localStorage.setItem(KEY, isOn() ? "on" : "off");
      } catch {
        // As above.
      }
    });
    return isOn();
  }

  async function start() {
    if (!published && !/^[a-z_]+_step\d+$/.test(step)) throw new Error("This address names no step. Add one, as in ?step=pop_drop_step7");
    if (location.protocol === "file:") {
      const remedy = published ? "put this folder on a web server" : "open the book with `mdbook serve book --open`";
      throw new Error(`A browser will not load a game from a file. To play, ${remedy}.`);
    }
    // gl.js gets this same context. With its own, the page would show through anything translucent.
    if (!screen.getContext("webgl", { alpha: false })) throw new Error("The game needs WebGL, and this browser has it off.");

    /** @type {{title: string, summary: string, touchKeys: string[], hasUprightLayout: boolean, fileFlag: string | null}} */
    const about = await files.download(`${step}.json`, (it) => it.json(), published ? undefined : `${step} is not in this book. \`cargo course web\` builds the steps.`);
    document.title = part("title").textContent = about.title;
    screen.ariaLabel = `${about.title}. ${about.summary} Tab leaves the game.`;
    tell({ type: "summary", text: about.summary });
    // gl.js reports what WebGL lacks in a dialogue, which would hold up the whole chapter. WebKitGTK
    // can lack depth textures, and no game uses one.
    window.alert = (text) => `${text}`.includes("WEBGL_depth_texture") || stop(`WebGL has failed: ${text}`);
    // gl.js focuses the canvas as it loads, which would scroll a chapter and interrupt typing.
    Object.defineProperty(screen, "focus", { value: () => {}, configurable: true });
    const [program, font] = await Promise.all([
      files.download(`${step}.wasm`, async (it) => WebAssembly.compile(await it.arrayBuffer())).catch((error) => (tell({ type: "unbuilt" }), Promise.reject(error))),
      files.download("NotoSans-Bold.ttf", (it) => it.arrayBuffer()),
      files.runScript("gl.js").then(() => files.runScript("audio.js")),
    ]);
    Reflect.deleteProperty(screen, "focus");

    const flags = matchMedia("(prefers-reduced-motion: reduce)").matches ? ["--calm"] : [];
    if (query.has("seed")) flags.push(`--seed=${query.get("seed")}`);
    if (scene !== null) flags.push(isResumed ? "--resume=scene" : "--scene=scene");
    if (!rememberSound()) flags.push("--mute");
    // A scene is written for the step's own levels.
    const fileFlag = isInChapter || scene !== null ? null : about.fileFlag;
    const file = fileFlag ? await files.kept(owner) : undefined;
    if (fileFlag) offerFile(fileFlag, program, file);
    if (file) flags.push(`${fileFlag}=${file.name}`);

    let shape = { width: 1, height: 1 };
    const tellShape = () => tell({ type: "shape", ...shape, keys: keys.offsetHeight });
    function showTouchKeys() {
      keys.hidden = hasStopped || about.touchKeys.length === 0;
    }
    hands.addTouchKeys(keys, about.touchKeys, wake);
    if (matchMedia("(any-pointer: coarse)").matches) showTouchKeys();
    addEventListener("touchend", showTouchKeys, { once: true, capture: true });

    let isInScene = scene !== null && !isResumed;
    /** After a scene, nothing falls until the player has looked and made a move. */
    let awaitsPlayer = false;
    /** @type {PlayerRequest | undefined} */
    let wanted;
    /** Where the game keeps its numbers, and whether another tab may have changed them. */
    const saved = { key: "", isStale: false };
    for (const name of ["storage", "pageshow", "focus"]) addEventListener(name, () => (saved.isStale = saved.key !== ""));
    const game = await runStep(program, {
      arguments: () => asArguments(flags),
      program: () => step,
      seed: () => `${crypto.getRandomValues(new Uint32Array(1))[0] % 1e9}`,
      file: () => scene ?? file?.bytes,
      font: () => new Uint8Array(font),
      load: (key) => ((saved.key ||= key), localStorage.getItem(key)),
      savedElsewhere() {
        if (!saved.isStale) return null;
        saved.isStale = false;
        return localStorage.getItem(saved.key);
      },
      store: (key, text) => localStorage.setItem(key, text),
      print: (text) => void tell({ type: "print", text }),
      printed: (text) => void tell({ type: "printed", text }),
      panicked: (message, file, line, tick) => void tell({ type: "panic", text: `The game panicked at ${file}:${line}, in tick ${tick}:\n${message}`, file, line: Number(line) }),
      warn: (text) => toast(`warning: ${text}`),
      shape: (width, height) => void (shape = { width: Number(width), height: Number(height) }),
      wantsState: () => (wanted === "show" ? "yes" : null),
      wantsScene: () => (wanted === "scene" ? "yes" : null),
      hurries: () => (scene?.includes(RESUMES) ? "yes" : null),
      sceneSoFar: (text) => void tell({ type: "scene", text: text.includes(RESUMES) ? text : `${RESUMES}\n${text}` }),
      sceneEnded() {
        isInScene = false;
        awaitsPlayer = true;
        tell({ type: "handover" });
        if (document.body.matches(".started")) followFocus();
      },
      stop,
    });
    if (hasStopped) return;

    /** A scene plays on while the reader edits. A game waits until they come back, even from the bar. */
    function followFocus(hasFocus = document.hasFocus() && document.activeElement === screen) {
      ready.hidden = hasStopped || !awaitsPlayer;
      paused.hidden = hasStopped || isInScene || awaitsPlayer || hasFocus;
      game.play(paused.hidden && ready.hidden);
    }

    /** A press always plays on, even in a browser that will not give a frame the focus. */
    function wake() {
      awaitsPlayer = false;
      takeFocus();
      followFocus(true);
    }

    hands.listen(screen, wake, game.uses);
    new ResizeObserver(() => (dispatchEvent(new Event("resize")), hasStopped || tellShape())).observe(screen);
    screen.addEventListener("webglcontextlost", () => game.stop("The browser has taken the game's picture away. Restart it."));
    paused.addEventListener("click", wake);
    addEventListener("message", ({ source, data }) => {
      if (source !== parent || typeof data !== "string") return;
      wanted = /** @type {PlayerRequest} */ (data);
      game.redraw();
      wanted = undefined;
    });

    part("sound").addEventListener("click", () => {
      takeFocus();
      [true, false].forEach((isDown) => hands.sendKey("F2", isDown));
      game.redraw();
    });

    const isCramped = shape.width > shape.height && !about.hasUprightLayout && matchMedia("(pointer: coarse) and (orientation: portrait)").matches;
    if (isCramped && !isInChapter && !part("toast").textContent) toast("This game is larger with the phone on its side.");
    notice.textContent = "";
    if (isInWorkbench) {
      /** @type {PlayerHandle} */
      const player = { scene: () => (hasStopped ? undefined : game.scene()), seek: game.seek, status: game.status };
      Object.assign(window, { player });
      addEventListener("keydown", (event) => (event.ctrlKey || event.metaKey) && event.key === "Enter" && tell({ type: "run" }));
      tellShape();
      tell({ type: "started" });
    }
    if (!isInChapter || document.hasFocus()) takeFocus();
    if (isInScene) await new Promise((done) => setTimeout(done, FIRST_LOOK));
    addEventListener("focus", () => (document.activeElement === document.body && takeFocus(), followFocus()));
    screen.addEventListener("focus", () => followFocus(true));
    for (const target of [window, screen]) target.addEventListener("blur", () => followFocus(false));
    // Back may bring this very page out of the page cache, with the focus still on the link that left it.
    addEventListener("pageshow", ({ persisted }) => persisted && (isInChapter || takeFocus(), followFocus(false)));
    followFocus();
    document.body.classList.add("started");
  }

  document.body.classList.toggle("alone", !isInChapter);
  document.body.classList.toggle("in-workbench", isInWorkbench);
  part("bar").hidden = isInChapter;
  if (published) part("bar").querySelector("a")?.remove();
  part("restart").addEventListener("click", () => location.reload());
  addEventListener("hashchange", () => location.reload());
  // One of the other scripts has not come, and the page has said so.
  if (notice.textContent) return tell({ type: "stop", text: notice.textContent });
  Object.assign(notice, { className: "waiting", textContent: "Loading…" });
  await start().catch((error) => stop(error instanceof Error ? error.message : `${error}`));
})();
