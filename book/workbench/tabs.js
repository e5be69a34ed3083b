// The editor's row of file tabs, and the bar that makes, renames, deletes and brings back files.

/* global createElement */
/* exported createTabs */

/**
 * @param {ReturnType<typeof openProject>} project
 * @param {object} actions
 * @param {(path: string) => void} actions.show
 * @param {() => void} actions.focusEditor
 * @param {() => ReturnType<typeof createActions>} actions.changes
 */
function createTabs(project, { show, focusEditor, changes }) {
  const tabs = createElement("div", { className: "tabs", role: "group", ariaLabel: "Files" });
  const bar = createElement("form", { className: "bar file-bar", hidden: true });
  let current = "";

  /** @param {string} path */
  const shortName = (path) => path.replace(/^(src|assets)\//, "");
  function closeBar() {
    bar.hidden = true;
    focusEditor();
  }
  /**
   * A button of the bar's, which closes it.
   * @param {string} label
   * @param {() => unknown} action
   */
  function barButton(label, action) {
    const onclick = () => {
      closeBar();
      action();
    };
    return createElement("button", { onclick }, label);
  }

  /**
   * @param {HTMLElement[]} controls
   * @param {() => unknown} onSubmit
   */
  function openBar(controls, onSubmit) {
    bar.replaceChildren(...controls, createElement("button", { onclick: closeBar }, "Close"));
    bar.onsubmit = (event) => {
      event.preventDefault();
      closeBar();
      onSubmit();
    };
    bar.hidden = false;
    /** @type {HTMLElement} */ (bar.firstElementChild).focus();
  }
  bar.addEventListener("keydown", (event) => {
    if (event.key === "Escape") closeBar();
  });

  /**
   * @param {string} ariaLabel
   * @param {string} path a name must be one that suits a file like this
   */
  function nameInput(ariaLabel, path) {
    const rust = { pattern: "[a-z][a-z0-9_]*(\\.rs)?", title: "Small letters, digits and _" };
    const input = createElement("input", {
      ariaLabel,
      required: true,
      ...(path.endsWith(".rs") ? rust : {}),
    });
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    const extension = path.slice(path.lastIndexOf("."));
    const newPath = () => folder + input.value + (input.value.includes(".") ? "" : extension);
    return { input, newPath };
  }

  function offerNewFile() {
    const { input, newPath } = nameInput("The new file's name", "src/main.rs");
    input.placeholder = "drag.rs";
    openBar([input, createElement("button", { type: "submit" }, "Make it")], () => {
      project.create(newPath());
      show(newPath());
    });
  }

  function offerChanges() {
    const path = current;
    const { input, newPath } = nameInput("The file's new name", path);
    input.value = path.slice(path.lastIndexOf("/") + 1);
    const forThisFile =
      path === "src/main.rs"
        ? []
        : [
            input,
            createElement("button", { type: "submit" }, "Rename"),
            barButton("Delete", () => changes().deleteFile(path)),
          ];
    const forDeleted = project
      .state()
      .deleted.map((path) =>
        barButton(`Bring back ${shortName(path)}`, () => changes().restoreFile(path)),
      );
    openBar([...forThisFile, ...forDeleted], () => changes().renameFile(path, newPath()));
    if (forThisFile.length === 0) bar.prepend("main.rs cannot be renamed or deleted.");
  }

  /**
   * @param {string} label
   * @param {Partial<HTMLButtonElement>} properties
   */
  const tab = (label, properties) =>
    createElement("button", { className: "", ...properties }, label);

  return {
    elements: [tabs, bar],
    list() {
      const paths = [...project.files.keys()].sort();
      /** @param {string} path */
      function fileTab(path) {
        const onclick = () => {
          show(path);
          focusEditor();
        };
        return tab(shortName(path), { title: path, onclick });
      }
      const assetMenu = createElement(
        "select",
        { ariaLabel: "Assets", onchange: () => show(assetMenu.value) },
        new Option("assets…", ""),
        ...paths
          .filter((path) => !path.startsWith("src/"))
          .map((path) => new Option(shortName(path), path)),
      );
      tabs.replaceChildren(
        ...paths.filter((path) => path.startsWith("src/")).map(fileTab),
        tab("+", { ariaLabel: "New file", onclick: offerNewFile }),
        tab("…", { ariaLabel: "Rename, delete or bring back a file", onclick: offerChanges }),
        ...(assetMenu.length > 1 ? [assetMenu] : []),
      );
    },
    /** @param {string} path */
    select(path) {
      // The bar may be about the file that was shown before.
      if (path !== current) bar.hidden = true;
      current = path;
      for (const tab of tabs.querySelectorAll("button[title]")) {
        tab.ariaPressed = `${tab.getAttribute("title") === path}`;
      }
    },
    focus: () => tabs.querySelector("button")?.focus(),
  };
}
