// The workbench's entry point: assembles its panes beside a chapter, and runs the learner's code.

/* global connectChapter, createActions, createClashQuestion, createElement, createEditor */
/* global createGame, createReport, openProject, prose, server, tabStorage, WAYS */

(async () => {
  const root = document.documentElement;
  if (!document.querySelector("main")) return;

  const saveStatus = createElement("span", { className: "saving" });
  const saveError = createElement("p", { className: "save-error", role: "alert" });
  const noticeBar = createElement("div", { className: "notice", role: "alert" });
  const project = openProject({
    onFileList: () => editor.listFiles(),
    onEdit() {
      if (latest) latest.isEdited = true;
      report.markStale();
    },
    onExternalChange: () => {
      if (latest && !latest.isSaving) run();
    },
    onSaveStatus(text, isError) {
      saveStatus.textContent = isError ? "Not saved" : text;
      const words = isError ? text.replaceAll("`", "") : "";
      if (saveError.textContent !== words) saveError.textContent = words;
    },
    onSynced() {
      clashQuestion.update();
      updateButtons();
    },
  });
  const editor = createEditor(
    project,
    () => report.element.focus(),
    () => actions,
  );
  const game = createGame({
    onPrint: (text) => report.print(text),
    onStop,
    onRun: run,
    onShape: (isWide) => workbench.classList.toggle("wide", isWide),
  });
  const actions = createActions(project, {
    run,
    isFinished: () => Boolean(latest?.isFinished && !latest.isEdited),
    notice,
    showFile: editor.show,
    onError: (error) => notice(`That was not done. ${wordsOf(error)}`),
  });
  const clashQuestion = createClashQuestion(project, (path, keepsMine) =>
    reportErrors(async () => {
      const words = await project.settle(path, keepsMine);
      if (words) notice(words);
      clashQuestion.update();
      editor.focus();
      await project.sync();
      if (latest) await run();
    }),
  );
  /**
   * @param {string} path
   * @param {number} line
   */
  const goTo = (path, line) => {
    show(true);
    editor.show(path, line);
  };
  const report = createReport(
    {
      goTo,
      playRule: game.playRule,
      confirm: actions.confirm,
      seeAnswer,
      next: actions.next,
      focusGame: game.focus,
    },
    clashQuestion.element,
  );

  /**
   * @typedef {object} Run
   * @property {number} number
   * @property {boolean} isSaving
   * @property {boolean} [isJudged]
   * @property {boolean} [isFinished]
   * @property {boolean} [isEdited] whether the code has changed since
   * @property {Stop} [stop] the first thing that stopped its game
   */
  /** @type {Run | undefined} */
  let latest;
  /** @type {ReturnType<typeof connectChapter> | undefined} */
  let chapter;

  /**
   * Records that our code for a turn has been shown. If the server has gone, saving says so.
   * @param {number} checkpoint
   */
  function seeAnswer(checkpoint) {
    server.request("see_answer", { step: project.state().step, checkpoint }).catch(() => {});
  }

  /** @param {unknown} error */
  const wordsOf = (error) => `${error instanceof Error ? error.message : error}`;

  /**
   * Says what went wrong, if anything does.
   * @param {() => Promise<unknown>} work
   */
  const reportErrors = (work) =>
    work().catch((error) => report.setStatus(wordsOf(error).replaceAll("`", ""), "wrong"));

  /**
   * Something that stays, from page to page, until it is dismissed or another takes its place.
   * @param {string} text
   */
  function notice(text, isKept = true) {
    if (isKept) tabStorage.set("notice", text);
    const dismiss = createElement("button", { onclick: () => notice("") }, "Dismiss");
    noticeBar.replaceChildren(...(text ? [prose(text), dismiss] : []));
  }

  function run() {
    /** @type {Run} */
    const thisRun = { number: crypto.getRandomValues(new Uint32Array(1))[0], isSaving: true };
    latest = thisRun;
    show(true);
    const isQuick = tabStorage.get("has run") || project.state()?.isExercise;
    report.setStatus(isQuick ? "Building…" : "Building. The first time takes a minute or two.");
    return reportErrors(async () => {
      try {
        await project.saveAll().finally(() => {
          thisRun.isSaving = false;
        });
        if (thisRun === latest) await buildAndJudge(thisRun);
      } catch (error) {
        if (thisRun === latest) throw error;
      } finally {
        if (thisRun === latest) project.hold(false);
      }
    });
  }

  /** @param {Run} thisRun */
  async function buildAndJudge(thisRun) {
    project.hold(true);
    report.clear();
    if (project.state().isExercise) return showVerdict(thisRun, "judge");
    const building = server.request("build", { run: thisRun.number });
    const resumed = game.resume(thisRun.number);
    const built = await building;
    if (thisRun !== latest) return;
    if (!thisRun.stop) editor.mark(built.errors);
    if (built.errors.length > 0) return report.errors(built);
    tabStorage.set("has run", "yes");
    // The picture comes first, so the rules wait for it.
    await resumed;
    if (thisRun !== latest) return;
    report.setStatus("Trying the rules…");
    await showVerdict(thisRun, "judge");
  }

  /**
   * @param {Run} thisRun
   * @param {"judge" | "verdict"} request
   * @returns {Promise<void>}
   */
  async function showVerdict(thisRun, request) {
    const { number, stop } = thisRun;
    const verdict = await server.request(request, { run: number, stopped: stop?.text });
    if (thisRun !== latest) return;
    if (thisRun.stop !== stop) return showVerdict(thisRun, "verdict");
    thisRun.isJudged = true;
    thisRun.isFinished = verdict.isFinished;
    report.verdict(verdict, project.state(), stop);
    editor.mark([...verdict.warnings, ...(stop ? [markOf(stop)] : [])]);
    chapter?.markDone(verdict.ticked);
    dispatchEvent(new CustomEvent("course-done", { detail: verdict.done }));
  }

  /** @param {Stop} stop */
  function markOf({ file, line, text }) {
    return { file: file ?? null, line: line ?? null, text, isError: true };
  }

  /**
   * @param {Stop} stop
   * @param {number} build the last run's game goes on playing while a new one is built
   */
  function onStop(stop, build) {
    const thisRun = latest;
    if (thisRun?.number !== build || thisRun.stop) return;
    thisRun.stop = stop;
    thisRun.isFinished = false;
    report.stopped(stop);
    editor.mark([markOf(stop)]);
    if (!thisRun.isJudged) return;
    // The verdict on show was about a game that was still running.
    report.setStatus("The game has stopped.", "wrong");
    reportErrors(() => showVerdict(thisRun, "verdict"));
  }

  const stepLink = createElement("a");
  const wayButton = createElement("button", {
    onclick: () => actions.chooseWay(),
    title: "Change how much of the code you are given",
  });
  const backButton = createElement("button", { onclick: () => actions.undo() });
  const catchUpButton = createElement(
    "button",
    {
      onclick: () => actions.catchUp(undefined),
      title: "Back up your code, and take our answer to this step",
    },
    "Catch up",
  );
  const nextButton = createElement("button", { onclick: () => actions.next() });
  const resetButton = createElement("button", { onclick: () => actions.reset() });
  const gameButton = createElement("button", { onclick: () => actions.practise(null) });
  const projectButtons = [wayButton, gameButton, backButton, resetButton, catchUpButton, nextButton];
  for (const button of projectButtons) button.hidden = true;

  function updateButtons() {
    const { way, lastChange, step, hasNext, isExercise, canReturn } = project.state();
    /**
     * @param {HTMLElement} button
     * @param {string | null} label with none, the button is hidden
     */
    function setLabel(button, label) {
      button.hidden = !label;
      if (label && button.textContent !== label) button.textContent = label;
    }
    setLabel(wayButton, way && `Way: ${WAYS[way].name}`);
    const backLabels = { task: "Back a step", code: "Get my code back" };
    setLabel(backButton, lastChange && backLabels[lastChange]);
    catchUpButton.hidden = step === null;
    setLabel(nextButton, hasNext ? `Next ${isExercise ? "exercise" : "step"}` : null);
    setLabel(resetButton, isExercise ? "Reset" : null);
    setLabel(gameButton, canReturn ? "My game" : null);
    workbench.classList.toggle("no-game", isExercise);
  }

  const toolbar = createElement(
    "div",
    { className: "bar" },
    createElement("button", { className: "control go", onclick: run, title: "Ctrl+Enter" }, "Run"),
    createElement("button", { onclick: editor.undo }, "Undo"),
    createElement("button", { onclick: editor.find }, "Find"),
    createElement("span", { className: "where" }, stepLink, saveStatus),
    ...projectButtons,
  );
  const workbench = createElement(
    "aside",
    { id: "workbench", ariaLabel: "Workbench" },
    toolbar,
    saveError,
    noticeBar,
    editor.element,
    report.element,
    game.element,
  );
  const toggle = createElement("button", {
    className: "control bench-toggle",
    onclick: () => {
      show(Boolean(workbench.hidden));
      if (!workbench.hidden) editor.focus();
    },
  });

  /** @param {boolean} isShown */
  function show(isShown) {
    workbench.hidden = !isShown;
    tabStorage.set("hidden", isShown ? "" : "yes");
    root.classList.toggle("has-workbench", isShown);
    toggle.textContent = isShown ? "Hide editor" : "Show editor";
  }

  // mdBook turns the page on Left and Right, and has its own uses for S and ?.
  workbench.addEventListener("keydown", (event) => event.stopPropagation());
  /**
   * What last had the focus in the chapter, for Escape in the results to go back to.
   * @type {HTMLElement | undefined}
   */
  let lastFocused;
  report.element.addEventListener("keydown", (event) => {
    if (event.key === "Escape") (lastFocused?.isConnected ? lastFocused : toggle).focus();
  });
  document.querySelector("main")?.addEventListener("focusin", ({ target }) => {
    lastFocused = /** @type {HTMLElement} */ (target);
  });
  addEventListener(
    "keydown",
    (event) => {
      // A scene's own editor, in the chapter, runs its scene on those keys.
      const isInScene = event.target instanceof Element && event.target.closest("main textarea");
      if (!(event.ctrlKey || event.metaKey) || !["Enter", "s"].includes(event.key) || isInScene) {
        return;
      }
      event.preventDefault();
      event.stopPropagation();
      if (!document.querySelector("dialog[open]")) run();
    },
    true,
  );

  document.querySelector(".right-buttons")?.prepend(toggle);
  document.body.append(workbench);
  show(!tabStorage.get("hidden"));
  // On a laptop there is no room for the list of chapters too.
  const sidebar = /** @type {HTMLInputElement | null} */ (
    document.querySelector("#mdbook-sidebar-toggle-anchor")
  );
  if (sidebar?.checked && innerWidth < 1800 && !workbench.hidden) sidebar.click();

  await reportErrors(async () => {
    await project.sync();
    const { folder, title, step, page } = project.state();
    Object.assign(stepLink, {
      textContent: title,
      title: folder,
      ...(page ? { href: `/${page}` } : {}),
    });
    editor.restore();
    game.setStorageKey(`${folder}/${step}`);
    chapter = connectChapter(project, { goTo, ...actions, seeAnswer, run });
    const other = document.querySelector("main .checkpoint")?.getAttribute("data-step");
    const elsewhere = `This chapter is about a different step. Your project is at ${title}.`;
    const notices = [tabStorage.get("notice"), step && other && other !== step && elsewhere];
    notice(notices.filter(Boolean).join(" "), false);
    const canRun = project.state().isExercise || (tabStorage.get("has run") && !game.wasStopped());
    if (canRun && !workbench.hidden) await run();
    else {
      report.setStatus("Change the code, and press Run or Ctrl+Enter.\nEscape leaves the editor.");
    }
  });
})();
