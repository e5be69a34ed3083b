// What the player downloads, and the file that a reader has opened for a step's own flag.

/* exported files */

/** @typedef {{name: string, bytes: Uint8Array}} ChosenFile */

const files = (() => {
  const FOLDER = document.body.dataset.game ? "" : "../play/";
  const NO_CONNECTION = "The game could not be downloaded. Check your connection, and try again.";

  /**
   * Fetches a file of `play/`. Whatever goes wrong is thrown in words for the reader.
   * @template T
   * @param {string} file
   * @param {(response: Response) => Promise<T>} read
   * @param {string} [ifMissing]
   */
  async function download(file, read, ifMissing) {
    const response = await fetch(`${FOLDER}${file}`).catch(() => Promise.reject(new Error(NO_CONNECTION)));
    if (response.status === 404 && ifMissing) throw new Error(ifMissing);
    if (!response.ok) throw new Error(`The game could not be downloaded: the server answered ${response.status} for ${file}.`);
    // A network that wants a login answers with a page of its own.
    if (response.headers.get("content-type")?.startsWith("text/html")) throw new Error(NO_CONNECTION);
    return read(response).catch((error) => Promise.reject(new Error(`${NO_CONNECTION}\n\n${file} came, but not whole: ${error.message}`)));
  }

  /** @param {string} file */
  const runScript = (file) =>
    new Promise((onload, fail) => {
      const onerror = () => fail(new Error(NO_CONNECTION));
      document.head.append(Object.assign(document.createElement("script"), { src: `${FOLDER}${file}`, async: false, onload, onerror }));
    });

  /**
   * One request to IndexedDB. Unlike localStorage, it holds bytes, and has room for them.
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => IDBRequest} ask
   * @returns {Promise<ChosenFile | undefined>}
   */
  const inStore = (mode, ask) =>
    new Promise((done, fail) => {
      const opening = indexedDB.open("grid_games", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      opening.onerror = () => fail(opening.error);
      opening.onsuccess = () => {
        try {
          const transaction = opening.result.transaction("files", mode);
          const request = ask(transaction.objectStore("files"));
          transaction.oncomplete = () => done(request.result);
          transaction.onabort = () => fail(transaction.error);
        } catch (error) {
          fail(error);
        }
        // It closes once the transaction is over. Left open, it would keep the page out of the page cache.
        opening.result.close();
      };
    });

  return {
    download,
    runScript,
    kept: (/** @type {string} */ step) => inStore("readonly", (store) => store.get(step)).catch(() => undefined),
    keep: (/** @type {string} */ step, /** @type {ChosenFile} */ file) => inStore("readwrite", (store) => store.put(file, step)),
    forget: (/** @type {string} */ step) => inStore("readwrite", (store) => store.delete(step)),
  };
})();
