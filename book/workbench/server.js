// The client for the API of `cargo course learn --browser`, and the workbench's small helpers.
// That server adds these scripts to each chapter. The published book has none of them.

/* exported server, createElement, prose, tabStorage */

const server = (() => {
  const NOT_RUNNING =
    "The course is not running. " +
    "Type `cargo course learn --browser` again, " +
    "and open the address that it prints.";

  /**
   * Throws what went wrong, in words for the learner. Its `cause` is "gone" if nobody answered.
   * @template {keyof Replies} Name
   * @param {Name} name
   * @param {object} [body]
   * @returns {Promise<Replies[Name]>}
   */
  async function request(name, body = {}) {
    const response = await fetch(`/api/${name}`, {
      method: "POST",
      body: JSON.stringify(body),
    }).catch(() => null);
    if (!response || response.status === 401 || response.status >= 500) {
      throw new Error(NOT_RUNNING, { cause: "gone" });
    }
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }

  return { request };
})();

/**
 * A new element. Children that are strings stay text, whatever is in them.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 */
function createElement(tag, properties = {}, ...children) {
  const element = Object.assign(
    document.createElement(tag),
    tag === "button" ? { type: "button", className: "control" } : {},
    properties,
  );
  element.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (element);
}

/**
 * A paragraph of plain text, but for `code` in backticks.
 * @param {string} text
 */
function prose(text) {
  const parts = text.split("`");
  return createElement(
    "p",
    {},
    ...parts.map((part, index) => (index % 2 ? createElement("code", {}, part) : part)),
  );
}

/**
 * What this tab remembers as it goes from page to page. Where storage is blocked, that is nothing.
 */
const tabStorage = {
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
      // Storage is blocked or full.
    }
  },
};
