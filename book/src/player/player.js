// The player page: loads the step that its address names, runs it, and shows its status.
// The address is `?step=NAME&seed=N#scene=TEXT`. In a frame, it posts messages to its parent page.

/* global plugins, register_plugins */
/* global addressWith, asArguments, byId, createFocus, describeStep, files, input, isSeed */
/* global offerFile, problems, recordInputs, rememberSound, runStep, setUpHelp, toast */

(async () => {
  /** How long a scene's first board stands still before the scene plays. */
  const SCENE_START_DELAY_MS = 600;
  /** A scene with this line resumes a game, and so is played at once. */
  const RESUME_MARKER = "// The game so far is played at once, and goes on from its end.";

  const query = new URLSearchParams(location.search);
  /** In a site that `cargo course web DIR` made, the page names its one game. */
  const published = document.body.dataset.game;
  const step = published ?? query.get("step") ?? "";
  /** A player gets none of the keys that pause, rewind or show the state. */
  const isForPlayer = (published !== undefined || query.has("player")) && !query.has("author");
  const freshSeed = crypto.getRandomValues(new Uint32Array(1))[0] % 1e9;
  const seed = query.get("seed")?.trim() || `${freshSeed}`;
  const isInWorkbench = query.has("workbench");
  /** Whether the scene is a learner's game so far, at whose end the kit itself waits. */
  const isResumed = query.has("resume");
  const scene = new URLSearchParams(location.hash.slice(1)).get("scene");
  const isInChapter = query.has("framed");

  const canvas = /** @type {HTMLCanvasElement} */ (byId("glcanvas"));
  const notice = byId("notice");
  const keys = byId("keys");

  /** @param {PlayerMessage} message */
  const postToParent = (message) =>
    parent.postMessage(message, location.protocol === "file:" ? "*" : "/");

  let hasStopped = false;
  /**
   * @param {string} reason
   * @param {string} [forPlayer] what to say in its place, with the reason folded away
   */
  function stop(reason, forPlayer) {
    if (hasStopped) return;
    hasStopped = true;
    if (forPlayer) problems.showFatal(forPlayer, reason);
    else problems.showFatal(reason);
    postToParent({ type: "stop", text: reason });
  }

  /**
   * @param {string} text
   * @param {string} [forPlayer] without this, the warning is none of a player's business
   */
  function warn(text, forPlayer) {
    if (!isForPlayer) toast(`warning: ${text}`);
    else if (forPlayer) problems.showWarning(forPlayer, text);
    else console.warn(text);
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
    if (!isSeed(seed)) {
      // Restart reloads the page, and must not meet the same seed again.
      history.replaceState(null, "", addressWith("seed", null));
      return stop(`?seed= takes a whole number, not \`${seed}\``, problems.BAD_SEED);
    }
    // gl.js gets this same context. With its own, the page would show through anything translucent.
    if (!canvas.getContext("webgl", { alpha: false })) {
      throw new Error("The game needs WebGL, and this browser has it off.");
    }

    /** @type {About} */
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
    const nameOf = (/** @type {string} */ file) => about.files?.[file] ?? file;
    const [program, font] = await Promise.all([
      files
        .download(nameOf(`${step}.wasm`), async (it) => WebAssembly.compile(await it.arrayBuffer()))
        .catch((error) => {
          postToParent({ type: "unbuilt" });
          throw error;
        }),
      files.download(nameOf("NotoSans-Bold.ttf"), (it) => it.arrayBuffer()),
      files.runScript(nameOf("gl.js")).then(() => files.runScript(nameOf("audio.js"))),
    ]);
    Reflect.deleteProperty(canvas, "focus");
    // This adds audio.js's functions to the imports, which every copy of the step needs.
    register_plugins(plugins);
    const description = await describeStep(program, step);
    if (about.title === null && description.title) showTitle(description.title);

    const flags = matchMedia("(prefers-reduced-motion: reduce)").matches ? ["--calm"] : [];
    if (query.has("seed")) flags.push(`--seed=${seed}`);
    if (scene !== null) flags.push(isResumed ? "--resume=scene" : "--scene=scene");
    if (!rememberSound()) flags.push("--mute");
    // A scene is written for the step's own levels.
    const fileFlag = isInChapter || scene !== null ? null : description.fileFlag;
    const fileKey = published ? (about.id ?? location.pathname) : step;
    const file = fileFlag ? await files.load(fileKey) : undefined;
    if (fileFlag) offerFile({ flag: fileFlag, step, fileKey }, program, file);
    if (file) flags.push(`${fileFlag}=${file.name}`);

    const isInScene = scene !== null && !isResumed;
    const focus = createFocus(isInScene);
    if (!isInChapter) setUpHelp({ about, description, seed, isForPlayer }, focus.resume);

    let shape = { width: 1, height: 1 };
    function postShape() {
      const below = keys.offsetHeight + byId("cue").offsetHeight;
      postToParent({ type: "shape", ...shape, below, hasKeys: !keys.hidden });
    }
    let isTouchScreen = matchMedia("(any-pointer: coarse)").matches;
    /** The real game may come to read inputs that the spare copy did not. */
    function updateTouchKeys() {
      input.setTouchKeys(keys, description.inputs, focus.resume);
      const isHidden = hasStopped || !isTouchScreen || keys.childElementCount === 0;
      if (keys.hidden !== isHidden) keys.hidden = isHidden;
    }
    updateTouchKeys();
    function onFirstTouch() {
      isTouchScreen = true;
      updateTouchKeys();
    }
    addEventListener("touchend", onFirstTouch, { once: true, capture: true });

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
      seed: () => seed,
      gameId: () => about.id,
      isForPlayer: () => (isForPlayer ? "yes" : null),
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
      warn: (text) => warn(text),
      cannotSave: (text) => warn(text, problems.CANNOT_SAVE),
      saveWasDamaged: (text) => warn(text, problems.SAVE_WAS_DAMAGED),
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
        focus.endScene();
        postToParent({ type: "handover" });
      },
      stop: (reason) => stop(reason, isForPlayer ? problems.PANIC : undefined),
    });
    if (hasStopped) return;

    input.listen(canvas, focus, game.uses);
    new ResizeObserver(() => {
      dispatchEvent(new Event("resize"));
      if (!hasStopped) postShape();
    }).observe(canvas);
    canvas.addEventListener("webglcontextlost", () => {
      const reason = "The browser has reset the game's graphics. Restart the game.";
      stop(reason);
      game.stop(reason);
    });
    addEventListener("message", ({ source, data }) => {
      if (source !== parent || typeof data !== "string") return;
      request = /** @type {PlayerRequest} */ (data);
      game.redraw();
      request = undefined;
    });

    byId("sound").addEventListener("click", () => {
      focus.take();
      input.sendKey("F2", true);
      input.sendKey("F2", false);
      game.redraw();
    });

    const isWide = shape.width > shape.height;
    const wrongWay = `(pointer: coarse) and (orientation: ${isWide ? "portrait" : "landscape"})`;
    const isCramped = !description.hasUprightLayout && matchMedia(wrongWay).matches;
    if (isCramped && window === top && !byId("toast").textContent) {
      toast(`This game is larger with the phone ${isWide ? "on its side" : "upright"}.`);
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
    focus.takeIfFree();
    if (isInScene) await new Promise((resolve) => setTimeout(resolve, SCENE_START_DELAY_MS));
    focus.start(game.play);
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
