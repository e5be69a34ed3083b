// The player page: loads the step that its address names, runs it, and shows its status.
// The address is `?step=NAME&seed=N#scene=TEXT`. In a frame, it posts messages to its parent page.

/* global plugins, register_plugins */
/* global asArguments, byId, describeStep, files, input, offerFile, recordInputs */
/* global rememberSound, runStep, toast */

(async () => {
  /** How long a scene's first board stands still before the scene plays. */
  const SCENE_START_DELAY_MS = 600;
  /** A scene with this line resumes a game, and so is played at once. */
  const RESUME_MARKER = "// The game so far is played at once, and goes on from its end.";

  const query = new URLSearchParams(location.search);
  /** In a site that `cargo course web DIR` made, the page names its one game. */
  const published = document.body.dataset.game;
  const step = published ?? query.get("step") ?? "";
  /** The key under which a chosen file is stored. */
  const fileKey = published ? location.pathname : step;
  const isInWorkbench = query.has("workbench");
  /** Whether the scene is a learner's game so far, at whose end the kit itself waits. */
  const isResumed = query.has("resume");
  const scene = new URLSearchParams(location.hash.slice(1)).get("scene");
  const isInChapter = query.has("framed");

  const canvas = /** @type {HTMLCanvasElement} */ (byId("glcanvas"));
  const notice = byId("notice");
  const paused = byId("paused");
  const ready = byId("ready");
  const keys = byId("keys");
  const takeFocus = () => canvas.focus({ preventScroll: true });

  /** @param {PlayerMessage} message */
  const postToParent = (message) =>
    parent.postMessage(message, location.protocol === "file:" ? "*" : "/");

  let hasStopped = false;
  /** @param {string} reason */
  function stop(reason) {
    if (hasStopped) return;
    hasStopped = true;
    Object.assign(notice, { className: "", textContent: reason });
    canvas.hidden = true;
    paused.hidden = true;
    ready.hidden = true;
    keys.hidden = true;
    byId("again").hidden = false;
    postToParent({ type: "stop", text: reason });
  }

  async function start() {
    if (!published && !/^[a-z_]+_step\d+$/.test(step)) {
      throw new Error("This address names no step. Add one, as in ?step=pop_drop_step7");
    }
    if (location.protocol === "file:") {
      const remedy = published
        ? "put this folder on a web server"
        : "open the book with `mdbook serve book --open`";
      throw new Error(`A browser will not load a game from a file. To play, ${remedy}.`);
    }
    // gl.js gets this same context. With its own, the page would show through anything translucent.
    if (!canvas.getContext("webgl", { alpha: false })) {
      throw new Error("The game needs WebGL, and this browser has it off.");
    }

    /** @type {{title: string | null, summary: string}} */
    const about = await files.download(
      `${step}.json`,
      (it) => it.json(),
      published ? undefined : `${step} is not in this book. \`cargo course web\` builds the steps.`,
    );
    /** @param {string} title */
    function showTitle(title) {
      document.title = title;
      byId("title").textContent = title;
      canvas.ariaLabel = `${title}. ${about.summary} Tab leaves the game.`;
    }
    showTitle(about.title ?? document.title);
    postToParent({ type: "summary", text: about.summary });
    // gl.js reports what WebGL lacks in a dialogue, which would hold up the whole chapter.
    // WebKitGTK can lack depth textures, and no game uses one.
    window.alert = (text) => {
      if (!`${text}`.includes("WEBGL_depth_texture")) stop(`WebGL has failed: ${text}`);
    };
    // gl.js focuses the canvas as it loads, which would scroll a chapter and interrupt typing.
    Object.defineProperty(canvas, "focus", { value: () => {}, configurable: true });
    const [program, font] = await Promise.all([
      files
        .download(`${step}.wasm`, async (it) => WebAssembly.compile(await it.arrayBuffer()))
        .catch((error) => {
          postToParent({ type: "unbuilt" });
          throw error;
        }),
      files.download("NotoSans-Bold.ttf", (it) => it.arrayBuffer()),
      files.runScript("gl.js").then(() => files.runScript("audio.js")),
    ]);
    Reflect.deleteProperty(canvas, "focus");
    // This adds audio.js's functions to the imports, which every copy of the step needs.
    register_plugins(plugins);
    const description = await describeStep(program, step);
    if (about.title === null && description.title) showTitle(description.title);

    const flags = matchMedia("(prefers-reduced-motion: reduce)").matches ? ["--calm"] : [];
    if (query.has("seed")) flags.push(`--seed=${query.get("seed")}`);
    if (scene !== null) flags.push(isResumed ? "--resume=scene" : "--scene=scene");
    if (!rememberSound()) flags.push("--mute");
    // A scene is written for the step's own levels.
    const fileFlag = isInChapter || scene !== null ? null : description.fileFlag;
    const file = fileFlag ? await files.load(fileKey) : undefined;
    if (fileFlag) offerFile({ flag: fileFlag, step, fileKey }, program, file);
    if (file) flags.push(`${fileFlag}=${file.name}`);

    let shape = { width: 1, height: 1 };
    const postShape = () => postToParent({ type: "shape", ...shape, keys: keys.offsetHeight });
    let isTouchScreen = matchMedia("(any-pointer: coarse)").matches;
    /** The real game may come to read inputs that the spare copy did not. */
    function updateTouchKeys() {
      input.setTouchKeys(keys, description.inputs, resume);
      const isHidden = hasStopped || !isTouchScreen || keys.childElementCount === 0;
      if (keys.hidden !== isHidden) keys.hidden = isHidden;
    }
    updateTouchKeys();
    function onFirstTouch() {
      isTouchScreen = true;
      updateTouchKeys();
    }
    addEventListener("touchend", onFirstTouch, { once: true, capture: true });

    let isInScene = scene !== null && !isResumed;
    /** After a scene, nothing falls until the player has looked and made a move. */
    let awaitsPlayer = false;
    /** @type {PlayerRequest | undefined} */
    let request;
    /** Where the game keeps its numbers, and whether another tab may have changed them. */
    const saved = { key: "", isStale: false };
    for (const name of ["storage", "pageshow", "focus"]) {
      addEventListener(name, () => {
        saved.isStale = saved.key !== "";
      });
    }
    const game = await runStep(program, {
      ...recordInputs(description.inputs),
      frameEnded: updateTouchKeys,
      arguments: () => asArguments(flags),
      program: () => step,
      seed: () => `${crypto.getRandomValues(new Uint32Array(1))[0] % 1e9}`,
      file: () => scene ?? file?.bytes,
      font: () => new Uint8Array(font),
      load(key) {
        saved.key ||= key;
        return localStorage.getItem(key);
      },
      savedElsewhere() {
        if (!saved.isStale) return null;
        saved.isStale = false;
        return localStorage.getItem(saved.key);
      },
      store: (key, text) => localStorage.setItem(key, text),
      print: (text) => {
        postToParent({ type: "print", text });
      },
      printed: (text) => {
        postToParent({ type: "printed", text });
      },
      panicked: (message, file, line, tick) => {
        postToParent({
          type: "panic",
          text: `The game panicked at ${file}:${line}, in tick ${tick}:\n${message}`,
          file,
          line: Number(line),
        });
      },
      warn: (text) => toast(`warning: ${text}`),
      shape: (width, height) => {
        shape = { width: Number(width), height: Number(height) };
      },
      wantsState: () => (request === "show" ? "yes" : null),
      wantsScene: () => (request === "scene" ? "yes" : null),
      hurries: () => (scene?.includes(RESUME_MARKER) ? "yes" : null),
      sceneSoFar: (text) => {
        postToParent({
          type: "scene",
          text: text.includes(RESUME_MARKER) ? text : `${RESUME_MARKER}\n${text}`,
        });
      },
      sceneEnded() {
        isInScene = false;
        awaitsPlayer = true;
        postToParent({ type: "handover" });
        if (document.body.matches(".started")) followFocus();
      },
      stop,
    });
    if (hasStopped) return;

    /**
     * A scene plays on while the reader edits. A game waits until they come back, even from the
     * bar.
     */
    function followFocus(hasFocus = document.hasFocus() && document.activeElement === canvas) {
      ready.hidden = hasStopped || !awaitsPlayer;
      paused.hidden = hasStopped || isInScene || awaitsPlayer || hasFocus;
      game.play(paused.hidden && ready.hidden);
    }

    /** A press always plays on, even in a browser that will not give a frame the focus. */
    function resume() {
      awaitsPlayer = false;
      takeFocus();
      followFocus(true);
    }

    input.listen(canvas, resume, game.uses);
    new ResizeObserver(() => {
      dispatchEvent(new Event("resize"));
      if (!hasStopped) postShape();
    }).observe(canvas);
    canvas.addEventListener("webglcontextlost", () =>
      game.stop("The browser has reset the game's graphics. Restart the game."),
    );
    paused.addEventListener("click", resume);
    addEventListener("message", ({ source, data }) => {
      if (source !== parent || typeof data !== "string") return;
      request = /** @type {PlayerRequest} */ (data);
      game.redraw();
      request = undefined;
    });

    byId("sound").addEventListener("click", () => {
      takeFocus();
      input.sendKey("F2", true);
      input.sendKey("F2", false);
      game.redraw();
    });

    const isCramped =
      shape.width > shape.height &&
      !description.hasUprightLayout &&
      matchMedia("(pointer: coarse) and (orientation: portrait)").matches;
    if (isCramped && !isInChapter && !byId("toast").textContent) {
      toast("This game is larger with the phone on its side.");
    }
    notice.textContent = "";
    if (isInWorkbench) {
      /** @type {PlayerHandle} */
      const player = {
        scene: () => (hasStopped ? undefined : game.scene()),
        seek: game.seek,
        status: game.status,
      };
      Object.assign(window, { player });
      addEventListener("keydown", (event) => {
        if ((event.ctrlKey || event.metaKey) && event.key === "Enter") {
          postToParent({ type: "run" });
        }
      });
      postShape();
      postToParent({ type: "started" });
    }
    if (!isInChapter || document.hasFocus()) takeFocus();
    if (isInScene) await new Promise((resolve) => setTimeout(resolve, SCENE_START_DELAY_MS));
    addEventListener("focus", () => {
      if (document.activeElement === document.body) takeFocus();
      followFocus();
    });
    canvas.addEventListener("focus", () => followFocus(true));
    for (const target of [window, canvas]) {
      target.addEventListener("blur", () => followFocus(false));
    }
    // Back may bring this very page out of the page cache, with the focus still on the link that
    // left it.
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted) {
        if (!isInChapter) takeFocus();
        followFocus(false);
      }
    });
    followFocus();
    document.body.classList.add("started");
  }

  document.body.classList.toggle("alone", !isInChapter);
  document.body.classList.toggle("in-workbench", isInWorkbench);
  byId("bar").hidden = isInChapter;
  if (published) byId("bar").querySelector("a")?.remove();
  byId("restart").addEventListener("click", () => location.reload());
  addEventListener("hashchange", () => location.reload());
  // One of the other scripts has not come, and the page has said so.
  if (notice.textContent) return postToParent({ type: "stop", text: notice.textContent });
  Object.assign(notice, { className: "waiting", textContent: "Loading…" });
  await start().catch((error) => stop(error instanceof Error ? error.message : `${error}`));
})();
