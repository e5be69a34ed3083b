// Runs the learner's code: saves it, builds it, plays it and shows the verdict. A new run takes the
// place of one that is under way.

/* global server, tabStorage */
/* exported createRuns */

/**
 * @param {ReturnType<typeof openProject>} project
 * @param {object} bench
 * @param {ReturnType<typeof createEditor>} bench.editor
 * @param {ReturnType<typeof createGame>} bench.game
 * @param {ReturnType<typeof createReport>} bench.report
 * @param {(work: () => Promise<unknown>) => Promise<unknown>} bench.reportErrors
 * @param {() => void} bench.onStart
 * @param {ReturnType<typeof connectChapter>["markDone"]} bench.onTicked
 */
function createRuns(project, bench) {
  const { editor, game, report } = bench;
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

  function run() {
    /** @type {Run} */
    const thisRun = { number: crypto.getRandomValues(new Uint32Array(1))[0], isSaving: true };
    latest = thisRun;
    bench.onStart();
    const isQuick = tabStorage.get("has run") || project.state()?.isExercise;
    report.setStatus(isQuick ? "Building…" : "Building. The first time takes a minute or two.");
    return bench.reportErrors(async () => {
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
    bench.onTicked(verdict.ticked);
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
    bench.reportErrors(() => showVerdict(thisRun, "verdict"));
  }

  return {
    run,
    onStop,
    /** The learner's code is no longer what was last run. */
    onEdit() {
      if (latest) latest.isEdited = true;
    },
    hasStarted: () => Boolean(latest),
    isSaving: () => Boolean(latest?.isSaving),
    isFinished: () => Boolean(latest?.isFinished && !latest.isEdited),
  };
}
