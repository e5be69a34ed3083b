// Enhances a chapter: copy buttons, folding notes, a skip link, arrow keys and printing.
// Every page reads well without any of it.

(() => {
  const main = document.querySelector("main");
  if (!main) return;

  /**
   * Copies what the reader would otherwise type: the new lines, or all of a changed item.
   * @param {HTMLElement} listing
   */
  function addCopyButton(listing) {
    const isDiff = listing.querySelector("ins, del") !== null;
    const lines = [...listing.querySelectorAll(isDiff ? "ins" : ".line")];
    const { whole } = listing.dataset;
    if (whole === undefined && lines.length === 0) return;
    const name = whole === undefined ? "Copy" : "Copy all";
    const button = course.button(listing, name, async () => {
      try {
        await navigator.clipboard.writeText(
          whole ?? lines.map((line) => line.textContent).join(""),
        );
        button.textContent = "Copied";
      } catch {
        // Browsers allow it only on a secure page. Selecting the lines still works.
        button.textContent = "Not allowed";
      }
      setTimeout(() => {
        button.textContent = name;
      }, 1500);
    });
    if (whole !== undefined) {
      button.setAttribute("title", "Copy all of this item, as it is after the change");
    }
  }

  /** @param {HTMLDetailsElement[]} notes */
  function addNoteSwitch(notes) {
    const KEY = "grid-games-fold-notes";
    const label = course.add(notes[0], "label", { class: "note-switch" });
    const box = /** @type {HTMLInputElement} */ (course.add(label, "input", { type: "checkbox" }));
    label.append(" I know Rust: start these notes folded");
    const fold = () =>
      notes.forEach((note) => {
        note.open = !box.checked;
      });
    box.addEventListener("change", () => {
      fold();
      notes[0].querySelector("summary")?.focus();
      storage.storeText(KEY, `${box.checked}`);
    });
    box.checked = storage.loadText(KEY) === "true";
    fold();
  }

  /**
   * Code wraps, with each line's rest under its start. Other files may hold boards, whose rows must
   * not.
   * @param {Element} listing
   */
  function prepareToWrap(listing) {
    if (!/\.(rs|toml|html|sh)$/.test(listing.querySelector(".file")?.textContent ?? "")) {
      return listing.classList.add("rows");
    }
    let isInFours = true;
    for (const line of listing.querySelectorAll("pre > *")) {
      const indent = Math.max(line.textContent?.search(/\S/) ?? 0, 0);
      if (indent > 0) line.setAttribute("style", `--indent: ${indent}ch`);
      isInFours &&= indent % 4 === 0;
    }
    listing.classList.toggle("in-fours", isInFours);
  }

  /**
   * Of a scene's lines, only comments may wrap.
   * @param {Element} scene
   */
  function wrapComments(scene) {
    // Search's marks are in it already, and would be lost.
    if (scene.children.length > 0) return;
    const pieces = (scene.textContent ?? "").split(/^(\/\/.*)/m);
    scene.textContent = "";
    pieces.forEach((text, index) =>
      course.add(scene, "span", index % 2 === 1 ? { class: "remark" } : {}, text),
    );
  }

  main.querySelectorAll(".listing").forEach(prepareToWrap);
  main.querySelectorAll(".scene-text").forEach(wrapComments);
  main.querySelectorAll("figure").forEach((figure) => {
    if (figure.matches(".listing")) addCopyButton(figure);
  });
  const notes = [...main.querySelectorAll("details")].filter((fold) => fold.matches(".note"));
  if (notes.length > 0) addNoteSwitch(notes);

  // What can scroll sideways must be within the keyboard's reach.
  main
    .querySelectorAll("pre > code, .table-wrapper")
    .forEach((wide) => wide.setAttribute("tabindex", "0"));

  // Without this, Tab goes through every link of the contents first.
  const skip = course.add(document.body, "a", { class: "skip", href: "#" }, "Skip to the page");
  document.body.prepend(skip);
  skip.addEventListener("click", (event) => {
    event.preventDefault();
    main.tabIndex = -1;
    main.focus();
  });
  main.addEventListener("blur", () => main.removeAttribute("tabindex"));

  // mdBook turns the page on Left and Right, wherever the focus is. A reader who has a game or a
  // figure in view, or a listing in hand, means the keys for that.
  const USES_ARROWS = "figure, pre, .question, .puzzle, .table-wrapper";
  /** @param {Element} it */
  const isInView = (it) => {
    const { top, bottom } = it.getBoundingClientRect();
    return bottom > 0 && top < innerHeight && !it.closest("details:not([open])");
  };
  /** @param {EventTarget | null} target */
  function usesArrows(target) {
    const part = target instanceof Element ? target.closest(USES_ARROWS) : null;
    return part !== null && isInView(part);
  }
  /** @type {EventTarget | null} A press on what cannot take the focus leaves it with the body. */
  let pressed = null;
  addEventListener(
    "pointerdown",
    ({ target }) => {
      pressed = target;
    },
    true,
  );
  document.documentElement.addEventListener("keydown", (event) => {
    if (!["ArrowLeft", "ArrowRight"].includes(event.key)) return;
    const isBusy = [...main.querySelectorAll(".playing, .workable")].some(isInView);
    if (isBusy || usesArrows(pressed) || usesArrows(event.target)) event.stopPropagation();
  });

  // A chapter is printed with only those answers that the reader has unfolded. The whole book has
  // all.
  const ANSWERS = ".solution, .fold:has(> .outcome)";
  if (/\/print(\.html)?$/.test(location.pathname)) {
    main.querySelectorAll(ANSWERS).forEach((fold) => fold.setAttribute("open", ""));
  }

  // The style sheet opens the other folds for print, but only in browsers that know
  // `::details-content`.
  addEventListener("beforeprint", () => {
    const closed = main.querySelectorAll(`.fold:not([open], ${ANSWERS})`);
    closed.forEach((fold) => fold.setAttribute("open", ""));
    addEventListener("afterprint", () => closed.forEach((fold) => fold.removeAttribute("open")), {
      once: true,
    });
  });
})();
