// Asking `cargo course learn --browser`, and the small helpers that all of the workbench uses.
// That server adds these scripts to each chapter. The book that is published has none of them.

/* exported server, make, stored */

const server = (() => {
  const GONE = "The course is not running. Type `cargo course learn --browser` again, and open the address that it prints.";

  /**
   * Throws what went wrong, in words for the learner. Its `cause` is "gone" if nobody answered.
   * @template {keyof Replies} Name
   * @param {Name} name
   * @param {object} [asked]
   * @returns {Promise<Replies[Name]>}
   */
  async function ask(name, asked = {}) {
    const response = await fetch(`/api/${name}`, { method: "POST", body: JSON.stringify(asked) }).catch(() => null);
    if (!response || response.status === 401 || response.status >= 500) throw new Error(GONE, { cause: "gone" });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }

  return { ask };
})();

/**
 * A new element. Children that are strings stay text, whatever is in them.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 */
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), tag === "button" ? { type: "button", className: "control" } : {}, properties);
  element.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (element);
}

/** What this tab remembers as it goes from page to page. Where storage is blocked, that is nothing. */
const stored = {
  get(/** @type {string} */ name) {
    try {
      return sessionStorage.getItem(`workbench/${name}`);
    } catch {
      return null;
    }
  },
  set(/** @type {string} */ name, /** @type {string} */ text) {
    try {
      sessionStorage.setItem(`workbench/${name}`, text);
    } catch {
      // As above.
    }
  },
};
