// The text editor for a scene. It numbers the lines, and keeps edits across a Reset or a reload.

/* exported addSceneEditor */

/**
 * @param {Element} parent
 * @param {string} key where the reader's version is kept in localStorage
 * @param {string} original the text that Reset goes back to
 * @param {() => void} onChange
 */
function addSceneEditor(parent, key, original, onChange) {
  const { add } = course;
  const MAX_ROWS = 20;

  const label = add(parent, "label", {});
  add(label, "span", { class: "heading" }, "The scene: change it, and run it again");
  const box = add(label, "span", { class: "editor" });
  const numbers = add(box, "span", { class: "line-numbers", "aria-hidden": "true" });
  const plain = {
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    autocorrect: "off",
    autocomplete: "off",
  };
  const area = /** @type {HTMLTextAreaElement} */ (add(box, "textarea", plain));

  /** What the last Reset, or the like, took away. */
  let replaced = "";
  area.value = original;
  try {
    const stored = JSON.parse(storage.loadText(key) ?? "{}");
    if (typeof stored.text === "string") area.value = stored.text;
    if (typeof stored.replaced === "string") replaced = stored.replaced;
  } catch {
    // Text that is not ours is no version of this scene.
  }

  /** @param {number} [errorLine] a line to mark, from 1 */
  function numberLines(errorLine = 0) {
    const lines = area.value.split("\n").map((_, index) => `${index + 1}\n`);
    numbers.textContent = lines.slice(0, Math.max(errorLine - 1, 0)).join("");
    if (errorLine > 0) add(numbers, "span", { class: "faulty" }, lines[errorLine - 1]);
    // The empty lines let it scroll as far as a box that has a scroll bar.
    numbers.append(`${lines.slice(errorLine).join("")}\n\n`);
    box.style.setProperty("--digits", `${`${lines.length}`.length}`);
    area.rows = Math.min(lines.length + 1, MAX_ROWS);
    numbers.scrollTop = area.scrollTop;
  }

  // A text box turns every line end into \n, so the original is compared in that form.
  const isEdited = () => area.value !== original.replace(/\r\n?/g, "\n");

  function onEdit() {
    numberLines();
    const text = isEdited() ? area.value : undefined;
    storage.storeText(
      key,
      text === undefined && !replaced ? null : JSON.stringify({ text, replaced }),
    );
    onChange();
  }

  /** @param {string} text */
  function replace(text) {
    if (isEdited() && text !== area.value) replaced = area.value;
    area.value = text;
    onEdit();
  }

  area.addEventListener("input", onEdit);
  area.addEventListener("scroll", () => {
    numbers.scrollTop = area.scrollTop;
  });
  numberLines();

  return {
    area,
    isEdited,
    replace,
    clearError: () => numberLines(),
    canUndo: () => replaced !== "",
    undo() {
      const text = replaced;
      replaced = "";
      replace(text);
    },
    /** @param {number} line from 1 */
    showError(line) {
      const lines = area.value.split("\n").slice(0, line);
      const end = lines.join("\n").length;
      area.focus({ preventScroll: true });
      area.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
      area.scrollTo(
        0,
        (line - 0.5) * parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 2,
      );
      numberLines(line);
      numbers.querySelector(".faulty")?.scrollIntoView({ block: "nearest" });
    },
  };
}
