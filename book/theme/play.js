// Embeds the player in a chapter, and adds the Play button to the chapter's opening picture.
// Each game is `player/index.html` in a frame. Nothing is loaded until the reader asks.

/* exported games */
const games = (() => {
  const { add, button } = course;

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
   * @param {(message: PlayerMessage) => void} onMessage
   */
  function addGame(parent, onMessage) {
    const box = /** @type {HTMLElement} */ (add(parent, "div", { class: "game", tabindex: -1 }));
    /** @type {HTMLIFrameElement | undefined} */
    let frame;

    /** @param {{width: number, height: number, below: number, hasKeys: boolean}} shape */
    function fit({ width, height, below, hasKeys }) {
      const sizes = { "--aspect": `${width / height}`, "--below": `${below}px` };
      const hasChanged = Object.entries(sizes).some(
        ([name, value]) => box.style.getPropertyValue(name) !== value,
      );
      for (const [name, value] of Object.entries(sizes)) box.style.setProperty(name, value);
      box.classList.toggle("wide", width > height);
      box.classList.toggle("with-keys", hasKeys);
      if (hasChanged && document.activeElement === frame) box.scrollIntoView({ block: "nearest" });
    }

    addEventListener("message", ({ source, data }) => {
      if (!frame || source !== frame.contentWindow) return;
      if (data.type === "shape") fit(data);
      onMessage(data);
    });
    // A game that has been scrolled away pauses, and gives the keys back to the page.
    new IntersectionObserver((changes) => {
      if (!changes.at(-1)?.isIntersecting && document.activeElement === frame) {
        box.focus({ preventScroll: true });
      }
    }).observe(box);

    function close() {
      box.replaceChildren();
      frame = undefined;
    }

    /** With no connection, the frame holds the browser's own error page. */
    function checkLoaded() {
      if (location.protocol === "file:" || frame?.contentDocument?.getElementById("glcanvas")) {
        return;
      }
      const text = "The game could not be downloaded. Check your connection, and try again.";
      close();
      add(box, "p", { role: "alert" }, text);
      onMessage({ type: "stop", text });
    }

    return {
      fit,
      close,
      focus: () => frame?.focus(),
      /**
       * @param {Record<string, string>} query
       * @param {string} [scene]
       */
      open(query, scene) {
        close();
        const src = playerAddress({ ...query, framed: "" }, scene);
        frame = /** @type {HTMLIFrameElement} */ (
          add(box, "iframe", { src, title: `The game ${query.step}` })
        );
        frame.addEventListener("load", checkLoaded);
        box.scrollIntoView({ block: "nearest" });
        frame.focus({ preventScroll: true });
      },
      request: (/** @type {PlayerRequest} */ request) =>
        frame?.contentWindow?.postMessage(request, "/"),
    };
  }

  /** @param {HTMLElement} opening */
  function makePlayable(opening) {
    const { step = "", previous } = opening.dataset;
    const picture = /** @type {HTMLImageElement} */ (opening.querySelector(".screen img"));
    const play = add(picture.parentElement ?? opening, "button", { type: "button", class: "play" });
    add(play, "span", { class: "pill" }, "Play");

    play.addEventListener("click", () => {
      const gamePane = add(opening, "div", { class: "arcade" });
      opening.prepend(gamePane);
      opening.classList.add("playing");
      const game = addGame(gamePane, (message) => {
        if (message.type === "summary") summary.textContent = message.text;
      });
      const width = Number(picture.getAttribute("width"));
      const height = Number(picture.getAttribute("height"));
      game.fit({ width, height, below: 0, hasKeys: false });

      const side = add(opening, "div", { class: "game-side" });
      gamePane.after(side);
      const controls = add(side, "div", { class: "controls" });
      // Tab comes here from the game, so this must be a button that loses nothing.
      button(controls, "Back to the game", game.focus);
      const pair = add(controls, "div", {
        class: "switch",
        role: "group",
        "aria-label": "Which step to play",
      });
      const names = previous ? [previous, step] : [];
      const switches = names.map((name) =>
        button(pair, name.replace(/.*step/, "Step "), () => run(name)),
      );
      button(controls, "New game", () => {
        seed = newSeed();
        run(current);
      });
      const fullPage = add(controls, "a", { class: "control" }, "Full page");
      button(controls, "Close", () => {
        game.close();
        gamePane.remove();
        side.remove();
        opening.classList.remove("playing");
        play.focus();
      });
      const summary = add(side, "p", { class: "summary", "aria-live": "polite" });
      add(
        side,
        "p",
        { class: "watch keyboard" },
        "Tab leaves the game. F1 lists the keys that pause it, slow it and mute it.",
      );

      // Both steps get the same seed, so that what differs is the code.
      const newSeed = () => `${Math.floor(Math.random() * 1e9)}`;
      let seed = newSeed();
      let current = step;
      /** @param {string} name */
      function run(name) {
        current = name;
        switches.forEach((it, index) =>
          it.setAttribute("aria-pressed", `${names[index] === name}`),
        );
        fullPage.setAttribute("href", playerAddress({ step: name, seed }));
        game.open({ step: name, seed });
      }
      run(step);
    });
  }

  for (const opening of document.querySelectorAll(".opening[data-playable]")) {
    if (opening instanceof HTMLElement) makePlayable(opening);
  }

  return { add: addGame, address: playerAddress };
})();
