// Connects a chapter to the workbench: its wording, "Edit here" buttons, ticks on checkpoints, and
// buttons that apply a "Break it" change. The engine says where in the learner's code each goes.

/* global createElement, server */
/* exported connectChapter */

/**
 * Puts the workbench's wording in place of what the book says to a reader with a terminal.
 * @param {Element} main
 */
function rewordChapter(main) {
  for (const part of main.querySelectorAll("[data-workbench]")) {
    const text = part.getAttribute("data-workbench") ?? "";
    if (text === "") part.remove();
    else part.replaceChildren(part.matches("div") ? createElement("p", {}, text) : text);
  }
  for (const part of main.querySelectorAll(".needs-terminal")) {
    const text = "This part needs a terminal, in your project's folder. Without one, just read it.";
    part.prepend(createElement("p", {}, createElement("strong", {}, text)));
  }
}

/**
 * @param {ReturnType<typeof openProject>} project
 * @param {object} actions
 * @param {(path: string, line: number) => void} actions.goTo
 * @param {(checkpoint: number) => void} actions.catchUp
 * @param {(checkpoint: number) => void} actions.seeAnswer
 * @param {(exercise: string) => void} actions.practise
 * @param {() => void} actions.run
 */
function connectChapter(project, actions) {
  const { step } = project.state();
  /** @param {string} selector */
  const all = (selector) =>
    /** @type {HTMLElement[]} */ ([...document.querySelectorAll(`main ${selector}`)]);

  rewordChapter(document.querySelector("main") ?? document.body);

  /** One note serves every listing. It is shown below the one that it is about. */
  const note = createElement("p", { className: "watch", role: "status" });
  /**
   * @param {Element} listing
   * @param {unknown} words a text, or an error
   */
  function say(listing, words) {
    listing.after(note);
    note.textContent = `${words instanceof Error ? words.message : words}`.replaceAll("`", "");
  }
  /** @param {string} path */
  const textOf = (path) => project.files.get(path)?.session.getValue() ?? "";

  /** @param {HTMLElement} listing */
  async function editHere(listing) {
    const { file: path = "", edit, whole } = listing.dataset;
    const text = textOf(path);
    const place = await server.request("place", { step, edit, text });
    if (text !== textOf(path)) return editHere(listing);
    note.remove();
    if (place.kind === "notFound") {
      return say(
        listing,
        `The place for this change cannot be found in your ${path}. ` +
          "Check that you have made the changes above it, or look for the place yourself.",
      );
    }
    project.create(path);
    const { doc, selection } = /** @type {SourceFile} */ (project.files.get(path)).session;
    let start = doc.indexToPosition(place.start);
    let end = doc.indexToPosition(place.end ?? place.start);
    if (place.kind === "insert") {
      const indent = place.indent ?? 0;
      doc.replace({ start, end }, `${" ".repeat(indent)}\n`);
      start = doc.indexToPosition(place.start + indent);
      end = start;
    } else if (place.kind === "made") {
      say(listing, "Your code has this change already.");
    } else if (whole !== undefined) {
      say(
        listing,
        "All of the item is selected. Paste over it, or click in it and type each change.",
      );
    } else if (!listing.querySelector("ins")) {
      say(listing, "The lines to remove are selected. Press Delete.");
    }
    actions.goTo(path, start.row + 1);
    selection.setRange({ start, end }, true);
  }

  const EDITABLE = ':is([data-file^="src/"], [data-file^="assets/"])';
  for (const listing of all(`.listing[data-diff="${step}"]${EDITABLE}`)) {
    const button = createElement(
      "button",
      {
        className: "control go-there",
        ariaLabel: `Edit here, in ${listing.dataset.file}`,
        onclick: () => editHere(listing).catch((error) => say(listing, error)),
      },
      "Edit here",
    );
    listing.querySelector("figcaption")?.append(button);
  }

  for (const turn of all(`.your-turn[data-step="${step}"]`)) {
    const seeAnswer = () => actions.seeAnswer(Number(turn.dataset.checkpoint));
    turn.querySelector(".solution")?.addEventListener("toggle", seeAnswer);
  }

  // The workbench takes the place of the page's own editor, which would send the code elsewhere.
  for (const exercise of all(".exercise")) {
    const name = exercise.dataset.exercise ?? "";
    const label = name === step ? "Run my code" : "Open this exercise in the editor";
    const onclick = name === step ? actions.run : () => actions.practise(name);
    const button = createElement("button", { onclick }, label);
    exercise.querySelector(":scope > pre")?.replaceWith(createElement("p", {}, button));
  }

  const boxes = all(`.checkpoint[data-step="${step}"]`);
  for (const box of boxes) {
    const number = Number(box.dataset.checkpoint);
    box
      .querySelector(".run")
      ?.replaceChildren(createElement("button", { onclick: actions.run }, "Run my code"));
    const catchUpFold = box.querySelector(".lost");
    const button = createElement(
      "button",
      { onclick: () => actions.catchUp(number) },
      `Catch up to checkpoint ${number}`,
    );
    catchUpFold?.replaceChildren(
      ...catchUpFold.querySelectorAll("summary"),
      createElement("p", {}, button, " Your own code is backed up first."),
    );
  }

  /**
   * A listing's runs of lines, as they are before its change and after it.
   * @param {Element} listing
   */
  function runsOf(listing) {
    /** @type {{before: string[], after: string[]}[]} */
    const runs = [{ before: [], after: [] }];
    for (const line of listing.querySelectorAll("pre > *")) {
      const run = runs[runs.length - 1];
      const text = (line.textContent ?? "").replace(/\n$/, "");
      if (line.matches(".gap")) runs.push({ before: [], after: [] });
      if (line.matches(".line, del")) run.before.push(text);
      if (line.matches(".line, ins")) run.after.push(text);
    }
    return runs;
  }

  /**
   * Adds the button of one "Break it". Its label follows the code, however that comes to change.
   * @param {HTMLElement[]} listings
   */
  function addToggle(listings) {
    const LABEL_DEBOUNCE_MS = 300;
    const changes = listings.map((listing) => ({
      path: (listing.dataset.file ?? "").replace(`steps/${step}/`, ""),
      runs: runsOf(listing),
    }));
    if (!changes.every(({ path }) => path.startsWith("src/"))) return;
    const button = createElement("button", {
      onclick: () => toggle().catch((error) => say(row, error)),
    });
    const row = createElement("p", { className: "try-it" }, button);
    listings[listings.length - 1].after(row);
    /** @param {boolean} isMade */
    function setLabel(isMade) {
      button.textContent = isMade ? "Take it back" : "Make this change, and run";
    }

    /** @type {WeakSet<AceSession>} */
    const watched = new WeakSet();
    let timer = 0;
    function checkSoon() {
      clearTimeout(timer);
      // The workbench itself says when the server has gone.
      timer = setTimeout(() => check().catch(() => {}), LABEL_DEBOUNCE_MS);
    }
    /** @returns {Promise<Replies["toggle"]>} */
    async function check() {
      for (const { path } of changes) {
        const session = project.files.get(path)?.session;
        if (session && !watched.has(session)) session.on("change", checkSoon);
        if (session) watched.add(session);
      }
      const texts = Object.fromEntries(changes.map(({ path }) => [path, textOf(path)]));
      const reply = await server.request("toggle", { changes, texts });
      if (changes.some(({ path }) => texts[path] !== textOf(path))) return check();
      setLabel(reply?.isMade ?? false);
      return reply;
    }

    /**
     * The very text from before the click, for as long as the learner leaves the result alone.
     * @type {Map<string, [string, string]>}
     */
    const undoTexts = new Map();
    async function toggle() {
      const reply = await check();
      note.remove();
      if (!reply) {
        return say(
          row,
          "Your code does not have the lines that this changes. " +
            "Finish the step first, or change them by hand.",
        );
      }
      for (const [path, changed] of Object.entries(reply.texts)) {
        const now = textOf(path);
        const last = undoTexts.get(path);
        const text = last?.[1] === now ? last[0] : changed;
        undoTexts.set(path, [now, text]);
        project.files.get(path)?.session.doc.setValue(text);
        const newLines = text.split("\n");
        const firstChange = now.split("\n").findIndex((line, row) => line !== newLines[row]);
        actions.goTo(path, firstChange + 1);
      }
      setLabel(!reply.isMade);
      button.focus({ preventScroll: true });
      actions.run();
    }
    setLabel(false);
    checkSoon();
  }

  const experiments = all(".listing[data-experiment]").map((it) => it.dataset.experiment);
  for (const name of new Set(experiments)) addToggle(all(`.listing[data-experiment="${name}"]`));

  return {
    /**
     * Ticks off these checkpoints, and no others.
     * @param {number[]} done
     */
    markDone(done) {
      for (const box of boxes) {
        box.querySelector(".done")?.remove();
        if (done.includes(Number(box.dataset.checkpoint))) {
          box.querySelector(".aim")?.append(createElement("span", { className: "done" }, "✓ Done"));
        }
      }
    },
  };
}
