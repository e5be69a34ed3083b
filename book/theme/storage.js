// What the book's pages keep in the reader's browser. Every key begins with `grid-games-`.

/* exported storage */
const storage = (() => {
  /** @param {string} key */
  function loadText(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  }

  /**
   * Keeps a reader's text for their next visit. Where storage is blocked, it lasts for this page.
   * @param {string} key
   * @param {string | null} text
   */
  function storeText(key, text) {
    try {
      if (text === null) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
    } catch {
      // Storage is blocked or full.
    }
  }

  /** Removes all that the book's pages have stored. The games' own saved data has other names. */
  function forgetAll() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith("grid-games-"));
      keys.forEach((key) => localStorage.removeItem(key));
    } catch {
      // Storage is blocked, so it holds nothing.
    }
  }

  /** A short name for a text, to use in a key. */
  const hashOf = (/** @type {string} */ text) =>
    [...text].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) >>> 0, 0);

  /** This page's address from the top of the book. A host may leave out `index.html` or `.html`. */
  const page = location.pathname
    .replace(/\/$/, "/index")
    .replace(/(\.html)?$/, ".html")
    .slice(new URL(path_to_root || ".", document.baseURI).pathname.length);

  return { loadText, storeText, forgetAll, hashOf, page };
})();
