// How the editor takes typing and pasting. It indents, and never adds a bracket or a quote of its
// own, so a listing can be typed just as it is printed.

/* exported setUpTyping */

/** @param {AceEditor} editor */
function setUpTyping(editor) {
  editor.setOptions({ behavioursEnabled: false });

  editor.commands.on("afterExec", ({ command, args: typed }) => {
    if (command.name !== "insertstring") return;
    const { session } = editor;
    const cursor = session.selection.getCursor();
    const { row } = cursor;
    const line = session.getLine(row);
    if (typed === "\n" && /[{[(]\s*$/.test(session.getLine(row - 1))) {
      session.insert(cursor, session.getTabString());
    } else if (/^[}\])]$/.test(typed) && line.trim() === typed) {
      const opening = session.findMatchingBracket(cursor);
      if (!opening) return;
      const indent = " ".repeat(session.getLine(opening.row).search(/\S/));
      const end = { row, column: line.indexOf(typed) };
      session.doc.replace({ start: { row, column: 0 }, end }, indent);
    }
  });

  // Whole lines bring their own indent and line end, so they take the place of those that are here.
  editor.on("paste", (paste) => {
    const { session } = editor;
    const { start, end } = session.selection.getRange();
    const around =
      session.getLine(start.row).slice(0, start.column) +
      session.getLine(end.row).slice(end.column);
    const isLastLine = end.row === session.getLength() - 1;
    if (!paste.text.endsWith("\n") || around.trim() !== "" || isLastLine) return;
    session.selection.setRange({ start: { row: start.row, column: 0 }, end });
    paste.text = paste.text.replace(/\r?\n$/, "");
  });
}
