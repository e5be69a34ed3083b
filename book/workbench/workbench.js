// The workbench beside a chapter: puts its parts together, and runs the learner's code.

/* global joinChapter, make, makeEditor, makeGame, makeReport, openProject, server, stored */

(async () => {
  const root = document.documentElement;
  if (!document.querySelector("main")) return;

  const saving = make("span", { className: "saving" });
  const trouble = make("p", { className: "trouble", role: "alert" });
  const project = openProject({
    list: () => editor.listFiles(),
    changedOutside: () => void (runs > 0 && !isSyncing && run()),
    state(text, isTrouble) {
      saving.textContent = isTrouble ? "Not saved" : text;
      const words = isTrouble ? text.replaceAll("`", "") : "";
      if (trouble.textContent !== words) trouble.textContent = words;
    },
    conflict: (path, beside) =>
      report.notice(`\`${path}\` was changed somewhere else while you edited it here. Both are kept: that one is \`${path}\`, and yours is \`${beside}\`.`),
  });
  /** What last had the focus in the chapter, for Escape to go back to. @type {HTMLElement | undefined} */
  let cameFrom;
  const editor = makeEditor(project, () => (cameFrom?.isConnected ? cameFrom : report.element).focus());
  const game = makeGame({
    printed: (text) => report.print(text),
    stopped(stop) {
      report.stopped(stop);
      editor.mark([{ file: stop.file ?? null, line: stop.line ?? null, text: stop.text, isError: true }]);
    },
    run,
    shape: (isWide) => bench.classList.toggle("wide", isWide),
  });
  /** @param {string} path @param {number} line */
  const goTo = (path, line) => (show(true), editor.show(path, line));
  const report = makeReport({ goTo, playRule: game.playRule, next });

  let runs = 0;
  let isSyncing = false;
  /** @type {ReturnType<typeof joinChapter> | undefined} */
  let chapter;

  /** Says what went wrong, if anything does. @param {() => Promise<unknown>} work */
  const attempt = (work) => work().catch((error) => report.say(`${error instanceof Error ? error.message : error}`.replaceAll("`", ""), "bad"));

  function run() {
    const mine = ++runs;
    show(true);
    return attempt(async () => {
      report.say(stored.get("has run") ? "Building…" : "Building. The first time takes a minute or two.", "");
      isSyncing = true;
      await project.sync().finally(() => (isSyncing = false));
      report.clear();
      const number = crypto.getRandomValues(new Uint32Array(1))[0];
      const [building, resumed] = [server.ask("build", { run: number }), game.resume(number)];
      const { said } = await building;
      if (mine !== runs) return;
      editor.mark(said);
      report.compiler(said);
      if (said.some((it) => it.isError)) return;
      stored.set("has run", "yes");
      // The picture comes first, so the rules wait for it.
      await resumed;
      report.say("Trying the rules…", "");
      const verdict = await server.ask("judge");
      if (mine !== runs) return;
      report.verdict(verdict, project.about().nextPage !== null);
      chapter?.tick(verdict.checkpoints ?? 0);
    });
  }

  /** To our code at a checkpoint, or else for the whole step. @param {number} [checkpoint] */
  const catchUp = (checkpoint) =>
    attempt(async () => {
      await project.sync();
      const { backup } = await server.ask("catch_up", { step: project.about().step, checkpoint });
      report.notice(`You now have our code. Yours is safe in \`${backup}\`.`);
      await run();
    });

  function next() {
    return attempt(async () => {
      await project.sync();
      await server.ask("next", { step: project.about().step });
      project.stop();
      location.assign(`/${project.about().nextPage}`);
    });
  }

  const where = make("a");
  const stepButtons = [make("button", { onclick: () => catchUp(), title: "Back up your code, and take our answer to this step" }, "Catch up"), make("button", { onclick: next }, "Next step")];
  const toolbar = make(
    "div",
    { className: "bar" },
    make("button", { className: "control go", onclick: run, title: "Ctrl+Enter" }, "Run"),
    make("button", { onclick: editor.undo }, "Undo"),
    make("button", { onclick: editor.find }, "Find"),
    make("span", { className: "where" }, where, saving),
    ...stepButtons,
  );
  const bench = make("aside", { id: "workbench", ariaLabel: "Workbench" }, toolbar, trouble, editor.element, report.element, game.element);
  const toggle = make("button", { className: "control bench-toggle", onclick: () => (show(Boolean(bench.hidden)), bench.hidden || editor.focus()) });

  /** @param {boolean} isShown */
  function show(isShown) {
    bench.hidden = !isShown;
    stored.set("hidden", isShown ? "" : "yes");
    root.classList.toggle("has-workbench", isShown);
    toggle.textContent = isShown ? "Hide editor" : "Show editor";
  }

  // mdBook turns the page on Left and Right, and has its own uses for S and ?.
  bench.addEventListener("keydown", (event) => event.stopPropagation());
  document.querySelector("main")?.addEventListener("focusin", ({ target }) => (cameFrom = /** @type {HTMLElement} */ (target)));
  addEventListener(
    "keydown",
    (event) => {
      // A scene's own editor, in the chapter, runs its scene on those keys.
      const isInScene = event.target instanceof Element && event.target.closest("main textarea");
      if (!(event.ctrlKey || event.metaKey) || !["Enter", "s"].includes(event.key) || isInScene) return;
      event.preventDefault();
      event.stopPropagation();
      run();
    },
    true,
  );

  document.querySelector(".right-buttons")?.prepend(toggle);
  document.body.append(bench);
  show(!stored.get("hidden"));
  // On a laptop there is no room for the list of chapters too.
  const sidebar = /** @type {HTMLInputElement | null} */ (document.querySelector("#mdbook-sidebar-toggle-anchor"));
  if (sidebar?.checked && innerWidth < 1800 && !bench.hidden) sidebar.click();

  await attempt(async () => {
    await project.sync();
    const { folder, title, step, page, nextPage } = project.about();
    Object.assign(where, { textContent: title, title: folder, ...(page ? { href: `/${page}` } : {}) });
    [stepButtons[0].hidden, stepButtons[1].hidden] = [step === null, nextPage === null];
    editor.restore();
    game.belongTo(`${folder}/${step}`);
    chapter = joinChapter(project, { goTo, catchUp, run });
    const other = document.querySelector("main .checkpoint")?.getAttribute("data-step");
    if (step && other && other !== step) report.notice(`This chapter is about another step than your project's, which is ${title}.`);
    if (stored.get("has run") && !bench.hidden) await run();
    else report.say("Change the code, and press Run or Ctrl+Enter. Escape leaves the editor.", "");
  });
})();
