// What the workbench's buttons do to the project. Whatever replaces code asks first.

/* global ask, confirmFirst, server */
/* exported createActions, WAYS */

/** @type {Record<Way, {name: string, choice: string}>} */
const WAYS = {
  checkpoints: { name: "book", choice: "Follow the book" },
  gaps: { name: "gaps", choice: "Fill the gaps" },
  task: { name: "task", choice: "Write each step from its task" },
};

/**
 * @param {ReturnType<typeof openProject>} project
 * @param {object} bench
 * @param {() => Promise<unknown>} bench.run
 * @param {() => boolean} bench.isFinished whether the verdict on the code as it is says so
 * @param {(text: string) => void} bench.notice
 * @param {(path: string) => void} bench.showFile
 * @param {(error: unknown) => void} bench.onError
 */
function createActions(project, bench) {
  let isBusy = false;

  /**
   * An action that begins once the files are saved, and does nothing while another is under way.
   * @template {unknown[]} Args
   * @param {(...args: Args) => Promise<unknown>} work
   */
  const action =
    (work) =>
    async (/** @type {Args} */ ...args) => {
      if (isBusy) return;
      isBusy = true;
      try {
        await project.saveAll();
        await work(...args);
      } catch (error) {
        bench.onError(error);
      } finally {
        isBusy = false;
      }
    };

  /**
   * @template {keyof Replies} Name
   * @param {Name} name
   * @param {object} body
   * @param {boolean} [leavesStep] whether the page is then left for another step's
   */
  const change = (name, body = {}, leavesStep = false) =>
    project.inTurn(async () => {
      const { step, folder } = project.state();
      const reply = await server.request(name, { step, folder, ...body });
      if (leavesStep) project.stop();
      return reply;
    });

  async function openStepsChapter() {
    const { page } = await server.request("state");
    const isThisPage = `/${page}`.startsWith(`${location.pathname}#`);
    location.assign(`/${page}`);
    // A new anchor alone loads nothing.
    if (isThisPage) location.reload();
  }

  /** @param {string} path */
  const modReminder = (path) =>
    path.endsWith(".rs") ? " Change any `mod` and `use` lines that name it." : "";

  return {
    /** To our code at a checkpoint, or else for the whole step. */
    catchUp: action(async (/** @type {number | undefined} */ checkpoint) => {
      const whole = project.state().isExercise ? "this exercise" : "this step";
      const goal = checkpoint ? `checkpoint ${checkpoint}` : whole;
      const question = `Replace your code with ours for ${goal}? Yours goes to a backup.`;
      if (!(await confirmFirst(question, "Replace it"))) return;
      const { notice } = await change("catch_up", { checkpoint });
      bench.notice(`You have our code for ${goal}. ${notice} "Get my code back" undoes this.`);
      bench.run();
    }),

    /** Opens an exercise or, with `null`, goes back to the game. */
    practise: action(async (/** @type {string | null} */ exercise) => {
      await change("practise", { exercise }, true);
      bench.notice("");
      await openStepsChapter();
    }),

    reset: action(async () => {
      const question = "Begin this exercise again? Your work on it goes to a backup.";
      if (!(await confirmFirst(question, "Begin again"))) return;
      const { notice } = await change("reset");
      bench.notice(`${notice} "Get my code back" undoes this.`);
      bench.run();
    }),

    next: action(async () => {
      if (project.state().isExercise) {
        await change("next", {}, true);
        bench.notice("");
        return openStepsChapter();
      }
      const reasons = [];
      if (!bench.isFinished()) reasons.push("This step is not finished.");
      if (project.state().nextReplacesCode) {
        reasons.push("The next step's code will replace yours, which goes to a backup.");
      }
      const question = [...reasons, "Go on?"].join(" ");
      if (reasons.length > 0 && !(await confirmFirst(question, "Go on"))) return;
      const wayBack = project.state().way ? '"Back a step" undoes this.' : "";
      const { notice } = await change("next", {}, true);
      bench.notice(["On to the next step.", notice, wayBack].filter(Boolean).join(" "));
      await openStepsChapter();
    }),

    undo: action(async () => {
      const { lastChange, undoReplacesCode } = project.state();
      const leavesStep = lastChange === "task";
      let question = leavesStep
        ? "Go back to the step before?"
        : "Put back the code that you had before you caught up?";
      if (undoReplacesCode) question += " What you have typed since goes to a backup.";
      if (!(await confirmFirst(question, leavesStep ? "Go back" : "Put it back"))) return;
      bench.notice((await change("undo", {}, leavesStep)).notice);
      if (leavesStep) await openStepsChapter();
      else bench.run();
    }),

    confirm: action(async (/** @type {number} */ checkpoint) => {
      const question = `Does your game do what the book shows at checkpoint ${checkpoint}?`;
      if (!(await confirmFirst(question, "It does"))) return;
      await change("confirm", { checkpoint });
      bench.run();
    }),

    chooseWay: action(async () => {
      const ways = /** @type {Way[]} */ (Object.keys(WAYS));
      const index = await ask(
        "Which way do you want to work? Your code stays as it is. Gaps begin with the next step.",
        ways.map((way) => WAYS[way].choice),
      );
      if (index === undefined) return;
      await change("way", { way: ways[index] });
      bench.run();
    }),

    renameFile: action(async (/** @type {string} */ path, /** @type {string} */ to) => {
      if (to === path) return;
      await change("rename", { path, to });
      await project.sync();
      bench.showFile(to);
      bench.notice(`\`${path}\` is now \`${to}\`.${modReminder(path)}`);
    }),

    deleteFile: action(async (/** @type {string} */ path) => {
      if (!(await confirmFirst(`Delete \`${path}\`? It goes to a backup.`, "Delete it"))) return;
      await change("delete", { path });
      await project.sync();
      bench.notice(
        `\`${path}\` is deleted.${modReminder(path)} To restore it, press … after the tabs.`,
      );
    }),

    restoreFile: action(async (/** @type {string} */ path) => {
      await change("restore", { path });
      await project.sync();
      bench.showFile(path);
      bench.notice(`\`${path}\` is back.`);
    }),
  };
}
