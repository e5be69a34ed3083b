// The learner's files: kept the same here as on disk, and never lost.
//
// Each change goes at once to localStorage as a draft, and soon afterwards to the server, which
// refuses to write over a version that this page has not seen. Only then is the draft dropped.

/* global ace, server */
/* exported openProject */

/**
 * @typedef {object} SourceFile
 * @property {AceSession} session its text, with its own undo
 * @property {string | null} version what the text on disk was called when we last knew it
 * @property {string} saved that text
 */

/**
 * @param {object} hear
 * @param {() => void} hear.list files have come or gone
 * @param {() => void} hear.changedOutside another editor or tab has changed a file
 * @param {(text: string, isTrouble: boolean) => void} hear.state of the saving
 * @param {(path: string, beside: string) => void} hear.conflict
 */
function openProject(hear) {
  const SAVE_AFTER = 500;
  const LOOK_EVERY = 1000;
  /** An open tab saves its own drafts, and marks them as it tries. Older ones are orphans. */
  const ORPHAN_AFTER = 5000;
  const tab = Math.random().toString(36).slice(2);

  /** @type {Map<string, SourceFile>} */
  const files = new Map();
  /** @type {Replies["state"] | undefined} */
  let about;
  let timer = 0;
  let isReplacing = false;
  let isSafe = true;
  let isLeaving = false;
  let queue = Promise.resolve();

  const isChanged = (/** @type {SourceFile} */ file) => file.version === null || file.session.getValue() !== file.saved;
  const prefix = () => `workbench/draft/${about?.folder}\n`;

  /** @param {string} path @param {SourceFile} file @param {number} [at] */
  function keepDraft(path, file, at = Date.now()) {
    const key = `${prefix()}${tab}\n${path}`;
    try {
      if (isChanged(file)) localStorage.setItem(key, JSON.stringify({ path, text: file.session.getValue(), base: file.version, at }));
      else localStorage.removeItem(key);
    } catch {
      isSafe = false;
    }
  }

  /** @param {string} path @param {string} text @param {string | null} version */
  function add(path, text, version) {
    const session = ace.createEditSession(text, path.endsWith(".rs") ? "ace/mode/rust" : "ace/mode/text");
    session.setOptions({ newLineMode: "unix", tabSize: 4, useSoftTabs: true, useWorker: false, wrap: true });
    const file = { session, version, saved: text };
    session.on("change", () => {
      if (isReplacing) return;
      keepDraft(path, file);
      hear.state("Saving…", false);
      clearTimeout(timer);
      timer = setTimeout(() => sync().catch(() => {}), SAVE_AFTER);
    });
    files.set(path, file);
    return file;
  }

  /** Takes the text on disk, as an edit that can be undone. @param {SourceFile} file @param {string} text @param {string} version */
  function replace(file, text, version) {
    const cursor = file.session.selection.getCursor();
    isReplacing = true;
    if (file.session.getValue() !== text) file.session.doc.setValue(text);
    isReplacing = false;
    file.session.selection.moveTo(cursor.row, cursor.column);
    Object.assign(file, { saved: text, version });
  }

  /** What a closed tab, or this page before a reload, did not get as far as saving. */
  async function saveOrphans() {
    /** @type {[string, string][]} */
    let drafts = [];
    try {
      drafts = Object.entries(localStorage).filter(([key]) => key.startsWith(prefix()) && !key.startsWith(prefix() + tab));
    } catch {
      isSafe = false;
    }
    for (const [key, json] of drafts) {
      const draft = JSON.parse(json);
      if (Date.now() - draft.at < ORPHAN_AFTER) continue;
      const { beside } = await server.ask("save", { ...draft, folder: about?.folder });
      localStorage.removeItem(key);
      if (beside) hear.conflict(draft.path, beside);
    }
  }

  async function saveChanges() {
    /** @type {unknown} */
    let trouble;
    for (const [path, file] of [...files].filter(([, file]) => isChanged(file))) {
      const text = file.session.getValue();
      keepDraft(path, file);
      try {
        const { version, beside } = await server.ask("save", { path, text, base: file.version, folder: about?.folder });
        // If the learner has typed on meanwhile, that is still a change, and is saved next time.
        Object.assign(file, { saved: text, version: version ?? file.version ?? "" });
        keepDraft(path, file);
        if (beside) hear.conflict(path, beside);
      } catch (error) {
        // One file that is refused must not hold up the others.
        trouble = error;
      }
    }
    if (trouble) throw trouble;
  }

  async function look() {
    const known = Object.fromEntries([...files].map(([path, file]) => [path, file.version]));
    const [isFirst, before] = [!about, [...files.keys()].join()];
    const now = await server.ask("state", { known });
    // The project has moved on, or the server now has another one. Any drafts wait for the new page.
    if (about && (about.folder !== now.folder || about.step !== now.step)) return void (isLeaving || location.reload());
    about = now;
    let isDifferent = false;
    for (const [path, { text, version }] of Object.entries(now.files)) {
      const file = files.get(path);
      if (text === null || (file && isChanged(file))) continue;
      if (file) replace(file, text, version);
      else add(path, text, version);
      isDifferent = true;
    }
    for (const [path, file] of files) if (!(path in now.files) && !isChanged(file)) files.delete(path);
    if (before !== [...files.keys()].join()) hear.list();
    if (isDifferent && !isFirst) hear.changedOutside();
  }

  /** Saves what has changed here, and takes what has changed on disk. */
  function sync() {
    const done = queue.then(async () => {
      try {
        if (!about) await look();
        await saveOrphans();
        await saveChanges().finally(look);
        hear.state([...files.values()].some(isChanged) ? "Saving…" : "Saved", false);
      } catch (error) {
        const kept = isSafe ? "Your changes are kept in this browser meanwhile." : "Keep this tab open: this browser will not store your changes.";
        hear.state(`${error instanceof Error ? error.message : error} ${kept}`, true);
        throw error;
      }
    });
    queue = done.catch(() => {});
    return done;
  }

  const looking = setInterval(() => sync().catch(() => {}), LOOK_EVERY);
  // The next page is to save them at once.
  addEventListener("pagehide", () => files.forEach((file, path) => keepDraft(path, file, 0)));
  addEventListener("beforeunload", (event) => !isSafe && [...files.values()].some(isChanged) && event.preventDefault());

  return {
    files,
    sync,
    /** For a page that is about to be left. */
    stop: () => ((isLeaving = true), clearInterval(looking)),
    about: () => /** @type {Replies["state"]} */ (about),
    /** A file that is new, unless there is one of that name. @param {string} path */
    create(path) {
      if (!files.has(path)) keepDraft(path, add(path, "", null));
      hear.list();
    },
  };
}
