// Keeps text in localStorage until the server has it, so that a closed tab loses nothing.

/* exported createDrafts */

/**
 * @typedef {object} Draft
 * @property {string} path
 * @property {string} text
 * @property {string | null} base the version on disk that it is a change to
 * @property {string[]} [sent] texts that were sent with no reply, and so may be on disk
 * @property {number} at when its tab last tried to save it
 */

/** @param {() => string | undefined} folder the project's */
function createDrafts(folder) {
  /** An open tab saves its own drafts, and marks them as it tries. Older ones are orphans. */
  const ORPHAN_AGE_MS = 5000;
  const tabId = Math.random().toString(36).slice(2);
  const prefix = () => `workbench/draft/${folder()}\n`;
  let canStore = true;

  return {
    canStore: () => canStore,
    /**
     * @param {string} path
     * @param {Draft | null} draft with none, this tab's draft of the file is dropped
     */
    store(path, draft) {
      const key = `${prefix()}${tabId}\n${path}`;
      try {
        if (draft) localStorage.setItem(key, JSON.stringify(draft));
        else localStorage.removeItem(key);
      } catch {
        canStore = false;
      }
    },
    /**
     * Offers what a closed tab, or this page before a reload, did not get as far as saving.
     * @param {(draft: Draft) => boolean} adopt says whether this tab has taken the draft over
     */
    offerOrphans(adopt) {
      try {
        for (const [key, json] of Object.entries(localStorage)) {
          if (!key.startsWith(prefix()) || key.startsWith(prefix() + tabId)) continue;
          const draft = JSON.parse(json);
          const isOrphan = Date.now() - draft.at >= ORPHAN_AGE_MS;
          if (isOrphan && adopt(draft) && canStore) localStorage.removeItem(key);
        }
      } catch {
        canStore = false;
      }
    },
  };
}
