// The workbench's code editor: mdBook's copy of Ace, with a tab for each file and a find bar.

/* global ace, createElement, createTabs, setUpTyping, tabStorage */
/* exported createEditor */

/**
 * @param {ReturnType<typeof openProject>} project
 * @param {() => void} leave puts the focus somewhere outside
 * @param {() => ReturnType<typeof createActions>} changes
 */
function createEditor(project, leave, changes) {
  const tabs = createTabs(project, { show, focusEditor: () => editor.focus(), changes });
  const host = createElement("div", { className: "code" });
  const findInput = createElement("input", {
    type: "search",
    ariaLabel: "Text to find",
    placeholder: "Find",
  });
  const findStatus = createElement("span", { role: "status" });
  const findBar = createElement("form", { className: "bar", hidden: true });
  const element = createElement("div", { className: "files" }, ...tabs.elements, findBar, host);

  const editor = ace.edit(host);
  editor.setOptions({ showPrintMargin: false, showFoldWidgets: false, scrollPastEnd: 0.3 });
  setUpTyping(editor);
  const textArea = editor.textInput.getElement();
  // Ace's own takes the focus a second time from a timer, even if a key has moved it meanwhile.
  editor.focus = () => textArea.focus({ preventScroll: true });
  let current = tabStorage.get("file") ?? "src/main.rs";

  /**
   * @param {string} path
   * @param {number} [line] from 1
   */
  function show(path, line) {
    const file = project.files.get(path);
    if (!file) return;
    current = path;
    tabStorage.set("file", path);
    editor.setSession(file.session);
    textArea.ariaLabel = `${path}. Escape goes to the results, and Control Enter runs.`;
    tabs.select(path);
    if (line === undefined) return;
    editor.resize(true);
    editor.gotoLine(line, 0, false);
    editor.scrollToLine(line - 1, true, false);
    editor.focus();
  }

  function listFiles() {
    tabs.list();
    const choices = [current, "src/main.rs", ...project.files.keys()];
    show(choices.find((path) => project.files.has(path)) ?? current);
  }

  function openFind() {
    findBar.hidden = false;
    findInput.focus();
    findInput.select();
  }
  function closeFind() {
    findBar.hidden = true;
    editor.focus();
  }
  /** @param {{backwards?: boolean, skipCurrent: boolean}} options */
  function find(options) {
    const isFound = editor.find(findInput.value, { backwards: false, wrap: true, ...options });
    findStatus.textContent = isFound || !findInput.value ? "" : "Not in this file";
  }

  const previous = createElement(
    "button",
    { onclick: () => find({ backwards: true, skipCurrent: true }) },
    "Previous",
  );
  findBar.append(
    findInput,
    createElement("button", { type: "submit" }, "Next"),
    previous,
    findStatus,
    createElement("button", { onclick: closeFind }, "Close"),
  );
  findInput.addEventListener("input", () => find({ skipCurrent: false }));
  findBar.addEventListener("submit", (event) => {
    event.preventDefault();
    find({ skipCurrent: true });
  });
  findBar.addEventListener("keydown", (event) => {
    if (event.key === "Escape") closeFind();
  });

  // These would load parts of Ace that mdBook leaves out.
  for (const command of [
    "replace",
    "showSettingsMenu",
    "goToNextError",
    "goToPreviousError",
    "gotoline",
    "openCommandPallete",
  ]) {
    editor.commands.removeCommand(command);
  }
  editor.commands.addCommand({
    name: "find",
    bindKey: { win: "Ctrl-F", mac: "Command-F" },
    exec: openFind,
  });
  // Tab indents, so there must be another way out.
  editor.commands.addCommand({ name: "leave", bindKey: "Esc", exec: leave });
  editor.commands.addCommand({ name: "leaveBackwards", bindKey: "Shift-Esc", exec: tabs.focus });
  new ResizeObserver(() => {
    editor.resize(true);
    if (editor.isFocused()) editor.renderer.scrollCursorIntoView();
  }).observe(host);
  addEventListener("pagehide", () =>
    tabStorage.set("line", `${editor.getCursorPosition().row + 1}`),
  );

  /** @type {[AceSession, number][]} */
  let markers = [];
  return {
    element,
    listFiles,
    show,
    find: openFind,
    undo: () => {
      editor.undo();
      editor.focus();
    },
    focus: () => editor.focus(),
    /** Goes back to where the last page was, and leaves the focus alone. */
    restore: () => editor.gotoLine(Number(tabStorage.get("line") ?? 1), 0, false),
    /**
     * Marks these lines, and no others.
     * @param {{file: string | null, line: number | null, text: string, isError: boolean}[]}
     *   diagnostics
     */
    mark(diagnostics) {
      for (const [session, marker] of markers) session.removeMarker(marker);
      markers = [];
      const { Range } = ace.require("ace/range");
      for (const [path, { session }] of project.files) {
        const here = diagnostics
          .filter((diagnostic) => diagnostic.file === path)
          .map((diagnostic) => ({ ...diagnostic, row: (diagnostic.line ?? 1) - 1 }));
        session.setAnnotations(
          here.map(({ row, text, isError }) => ({
            row,
            text,
            type: isError ? "error" : "warning",
          })),
        );
        for (const { row } of here.filter((diagnostic) => diagnostic.isError)) {
          markers.push([
            session,
            session.addMarker(new Range(row, 0, row, Infinity), "faulty", "fullLine"),
          ]);
        }
      }
    },
  };
}
