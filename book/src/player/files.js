// Downloads the player's files, and stores the file that a reader opens for a step in IndexedDB.

/* exported files */

/** @typedef {{name: string, bytes: Uint8Array}} ChosenFile */

/**
 * A game's `.json` file, which `shared/tools/web/src/about.rs` writes.
 * @typedef {object} About
 * @property {string | null} title
 * @property {string} summary
 * @property {string | null} instructions
 * @property {string | null} id
 * @property {Record<string, string>} [files] each file's name on the server, by its plain name
 */

const files = (() => {
  const FOLDER = document.body.dataset.game ? "" : "../play/";
  const NO_CONNECTION = "The game could not be downloaded. Check your connection, and try again.";

  const address = (/** @type {string} */ file) => `${FOLDER}${file}`;

  /**
   * Fetches a file of `play/`. Whatever goes wrong is thrown in words for the reader.
   * @template T
   * @param {string} file
   * @param {(response: Response) => Promise<T>} read
   * @param {string} [ifMissing]
   */
  async function download(file, read, ifMissing) {
    // A file with no hash in its name may have changed since the browser last fetched it.
    const cache = file.endsWith(".json") ? "no-cache" : "default";
    const response = await fetch(address(file), { cache }).catch(() => null);
    if (!response) throw new Error(NO_CONNECTION);
    if (response.status === 404 && ifMissing) throw new Error(ifMissing);
    if (!response.ok) {
      throw new Error(
        `The game could not be downloaded: the server answered ${response.status} for ${file}.`,
      );
    }
    // A network that wants a login answers with a page of its own.
    if (response.headers.get("content-type")?.startsWith("text/html")) {
      throw new Error(NO_CONNECTION);
    }
    return read(response).catch((error) => {
      throw new Error(`${NO_CONNECTION}\n\n${file} arrived incomplete: ${error.message}`);
    });
  }

  /** @param {string} file */
  const runScript = (file) =>
    new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = address(file);
      script.async = false;
      script.onload = resolve;
      script.onerror = () => reject(new Error(NO_CONNECTION));
      document.head.append(script);
    });

  /**
   * Makes one request to IndexedDB. Unlike localStorage, it holds bytes, and has room for them.
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => IDBRequest} makeRequest
   * @returns {Promise<ChosenFile | undefined>}
   */
  const transact = (mode, makeRequest) =>
    new Promise((resolve, reject) => {
      const opening = indexedDB.open("grid_games", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      opening.onerror = () => reject(opening.error);
      opening.onsuccess = () => {
        try {
          const transaction = opening.result.transaction("files", mode);
          const request = makeRequest(transaction.objectStore("files"));
          transaction.oncomplete = () => resolve(request.result);
          transaction.onabort = () => reject(transaction.error);
        } catch (error) {
          reject(error);
        }
        // It closes once the transaction is over. Left open, it would keep the page out of the page
        // cache.
        opening.result.close();
      };
    });

  return {
    address,
    download,
    runScript,
    load: (/** @type {string} */ step) =>
      transact("readonly", (objectStore) => objectStore.get(step)).catch(() => undefined),
    store: (/** @type {string} */ step, /** @type {ChosenFile} */ file) =>
      transact("readwrite", (objectStore) => objectStore.put(file, step)),
    remove: (/** @type {string} */ step) =>
      transact("readwrite", (objectStore) => objectStore.delete(step)),
  };
})();
