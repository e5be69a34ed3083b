// What the workbench adds to the chapter's own text: a way from each change to its place in the
// editor, ticks on checkpoints, and "Break it" as a button.

/* global make */
/* exported joinChapter */

/**
 * @param {ReturnType<typeof openProject>} project
 * @param {object} bench
 * @param {(path: string, line: number) => void} bench.goTo
 * @param {(checkpoint: number) => void} bench.catchUp
 * @param {() => void} bench.run
 */
function joinChapter(project, bench) {
  const { step } = project.about();
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(`main ${selector}`)]);

  /** A listing's runs of lines, as they are before its change and after it. @param {Element} listing */
  function runsOf(listing) {
    const runs = [{ before: /** @type {string[]} */ ([]), after: /** @type {string[]} */ ([]), lead: -1 }];
    for (const line of listing.querySelectorAll("pre > *")) {
      const [run, text] = [runs[runs.length - 1], (line.textContent ?? "").replace(/\n$/, "")];
      if (line.matches(".gap")) runs.push({ before: [], after: [], lead: -1 });
      else {
        if (run.lead < 0 && line.matches("ins, del")) run.lead = run.before.length;
        if (!line.matches("ins")) run.before.push(text);
        if (!line.matches("del")) run.after.push(text);
      }
    }
    return runs;
  }

  /**
   * Where each run's lines are in a file, reading on from the last, whatever their spacing or comments.
   * @param {string[]} lines
   * @param {string[][]} runs
   * @returns {[number, number][] | undefined} the first row and the last of each
   */
  function locate(lines, runs) {
    const code = (/** @type {string} */ line) => line.replace(/\/\/.*|\s/g, "");
    const rows = lines.flatMap((line, row) => (code(line) ? [row] : []));
    /** @type {[number, number][]} */
    const places = [];
    let from = 0;
    for (const run of runs) {
      const wanted = run.map(code).filter(Boolean);
      const at = rows.findIndex((_, at) => at >= from && wanted.every((line, index) => code(lines[rows[at + index]] ?? "") === line));
      if (at < 0 || wanted.length === 0) return undefined;
      from = at + wanted.length;
      // The comments and empty lines at the run's ends are part of it, where the file has them too.
      let [first, last] = [rows[at], rows[from - 1]];
      for (let spare = run.findIndex(code); spare > 0 && first > 0 && !code(lines[first - 1]); spare--) first--;
      for (let spare = [...run].reverse().findIndex(code); spare > 0 && last + 1 < lines.length && !code(lines[last + 1]); spare--) last++;
      places.push([first, last]);
    }
    return places;
  }

  for (const listing of all(`.listing[data-diff="${step}"][data-file^="src/"]`)) {
    const path = listing.dataset.file ?? "";
    function goThere() {
      project.create(path);
      const [lines, runs] = [project.files.get(path)?.session.doc.getAllLines() ?? [], runsOf(listing)];
      const places = locate(lines, runs.map((run) => run.before)) ?? locate(lines, runs.map((run) => run.after));
      const index = runs.findIndex((run) => run.lead >= 0);
      bench.goTo(path, places && index >= 0 ? places[index][0] + runs[index].lead + 1 : Number(listing.dataset.line ?? 1));
    }
    listing.querySelector("figcaption")?.append(make("button", { className: "control go-there", ariaLabel: `Edit here, in ${path}`, onclick: goThere }, "Edit here"));
  }

  const boxes = all(`.checkpoint[data-step="${step}"]`);
  for (const box of boxes) {
    const number = Number(box.dataset.checkpoint);
    box.querySelector(".run")?.replaceChildren(make("button", { onclick: bench.run }, "Run it"));
    const lost = box.querySelector(".lost");
    const button = make("button", { onclick: () => bench.catchUp(number) }, `Catch up to checkpoint ${number}`);
    lost?.replaceChildren(...lost.querySelectorAll("summary"), make("p", {}, button, " Your own code is backed up first."));
  }

  for (const name of new Set(all(".listing[data-experiment]").map((listing) => listing.dataset.experiment))) {
    const changes = all(`.listing[data-experiment="${name}"]`).map((listing) => ({
      listing,
      path: (listing.querySelector(".file")?.textContent ?? "").replace(`steps/${step}/`, ""),
      runs: runsOf(listing),
    }));
    if (!changes.every(({ path }) => path.startsWith("src/"))) continue;
    const note = make("span", { role: "status" });
    const button = make("button", { onclick: toggle });
    changes[changes.length - 1].listing.after(make("p", { className: "try-it" }, button, " ", note));

    /** Each file's lines once the change is made, or taken back. Nothing, if the code is not as that needs. @param {boolean} isBack */
    function outcome(isBack) {
      /** @type {Map<string, string[]>} */
      const texts = new Map();
      for (const { path, runs } of isBack ? [...changes].reverse() : changes) {
        const lines = texts.get(path) ?? project.files.get(path)?.session.doc.getAllLines() ?? [];
        const places = locate(lines, runs.map((run) => (isBack ? run.after : run.before)));
        if (!places) return undefined;
        for (let index = runs.length - 1; index >= 0; index--) {
          const [first, last] = places[index];
          if (runs[index].lead >= 0) lines.splice(first, last - first + 1, ...(isBack ? runs[index].before : runs[index].after));
        }
        texts.set(path, lines);
      }
      return texts;
    }

    /** The very text from before the click, for as long as the learner leaves the result alone. @type {Map<string, [string, string]>} */
    const undoing = new Map();
    let isApplied = Boolean(outcome(true)) && !outcome(false);
    const label = () => (button.textContent = isApplied ? "Take it back" : "Make this change, and run");
    function toggle() {
      const texts = outcome(isApplied);
      note.textContent = texts ? "" : "Your code does not have the lines that this changes. Finish the step first, or change them by hand.";
      if (!texts) return;
      for (const [path, lines] of texts) {
        const { doc } = /** @type {SourceFile} */ (project.files.get(path)).session;
        const [now, last] = [doc.getValue(), undoing.get(path)];
        const text = last?.[1] === now ? last[0] : lines.join("\n");
        undoing.set(path, [now, text]);
        doc.setValue(text);
        bench.goTo(path, now.split("\n").findIndex((line, row) => line !== text.split("\n")[row]) + 1);
      }
      isApplied = !isApplied;
      label();
      button.focus({ preventScroll: true });
      bench.run();
    }
    label();
  }

  return {
    /** Ticks off this many checkpoints. @param {number} done */
    tick(done) {
      for (const box of boxes) {
        box.querySelector(".done")?.remove();
        if (Number(box.dataset.checkpoint) <= done) box.querySelector(".aim")?.append(make("span", { className: "done" }, "✓ Done"));
      }
    },
  };
}
