// Syncs the learner's files between the editor and the server, so that no edit is lost.
//
// Each change is at once a draft, and soon afterwards goes to the server, which refuses to write
// over a version that this page has not seen. That is a clash, and the learner settles it.

/* global ace, createDrafts, server */
/* exported openProject */

/**
 * @typedef {object} SourceFile
 * @property {AceSession} session its text, with its own undo
 * @property {string | null} version the version on disk that the text comes from
 * @property {string | null} saved that version's text, if it is known
 * @property {string[]} sent texts that were sent with no reply, and so may be on disk
 * @property {DiskText} [clash] another version on disk. Nothing is saved while there is one
 */

/**
 * @param {object} callbacks
 * @param {() => void} callbacks.onFileList files have come or gone
 * @param {() => void} callbacks.onEdit
 * @param {() => void} callbacks.onExternalChange another editor or tab has changed a file
 * @param {(text: string, isError: boolean) => void} callbacks.onSaveStatus saving has begun, ended
 *   or failed
 * @param {() => void} callbacks.onSynced the state, or a file's clash, may have changed
 */
function openProject(callbacks) {
  const SAVE_DEBOUNCE_MS = 500;
  const POLL_INTERVAL_MS = 1000;
  const MAX_SENT_TEXTS = 4;

  /** @type {Map<string, SourceFile>} */
  const files = new Map();
  /** @type {Replies["state"] | undefined} */
  let state;
  const drafts = createDrafts(() => state?.folder);
  /**
   * The file that has been typed in since the focus last moved. Its text is never swapped.
   * @type {SourceFile | undefined}
   */
  let underCursor;
  let timer = 0;
  let isReplacing = false;
  let isHeld = false;
  let isLeaving = false;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  /** @param {SourceFile} file */
  const isChanged = (file) => Boolean(file.clash) || file.session.getValue() !== file.saved;
  const hasClash = () => [...files.values()].some((file) => file.clash);

  /**
   * @param {string} path
   * @param {SourceFile} file
   */
  function storeDraft(path, file, at = Date.now()) {
    const draft = { path, text: file.session.getValue(), base: file.version, sent: file.sent, at };
    drafts.store(path, isChanged(file) || file.sent.length > 0 ? draft : null);
  }

  /**
   * @param {string} path
   * @param {DiskText} [disk] a new file has none
   */
  function add(path, disk) {
    const session = ace.createEditSession(
      disk?.text ?? "",
      path.endsWith(".rs") ? "ace/mode/rust" : "ace/mode/text",
    );
    session.setOptions({
      newLineMode: "unix",
      tabSize: 4,
      useSoftTabs: true,
      useWorker: false,
      wrap: true,
    });
    /** @type {SourceFile} */
    const file = { session, version: disk?.version ?? null, saved: disk?.text ?? null, sent: [] };
    session.on("change", () => {
      if (isReplacing) return;
      underCursor = file;
      storeDraft(path, file);
      callbacks.onEdit();
      if (!hasClash()) callbacks.onSaveStatus("Saving…", false);
      clearTimeout(timer);
      timer = setTimeout(syncQuietly, SAVE_DEBOUNCE_MS);
    });
    files.set(path, file);
    return file;
  }

  /**
   * Replaces a file's text, as an edit that can be undone.
   * @param {SourceFile} file
   * @param {string} text
   */
  function setText(file, text) {
    const cursor = file.session.selection.getCursor();
    isReplacing = true;
    if (file.session.getValue() !== text) file.session.doc.setValue(text);
    isReplacing = false;
    file.session.selection.moveTo(cursor.row, cursor.column);
  }

  /**
   * Makes the file's text count as a change to this version.
   * @param {SourceFile} file
   * @param {DiskText} disk
   */
  function rebase(file, disk) {
    Object.assign(file, { saved: disk.text, version: disk.version, sent: [], clash: undefined });
  }

  /** @param {Draft} draft */
  function adopt({ path, text, base, sent = [] }) {
    const known = files.get(path);
    if (known && (isChanged(known) || known === underCursor)) return false;
    const file = known ?? add(path);
    setText(file, text);
    Object.assign(file, { version: base, saved: null, sent });
    storeDraft(path, file);
    if (!known) callbacks.onFileList();
    return true;
  }

  /**
   * @param {string} path
   * @param {SourceFile} file
   */
  async function save(path, file) {
    const text = file.session.getValue();
    const earlier = file.sent;
    file.sent = [...new Set([...earlier, text])].slice(-MAX_SENT_TEXTS);
    storeDraft(path, file);
    const folder = state?.folder;
    const reply = await server.request("save", { path, text, base: file.version, folder });
    // If the learner has typed on meanwhile, that is still a change, and is saved next time.
    if ("version" in reply) rebase(file, { text, version: reply.version });
    else if (earlier.includes(reply.clash.text)) {
      // That is this page's own save, whose reply never came.
      rebase(file, reply.clash);
      await save(path, file);
    } else file.clash = reply.clash;
    storeDraft(path, file);
  }

  async function saveChanges() {
    /** @type {unknown} */
    let lastError;
    for (const [path, file] of [...files]) {
      if (!isChanged(file) && file.sent.length === 0) continue;
      if (file.clash || isHeld) {
        storeDraft(path, file);
        continue;
      }
      // One file that is refused must not hold up the others.
      await save(path, file).catch((error) => {
        lastError = error;
      });
    }
    if (lastError) throw lastError;
  }

  async function poll() {
    const known = Object.fromEntries([...files].map(([path, file]) => [path, file.version]));
    const isFirst = !state;
    const before = [...files.keys()].join();
    const latest = await server.request("state", { known });
    // The project has moved on, or the server now has another one. Any drafts wait for the new
    // page.
    if (state && (state.folder !== latest.folder || state.step !== latest.step)) {
      if (!isLeaving) location.reload();
      return;
    }
    state = latest;
    let isDifferent = false;
    for (const [path, { text, version }] of Object.entries(latest.files)) {
      const file = files.get(path);
      if (text === null) {
        if (file) file.clash = undefined;
      } else if (!file) {
        add(path, { text, version });
        isDifferent = true;
      } else if (text === file.session.getValue() || file.sent.includes(text)) {
        rebase(file, { text, version });
        storeDraft(path, file);
      } else if (isChanged(file) || file === underCursor) {
        file.clash = { text, version };
        storeDraft(path, file);
      } else {
        setText(file, text);
        rebase(file, { text, version });
        isDifferent = true;
      }
    }
    for (const [path, file] of files) {
      if (path in latest.files) continue;
      if (isChanged(file)) file.clash = undefined;
      else files.delete(path);
    }
    if (before !== [...files.keys()].join()) callbacks.onFileList();
    if (isDifferent && !isFirst) callbacks.onExternalChange();
  }

  /**
   * Runs some work when no other request about the files is under way.
   * @template T
   * @param {() => Promise<T>} work
   */
  function inTurn(work) {
    const done = queue.then(work);
    queue = done.catch(() => {});
    return done;
  }

  /** Saves what has changed here, and takes what has changed on disk. */
  const sync = () =>
    inTurn(async () => {
      if (isLeaving) return;
      try {
        if (!state) await poll();
        drafts.offerOrphans(adopt);
        await saveChanges().finally(poll);
        const status = [...files.values()].some(isChanged) ? "Saving…" : "Saved";
        callbacks.onSaveStatus(hasClash() ? "Not saved" : status, false);
      } catch (error) {
        const advice = drafts.canStore()
          ? "Your changes are kept in this browser meanwhile."
          : "Keep this tab open: this browser will not store your changes.";
        callbacks.onSaveStatus(`${error instanceof Error ? error.message : error} ${advice}`, true);
        throw error;
      } finally {
        if (state) callbacks.onSynced();
      }
    });
  const syncQuietly = () => sync().catch(() => {});

  setInterval(syncQuietly, POLL_INTERVAL_MS);
  addEventListener("focusout", () => {
    underCursor = undefined;
  });
  // The next page is to save them at once.
  addEventListener("pagehide", () => files.forEach((file, path) => storeDraft(path, file, 0)));
  addEventListener("beforeunload", (event) => {
    if (!drafts.canStore() && [...files.values()].some(isChanged)) event.preventDefault();
  });

  return {
    files,
    inTurn,
    state: () => /** @type {Replies["state"]} */ (state),
    sync,
    /** Like `sync`, even during a hold. It throws unless the disk then has what the page has. */
    async saveAll() {
      isHeld = false;
      await sync();
      if (hasClash()) throw new Error("First choose which version of the file you want.");
    },
    /**
     * While this is set, changes stay as drafts, so that what is judged is what was run.
     * @param {boolean} isOn
     */
    hold(isOn) {
      isHeld = isOn;
    },
    /** For a page that is about to be left. */
    stop() {
      isLeaving = true;
    },
    /**
     * A file that is new, unless there is one of that name.
     * @param {string} path
     */
    create(path) {
      if (!files.has(path)) storeDraft(path, add(path));
      callbacks.onFileList();
    },
    /**
     * Ends a clash, once the other version is in a backup. Returns words that say where.
     * @param {string} path
     * @param {boolean} keepsMine
     */
    settle: (path, keepsMine) =>
      inTurn(async () => {
        const file = files.get(path);
        const clash = file?.clash;
        if (!file || !clash) return undefined;
        const text = keepsMine ? clash.text : file.session.getValue();
        const { notice } = await server.request("keep", { path, text, folder: state?.folder });
        if (!keepsMine) setText(file, clash.text);
        rebase(file, clash);
        storeDraft(path, file);
        return notice;
      }),
  };
}
