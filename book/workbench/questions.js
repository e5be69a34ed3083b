// The workbench's questions: one that must be answered first, and one about a file's two versions.

/* global createElement, prose */
/* exported ask, confirmFirst, createClashQuestion */

/**
 * Asks in a dialog, and gives the answer's index. Cancel has the focus, so a stray key is harmless.
 * @param {string} question
 * @param {string[]} answers
 * @returns {Promise<number | undefined>}
 */
function ask(question, answers) {
  const text = Object.assign(prose(question), { id: "workbench-question" });
  /** @param {string} label */
  const button = (label, value = "") =>
    createElement("button", { onclick: () => dialog.close(value) }, label);
  const dialog = createElement(
    "dialog",
    { className: "bench-question" },
    text,
    createElement(
      "div",
      { className: "answers" },
      button("Cancel"),
      ...answers.map((answer, index) => button(answer, `${index}`)),
    ),
  );
  dialog.setAttribute("aria-labelledby", text.id);
  // mdBook turns the page on Left and Right.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue ? Number(dialog.returnValue) : undefined);
    }),
  );
}

/**
 * @param {string} question
 * @param {string} yes
 */
async function confirmFirst(question, yes) {
  return (await ask(question, [yes])) === 0;
}

/**
 * The question about the first file that has changed both here and on disk. It is no dialog,
 * because it comes while the learner types, and must not take their keys.
 * @param {ReturnType<typeof openProject>} project
 * @param {(path: string, keepsMine: boolean) => void} onAnswer
 */
function createClashQuestion(project, onAnswer) {
  let path = "";
  const heading = createElement("div", { role: "alert" });
  const versions = [true, false].map((isMine) => {
    const name = isMine ? "In this page" : "On disk";
    const label = isMine ? "Keep this page's" : "Take the other";
    const text = createElement("pre", { className: "terminal", tabIndex: 0 });
    const button = createElement("button", { onclick: () => onAnswer(path, isMine) }, label);
    const caption = createElement("p", {}, `${name}: `, button);
    return { text, element: createElement("div", {}, caption, text) };
  });
  const element = createElement(
    "div",
    { className: "clash", hidden: true },
    heading,
    ...versions.map((version) => version.element),
  );

  /**
   * Each text from the line before the first difference to the line after the last, with numbers.
   * @param {string[]} texts
   */
  function excerpts(texts) {
    const [a, b] = texts.map((text) => text.split("\n"));
    const shorter = Math.min(a.length, b.length);
    let head = 0;
    while (head < shorter && a[head] === b[head]) head += 1;
    let tail = 0;
    while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail += 1;
    return [a, b].map((lines) =>
      lines
        .map((line, row) => `${row + 1}  ${line}`)
        .slice(Math.max(head - 1, 0), lines.length - tail + 1)
        .join("\n"),
    );
  }

  return {
    element,
    update() {
      const [first, file] = [...project.files].find(([, file]) => file.clash) ?? [""];
      element.hidden = !first;
      if (first && first !== path) {
        heading.replaceChildren(
          prose(
            `\`${first}\` was changed somewhere else while you edited it here. ` +
              "Which version do you want? The other goes to a backup.",
          ),
        );
        element.scrollIntoView({ block: "nearest" });
      }
      path = first;
      if (!file?.clash) return;
      excerpts([file.session.getValue(), file.clash.text]).forEach((excerpt, index) => {
        const { text } = versions[index];
        if (text.textContent !== excerpt) text.textContent = excerpt;
      });
    },
  };
}
