// The workbench's entry point: assembles its panes and its toolbar beside a chapter.

/* global connectChapter, createActions, createClashQuestion, createElement, createEditor */
/* global createGame, createReport, createRuns, openProject, prose, server, tabStorage, WAYS */

(async () => {
  const root = document.documentElement;
  if (!document.querySelector("main")) return;

  const saveStatus = createElement("span", { className: "saving" });
  const saveError = createElement("p", { className: "save-error", role: "alert" });
  const noticeBar = createElement("div", { className: "notice", role: "alert" });
  const project = openProject({
    onFileList: () => editor.listFiles(),
    onEdit() {
      runs.onEdit();
      report.markStale();
    },
    onExternalChange: () => {
      if (runs.hasStarted() && !runs.isSaving()) run();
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
    onStop: (stop, build) => runs.onStop(stop, build),
    onRun: run,
    onShape: (isWide) => workbench.classList.toggle("wide", isWide),
  });
  const actions = createActions(project, {
    run,
    isFinished: () => runs.isFinished(),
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
      if (runs.hasStarted()) await run();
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

  /** @type {ReturnType<typeof createRuns>} */
  const runs = createRuns(project, {
    editor,
    game,
    report,
    reportErrors,
    onStart: () => show(true),
    onTicked: (ticked) => chapter?.markDone(ticked),
  });

  function run() {
    return runs.run();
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
