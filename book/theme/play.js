// Steps that play in the page: a chapter's opening, and scenes that the reader can edit.
// Each game is `player/index.html` in a frame. Nothing is loaded until the reader asks.

(() => {
  const { add, button } = course;
  /** Output beyond this many letters is dropped, from the top. */
  const MOST_OUTPUT = 100_000;

  /**
   * @param {Record<string, string>} query
   * @param {string} [scene]
   */
  function playerAddress(query, scene) {
    const fragment = scene === undefined ? "" : `#${new URLSearchParams({ scene })}`;
    return `${path_to_root}player/index.html?${new URLSearchParams(query)}${fragment}`;
  }

  /**
   * Adds a place for one game at a time.
   * @param {Element} parent
   * @param {(message: PlayerMessage) => void} hear
   */
  function addGame(parent, hear) {
    const box = /** @type {HTMLElement} */ (add(parent, "div", { class: "game", tabindex: -1 }));
    /** @type {HTMLIFrameElement | undefined} */
    let frame;

    /** @param {{width: number, height: number, keys: number}} shape */
    function fit({ width, height, keys }) {
      const sizes = { "--aspect": `${width / height}`, "--keys": `${keys}px` };
      const hasChanged = Object.entries(sizes).some(([name, value]) => box.style.getPropertyValue(name) !== value);
      for (const [name, value] of Object.entries(sizes)) box.style.setProperty(name, value);
      box.classList.toggle("wide", width > height);
      box.classList.toggle("with-keys", keys > 0);
      if (hasChanged && document.activeElement === frame) box.scrollIntoView({ block: "nearest" });
    }

    addEventListener("message", ({ source, data }) => {
      if (!frame || source !== frame.contentWindow) return;
      if (data.type === "shape") fit(data);
      hear(data);
    });
    // A game that has been scrolled away pauses, and gives the keys back to the page.
    new IntersectionObserver((changes) => {
      if (!changes.at(-1)?.isIntersecting && document.activeElement === frame) box.focus({ preventScroll: true });
    }).observe(box);

    function close() {
      frame?.remove();
      frame = undefined;
    }

    return {
      fit,
      close,
      /**
       * @param {Record<string, string>} query
       * @param {string} [scene]
       */
      open(query, scene) {
        close();
        const src = playerAddress({ ...query, framed: "" }, scene);
        frame = /** @type {HTMLIFrameElement} */ (add(box, "iframe", { src, title: `The game ${query.step}` }));
        box.scrollIntoView({ block: "nearest" });
        frame.focus({ preventScroll: true });
      },
      askForState: () => frame?.contentWindow?.postMessage("show", "/"),
    };
  }

  /** @param {HTMLElement} opening */
  function makePlayable(opening) {
    const { step = "", previous } = opening.dataset;
    const picture = /** @type {HTMLImageElement} */ (opening.querySelector(".screen img"));
    const play = add(picture.parentElement ?? opening, "button", { type: "button", class: "play" });
    add(play, "span", { class: "pill" }, "Play");

    play.addEventListener("click", () => {
      const arcade = add(opening, "div", { class: "arcade" });
      opening.prepend(arcade);
      opening.classList.add("playing");
      const game = addGame(arcade, (message) => message.type === "summary" && (summary.textContent = message.text));
      const [width, height] = ["width", "height"].map((side) => Number(picture.getAttribute(side)));
      game.fit({ width, height, keys: 0 });

      const side = add(opening, "div", { class: "game-side" });
      arcade.after(side);
      const controls = add(side, "div", { class: "controls" });
      const pair = add(controls, "div", { class: "switch", role: "group", "aria-label": "Which step to play" });
      const names = previous ? [previous, step] : [];
      const switches = names.map((name) => button(pair, name.replace(/.*step/, "Step "), () => run(name)));
      button(controls, "New game", () => ((seed = newSeed()), run(current)));
      const fullPage = add(controls, "a", { class: "control" }, "Full page");
      const summary = add(side, "p", { class: "summary", "aria-live": "polite" });
      add(side, "p", { class: "watch keyboard" }, "Tab leaves the game. F1 lists the keys that pause it, slow it and mute it.");

      // Both steps get the same seed, so that what differs is the code.
      const newSeed = () => `${Math.floor(Math.random() * 1e9)}`;
      let seed = newSeed();
      let current = step;
      /** @param {string} name */
      function run(name) {
        current = name;
        switches.forEach((it, index) => it.setAttribute("aria-pressed", `${names[index] === name}`));
        fullPage.setAttribute("href", playerAddress({ step: name }));
        game.open({ step: name, seed });
      }
      run(step);
    });
  }

  /**
   * Adds what a scene is edited and run in.
   * @param {HTMLElement} figure
   */
  function addBench(figure) {
    const { step = "", name = "", scene = "" } = figure.dataset;
    const bench = add(figure, "div", { class: "bench" });
    figure.querySelector(":scope > .panels")?.after(bench);
    // mdBook has its own uses for the arrows and for some letters.
    bench.addEventListener("keydown", (event) => event.stopPropagation());

    const desk = add(bench, "div", { class: "desk" });
    const label = add(desk, "label", {});
    add(label, "span", { class: "heading" }, "The scene: change it, and run it again");
    const plain = { wrap: "off", spellcheck: "false", autocapitalize: "off", autocorrect: "off", autocomplete: "off" };
    const editor = /** @type {HTMLTextAreaElement} */ (add(label, "textarea", plain));
    const controls = add(desk, "div", { class: "controls" });
    const status = add(desk, "p", { class: "watch", role: "status" });
    const game = addGame(add(bench, "div", { class: "arcade" }), hear);
    const printer = add(bench, "div", { class: "printer" });
    add(printer, "p", { class: "heading" }, "What it prints");
    const output = add(printer, "pre", { class: "printed", tabindex: 0 });
    const more = add(printer, "div", { class: "controls" });

    /** @param {PlayerMessage} message */
    function hear(message) {
      if (message.type === "handover") status.textContent = "The scene is over. The game is yours.";
      if (message.type === "summary") summary.textContent = message.text;
      if (message.type !== "print" && message.type !== "stop") return;
      output.textContent = (output.textContent + message.text).slice(-MOST_OUTPUT);
      output.scrollTop = output.scrollHeight;
      if (message.type === "print") return;
      game.close();
      bench.classList.add("stopped");
      status.textContent = "It stopped, and has printed why.";
      selectLine(Number(/^error: scene, line (\d+)/.exec(message.text)?.[1] ?? 0));
    }

    /** @param {number} number from 1, or 0 for none */
    function selectLine(number) {
      const lines = editor.value.split("\n").slice(0, number);
      const end = lines.join("\n").length;
      editor.focus();
      editor.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
    }

    function edited() {
      editor.rows = Math.min(editor.value.split("\n").length + 1, 26);
      fullPage.setAttribute("href", playerAddress({ step }, editor.value));
    }

    /** @param {string} [text] */
    function run(text = editor.value) {
      if (text !== editor.value) editor.value = text;
      edited();
      figure.classList.add("playing");
      bench.classList.remove("stopped");
      output.textContent = "";
      status.textContent = "Playing the scene…";
      game.open({ step }, text);
    }

    async function copyLink() {
      const link = new URL(location.href);
      link.hash = `${new URLSearchParams({ run: name, scene: editor.value })}`;
      try {
        await navigator.clipboard.writeText(link.href);
        status.textContent = "Copied a link that opens this scene, as it is now.";
      } catch {
        history.replaceState(null, "", link);
        status.textContent = "This page's address now opens this scene. Copy it from there.";
      }
    }

    button(controls, "Run", () => run()).classList.add("go");
    button(controls, "Reset", () => run(scene));
    button(controls, "Copy link", copyLink);
    button(controls, "Close", () => {
      game.close();
      figure.classList.remove("playing");
      /** @type {HTMLElement} */ (figure.querySelector(".run-it")).focus();
    });
    button(more, "Show it now", game.askForState).setAttribute("title", "Print what `show` would, at this moment");
    const fullPage = add(more, "a", { class: "control" }, "Full page");
    const summary = add(printer, "p", { class: "watch" });
    editor.value = scene;
    editor.addEventListener("input", edited);
    editor.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run());
    return run;
  }

  /** @type {Map<HTMLElement, (text?: string) => void>} */
  const scenes = new Map();
  for (const element of document.querySelectorAll("[data-playable]")) {
    if (!(element instanceof HTMLElement)) continue;
    if (element.matches(".opening")) makePlayable(element);
    if (!element.matches(".scene")) continue;
    /** @type {ReturnType<typeof addBench> | undefined} */
    let run;
    const open = (/** @type {string | undefined} */ text) => (run ??= addBench(element))(text);
    const runIt = button(element, "Run it", () => open(undefined));
    runIt.classList.add("go", "run-it");
    element.querySelector(":scope > .watch")?.prepend(runIt);
    scenes.set(element, open);
  }

  /** Runs the scene in a link. If its figure has since left the page, another will do. */
  function followLink() {
    const link = new URLSearchParams(location.hash.slice(1));
    const [text, figures] = [link.get("scene"), [...scenes.keys()]];
    const figure = figures.find((it) => it.dataset.name === link.get("run")) ?? figures[0];
    if (text === null || !figure) return;
    for (let fold = figure.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
    scenes.get(figure)?.(text);
  }
  addEventListener("hashchange", followLink);
  addEventListener("load", followLink);
})();
