// Lets the reader edit and run a scene: one of the book's own, or one that came in a link.

/* global addSceneEditor, games */

(() => {
  const { add, button } = course;
  /** Output beyond this many characters is dropped, from the top. */
  const MAX_OUTPUT_LENGTH = 100_000;

  /**
   * Adds an editor, a game and an output pane to a scene.
   * @param {HTMLElement} figure
   * @param {(isEdited: boolean) => void} [onChange]
   */
  function addSceneRunner(figure, onChange) {
    const { step = "", name = "", scene = "" } = figure.dataset;
    const runButton = button(figure, "Run it", () => run());
    runButton.classList.add("go", "run-it");
    figure.querySelector(":scope > .watch")?.prepend(runButton);
    const runner = add(figure, "div", { class: "bench" });
    figure.querySelector(":scope > .panels")?.after(runner);
    // mdBook has its own uses for the arrows and for some letters.
    runner.addEventListener("keydown", (event) => event.stopPropagation());

    const editorPane = add(runner, "div", { class: "desk" });
    const editor = addSceneEditor(editorPane, `grid-games-scene/${step}/${name}`, scene, onEdit);
    const controls = add(editorPane, "div", { class: "controls" });
    const status = add(editorPane, "p", { class: "watch", role: "status" });
    const game = games.add(add(runner, "div", { class: "arcade" }), onMessage);
    const outputPane = add(runner, "div", { class: "printer" });
    add(outputPane, "p", { class: "heading" }, "What it prints");
    const output = add(outputPane, "pre", { class: "printed", tabindex: 0 });
    const outputControls = add(outputPane, "div", { class: "controls" });

    /** @param {PlayerMessage} message */
    function onMessage(message) {
      if (message.type === "handover") status.textContent = "The scene is over. You can play now.";
      if (message.type === "scene") copySoFar(message.text);
      if (message.type === "summary") summary.textContent = message.text;
      if (message.type !== "print" && message.type !== "stop") return;
      output.textContent = (output.textContent + message.text).slice(-MAX_OUTPUT_LENGTH);
      output.scrollTop = output.scrollHeight;
      if (message.type === "print") return;
      game.close();
      runner.classList.add("stopped");
      status.textContent = "It stopped, and has printed why.";
      output.scrollIntoView({ block: "nearest" });
      const line = /^error: scene, line (\d+)/.exec(message.text)?.[1];
      if (line) editor.showError(Number(line));
    }

    function onEdit() {
      fullPage.setAttribute("href", games.address({ step }, editor.area.value));
      runButton.textContent = editor.isEdited() ? "Run your version" : "Run it";
      undo.toggleAttribute("hidden", !editor.canUndo());
      onChange?.(editor.isEdited());
    }

    function run() {
      figure.classList.add("playing");
      runner.classList.remove("stopped");
      editor.clearError();
      output.textContent = "";
      status.textContent = "Playing the scene…";
      game.open({ step }, editor.area.value);
    }

    /** Undo brings back the reader's own version. */
    function runOriginal() {
      editor.replace(scene);
      run();
    }

    async function copyLink() {
      const link = new URL(location.href);
      link.hash = `${new URLSearchParams({ step, scene: editor.area.value })}`;
      try {
        await navigator.clipboard.writeText(link.href);
        status.textContent = "Copied a link that opens this scene, as it is now.";
      } catch {
        history.replaceState(null, "", link);
        status.textContent = "This page's address now opens this scene. Copy it from there.";
      }
    }

    /** @param {string} text the scene that was run, and every key since */
    async function copySoFar(text) {
      try {
        await navigator.clipboard.writeText(text);
        status.textContent =
          "Copied a scene that resumes this game. Paste it in place of the one above.";
      } catch {
        editor.replace(text);
        status.textContent = "The scene above now resumes this game. Copy it from there.";
      }
    }

    button(controls, "Run", run).classList.add("go");
    button(controls, "Reset", runOriginal);
    const undo = button(controls, "Undo", () => {
      editor.undo();
      run();
    });
    undo.setAttribute("title", "Bring back your last version");
    button(controls, "Copy link", copyLink);
    button(controls, "Close", () => {
      game.close();
      figure.classList.remove("playing");
      runButton.focus();
    });
    button(outputControls, "Show it now", () => game.request("show")).setAttribute(
      "title",
      "Print the game's state now, as `show` does",
    );
    button(outputControls, "Copy game so far", () => game.request("scene")).setAttribute(
      "title",
      "Copy a scene that resumes from this moment",
    );
    const fullPage = add(outputControls, "a", { class: "control" }, "Full page");
    const summary = add(outputPane, "p", { class: "watch" });
    editor.area.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
    });
    onEdit();
    return { runOriginal, close: game.close };
  }

  const playable = [...document.querySelectorAll("[data-playable]")].filter(
    (it) => it instanceof HTMLElement,
  );
  playable.filter((it) => it.matches(".scene")).forEach((it) => addSceneRunner(it));

  let closeLinked = () => {};

  /**
   * The scene in a link gets a figure of its own, since the book's captions and questions are not
   * about it.
   */
  function followLink() {
    const link = new URLSearchParams(location.hash.slice(1));
    const scene = link.get("scene");
    // A link may name one of the page's scenes in place of a step.
    const step =
      link.get("step") ??
      (playable.find((it) => it.dataset.name === link.get("run")) ?? playable[0])?.dataset.step;
    const title = document.querySelector("main h1");
    if (scene === null || !step || !title) return;
    closeLinked();
    // Each link's edits are kept apart.
    const name = `link-${storage.hashOf(scene)}`;
    const data = { "data-step": step, "data-name": name, "data-scene": scene };
    const figure = /** @type {HTMLElement} */ (
      add(title, "figure", { class: "scene linked", ...data })
    );
    title.after(figure);
    add(figure, "figcaption", {}, "The scene in your link");
    add(
      add(figure, "div", { class: "panels" }),
      "pre",
      { class: "scene-text", tabindex: 0 },
      scene,
    );
    const author = add(add(figure, "p", { class: "watch" }), "span");
    const { runOriginal, close } = addSceneRunner(figure, (isEdited) => {
      author.textContent = isEdited
        ? "You have changed the scene that came in the link. Reset brings it back."
        : "Whoever made the link wrote this scene. It is not part of the book.";
    });
    closeLinked = () => {
      close();
      figure.remove();
    };
    runOriginal();
  }
  addEventListener("hashchange", followLink);
  addEventListener("load", followLink);
})();
