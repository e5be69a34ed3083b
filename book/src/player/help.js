// The Help dialogue: how to play, the game's seed, its licences, and the way to the author's keys.

/* global byId, files, input */
/* exported addressWith, isSeed, setUpHelp */

/**
 * This page's address, with one part of its query changed, or removed.
 * @param {string} name
 * @param {string | null} value
 */
function addressWith(name, value) {
  const address = new URL(location.href);
  if (value === null) address.searchParams.delete(name);
  else address.searchParams.set(name, value);
  return address.href;
}

/** A seed is a Rust `u64`. */
const isSeed = (/** @type {string} */ text) => /^\d+$/.test(text) && BigInt(text) < 2n ** 64n;

/**
 * @param {{about: About, description: Description, seed: string, isForPlayer: boolean}} game
 * @param {() => void} resume
 */
function setUpHelp({ about, description, seed, isForPlayer }, resume) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("help"));

  /** The author's own words, and then what the game has been seen to read. */
  function paragraphs() {
    if (about.instructions) return about.instructions.split("\n\n");
    const { inputs, opening } = description;
    const keys = [...inputs.keys].map((key) => key.replace("Digit", ""));
    const hasTouchKeys = input.touchKeysFor(inputs).length > 0;
    return [
      ...opening.split("\n\n"),
      about.summary,
      keys.length > 0 ? `Keys: ${keys.join(", ")}.` : "Play with the mouse, or with a finger.",
      hasTouchKeys ? "On a touch screen, each key has a button." : "",
      inputs.readsRightClick ? "On a touch screen, a long press is a right click." : "",
    ];
  }

  function show() {
    const toParagraph = (/** @type {string} */ textContent) =>
      Object.assign(document.createElement("p"), { textContent });
    byId("instructions").replaceChildren(...paragraphs().map(toParagraph));
    dialog.showModal();
  }

  Object.assign(byId("show-help"), { hidden: false, onclick: show });
  byId("close-help").addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", resume);
  // For an author, F1 is the kit's list of keys.
  addEventListener("keydown", (event) => {
    if (event.key !== "F1" || !isForPlayer) return;
    event.preventDefault();
    if (dialog.open) dialog.close();
    else show();
  });

  // A host such as itch.io does not pass its own address's query on to the game's frame.
  const field = Object.assign(/** @type {HTMLInputElement} */ (byId("seed")), { value: seed });
  function useSeed() {
    const typed = field.value.trim();
    field.setCustomValidity(isSeed(typed) ? "" : "Type a whole number, such as 42.");
    if (field.reportValidity()) location.replace(addressWith("seed", typed));
  }
  byId("use-seed").addEventListener("click", useSeed);
  field.addEventListener("keydown", (event) => {
    if (event.key === "Enter") useSeed();
  });

  Object.assign(byId("licences"), { href: files.address("licences.txt") });
  Object.assign(byId("author"), { href: addressWith("author", "yes"), hidden: !isForPlayer });

  // A game with an opening message has said how to play already.
  if (isForPlayer && !about.instructions && !description.opening && about.summary) {
    Object.assign(byId("how"), { hidden: false, textContent: about.summary });
  }
}
