// The editor, which is the Ace that comes with mdBook, with a tab for each file and a bar to find text.

/* global ace, make, stored */
/* exported makeEditor */

/**
 * @param {ReturnType<typeof openProject>} project
 * @param {() => void} leave puts the focus somewhere outside
 */
function makeEditor(project, leave) {
  const tabs = make("div", { className: "tabs", role: "group", ariaLabel: "Files" });
  const host = make("div", { className: "code" });
  const wanted = make("input", { type: "search", ariaLabel: "Text to find", placeholder: "Find" });
  const found = make("span", { role: "status" });
  const finder = make("form", { className: "bar", hidden: true });
  const name = make("input", { ariaLabel: "The new file's name", placeholder: "drag.rs", pattern: "[a-z][a-z0-9_]*(\\.rs)?", title: "Small letters, digits and _", required: true });
  const namer = make("form", { className: "bar", hidden: true }, name, make("button", { type: "submit" }, "Make it"));
  const element = make("div", { className: "files" }, tabs, finder, namer, host);

  const editor = ace.edit(host);
  editor.setOptions({ showPrintMargin: false, showFoldWidgets: false, scrollPastEnd: 0.3 });
  const typing = editor.textInput.getElement();
  let current = stored.get("file") ?? "src/main.rs";

  /** @param {string} path @param {number} [line] from 1 */
  function show(path, line) {
    const file = project.files.get(path);
    if (!file) return;
    stored.set("file", (current = path));
    editor.setSession(file.session);
    typing.ariaLabel = `${path}. Escape leaves the editor, and Control Enter runs.`;
    for (const tab of tabs.querySelectorAll("button[title]")) tab.ariaPressed = `${tab.getAttribute("title") === path}`;
    if (line === undefined) return;
    editor.resize(true);
    editor.gotoLine(line, 0, false);
    editor.scrollToLine(line - 1, true, false);
    editor.focus();
  }

  function listFiles() {
    const paths = [...project.files.keys()].sort();
    const tab = (/** @type {string} */ path) =>
      make("button", { className: "", title: path, onclick: () => (show(path), editor.focus()) }, path.replace(/^src\//, ""));
    const others = make("select", { ariaLabel: "Assets", onchange: () => show(others.value) }, new Option("assets…", ""));
    others.append(...paths.filter((path) => !path.startsWith("src/")).map((path) => new Option(path.replace("assets/", ""), path)));
    const adder = make("button", { className: "", ariaLabel: "New file", onclick: () => open(namer) }, "+");
    tabs.replaceChildren(...paths.filter((path) => path.startsWith("src/")).map(tab), adder, ...(others.length > 1 ? [others] : []));
    show(project.files.has(current) ? current : "src/main.rs");
  }

  /** @param {HTMLFormElement} bar */
  function open(bar) {
    bar.hidden = false;
    bar.querySelector("input")?.select();
  }
  /** @param {HTMLFormElement} bar */
  function close(bar) {
    bar.hidden = true;
    editor.focus();
  }
  /** @param {{backwards?: boolean, skipCurrent: boolean}} how */
  function find(how) {
    const isFound = editor.find(wanted.value, { backwards: false, wrap: true, ...how });
    found.textContent = isFound || !wanted.value ? "" : "Not in this file";
  }

  const previous = make("button", { onclick: () => find({ backwards: true, skipCurrent: true }) }, "Previous");
  finder.append(wanted, make("button", { type: "submit" }, "Next"), previous, found);
  wanted.addEventListener("input", () => find({ skipCurrent: false }));
  finder.addEventListener("submit", (event) => (event.preventDefault(), find({ skipCurrent: true })));
  namer.addEventListener("submit", (event) => {
    event.preventDefault();
    const path = `src/${name.value.replace(/(\.rs)?$/, ".rs")}`;
    project.create(path);
    show(path);
    close(namer);
  });
  for (const bar of [finder, namer]) {
    bar.append(make("button", { onclick: () => close(bar) }, "Close"));
    bar.addEventListener("keydown", (event) => event.key === "Escape" && close(bar));
  }

  // These would load parts of Ace that mdBook leaves out.
  for (const command of ["replace", "showSettingsMenu", "goToNextError", "goToPreviousError", "gotoline", "openCommandPallete"]) editor.commands.removeCommand(command);
  editor.commands.addCommand({ name: "find", bindKey: { win: "Ctrl-F", mac: "Command-F" }, exec: () => open(finder) });
  // Tab indents, so there must be another way out.
  editor.commands.addCommand({ name: "leave", bindKey: "Esc", exec: leave });
  new ResizeObserver(() => {
    editor.resize(true);
    if (editor.isFocused()) editor.renderer.scrollCursorIntoView();
  }).observe(host);
  addEventListener("pagehide", () => stored.set("line", `${editor.getCursorPosition().row + 1}`));

  /** @type {[AceSession, number][]} */
  let markers = [];
  return {
    element,
    listFiles,
    show,
    find: () => open(finder),
    undo: () => (editor.undo(), editor.focus()),
    focus: () => editor.focus(),
    /** Goes back to where the last page was, and leaves the focus alone. */
    restore: () => editor.gotoLine(Number(stored.get("line") ?? 1), 0, false),
    /** Marks these lines, and no others. @param {{file: string | null, line: number | null, text: string, isError: boolean}[]} faults */
    mark(faults) {
      for (const [session, marker] of markers) session.removeMarker(marker);
      markers = [];
      const { Range } = ace.require("ace/range");
      for (const [path, { session }] of project.files) {
        const here = faults.filter((fault) => fault.file === path).map((fault) => ({ ...fault, row: (fault.line ?? 1) - 1 }));
        session.setAnnotations(here.map(({ row, text, isError }) => ({ row, text, type: isError ? "error" : "warning" })));
        for (const { row } of here.filter((fault) => fault.isError)) {
          markers.push([session, session.addMarker(new Range(row, 0, row, Infinity), "faulty", "fullLine")]);
        }
      }
    },
  };
}
