// Tells a player what has gone wrong, in their words, with the details folded away for the author.

/* global byId */
/* exported problems */

const problems = (() => {
  /**
   * @param {string} tag
   * @param {string} textContent
   */
  const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

  /** @param {string} details */
  function folded(details) {
    const fold = document.createElement("details");
    fold.append(element("summary", "Details for the game's author"), details);
    return fold;
  }

  return {
    PANIC: "Sorry, the game has stopped because of a bug in it. What it had saved is safe.",
    BAD_SEED: "The game number in this link is not right. Restart to play a new game.",
    CANNOT_SAVE: "This browser is not letting the game save. You can play, but nothing is kept.",
    SAVE_WAS_DAMAGED: "What this game had saved could not be read, so it is starting afresh.",

    /**
     * Covers the game, which has ended.
     * @param {string} message
     * @param {string} [details]
     */
    showFatal(message, details) {
      Object.assign(byId("notice"), { className: "", textContent: message });
      if (details !== undefined) {
        byId("notice").append(folded(details));
        byId("again").textContent = "Restart";
      }
      for (const id of ["glcanvas", "paused", "cue", "keys", "how"]) byId(id).hidden = true;
      byId("again").hidden = false;
    },

    /**
     * Stands beside the game, which goes on, until the player closes it.
     * @param {string} message
     * @param {string} details
     */
    showWarning(message, details) {
      const strip = byId("trouble");
      const close = element("button", "Play on");
      close.addEventListener("click", () => {
        strip.hidden = true;
        byId("glcanvas").focus({ preventScroll: true });
      });
      strip.replaceChildren(element("span", message), folded(details), close);
      strip.hidden = false;
    },
  };
})();
