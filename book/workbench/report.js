// The workbench's results pane: compiler errors, a panic, the verdict, and the game's output.

/* global createElement, prose */
/* exported createReport */

/**
 * @param {object} actions
 * @param {(path: string, line: number) => void} actions.goTo
 * @param {(scene: string) => void} actions.playRule
 * @param {(checkpoint: number) => void} actions.confirm
 * @param {(checkpoint: number) => void} actions.seeAnswer
 * @param {() => void} actions.next
 * @param {() => void} actions.focusGame
 * @param {HTMLElement} question it comes before everything else
 */
function createReport(actions, question) {
  const MAX_OUTPUT_LENGTH = 20_000;
  const skip = createElement(
    "button",
    { className: "control skip", onclick: actions.focusGame },
    "Skip to the game",
  );
  const headline = createElement("p", { className: "headline", role: "status" });
  const buttons = createElement("div", { className: "buttons" });
  const panic = createElement("div", { className: "panic", role: "alert" });
  const detail = createElement("div", { className: "detail" });
  const printed = createElement("pre", {
    className: "terminal output",
    tabIndex: 0,
    role: "group",
    ariaLabel: "What your game printed",
    hidden: true,
  });
  const element = createElement(
    "div",
    { className: "report", tabIndex: 0, role: "group", ariaLabel: "Results" },
    skip,
    question,
    buttons,
    headline,
    panic,
    printed,
    detail,
  );

  /** @param {string} text */
  const terminal = (text) => createElement("pre", { className: "terminal", tabIndex: 0 }, text);
  /**
   * @param {string} label
   * @param {() => void} onclick
   */
  const button = (label, onclick) => createElement("button", { onclick }, label);
  /**
   * @param {string} label
   * @param {Node[]} children
   */
  const fold = (label, ...children) =>
    createElement("details", {}, createElement("summary", {}, label), ...children);
  /** @param {{file?: string | null, line?: number | null}} [place] */
  const goToButton = ({ file, line } = {}) =>
    file?.startsWith("src/") && line
      ? [button(`Go to ${file}:${line}`, () => actions.goTo(file, line))]
      : [];

  /**
   * After a long failure the hints are out of sight, so this also scrolls to the one that it opens.
   * @param {HTMLDetailsElement[]} hints
   */
  function openNextHint(hints) {
    const hint = hints.find((it) => !it.open) ?? hints[hints.length - 1];
    hint.open = true;
    hint.scrollIntoView({ block: "nearest" });
  }

  /**
   * The engine's text. Its tables and code are indented, or begin with a line number, and keep
   * their columns. Each other line is a paragraph.
   * @param {string} text
   */
  function paragraphs(text) {
    const parts = text.match(/(?:^(?: |\d+ +[|+~-]|\.\.\.).*\n?)+|^.+/gm) ?? [];
    return parts.map((part) => {
      if (!/^ |\n/.test(part)) return prose(part);
      const isIndented = !/^(?! {4})./m.test(part);
      return terminal((isIndented ? part.replace(/^ {4}/gm, "") : part).trimEnd());
    });
  }

  /** @param {Help} help */
  function helpFold({ title, text, answerTo }) {
    const details = fold(title, ...paragraphs(text));
    if (answerTo !== null) details.addEventListener("toggle", () => actions.seeAnswer(answerTo));
    return details;
  }

  /** @param {Review} review */
  function reviewOf({ heading, theirs, ours, why, clippy }) {
    /**
     * @param {string} label
     * @param {string} code
     */
    const column = (label, code) => createElement("div", {}, prose(label), terminal(code));
    const title = prose(heading);
    title.className = "passed";
    return createElement(
      "div",
      { className: "review" },
      title,
      createElement("div", { className: "pair" }, column("Yours", theirs), column("Ours", ours)),
      ...paragraphs(`${why}\n${clippy}`),
    );
  }

  /**
   * @param {string} text its first line stands out
   * @param {Tone} [tone]
   * @param {Node[]} [controls]
   * @param {Node[]} [details]
   */
  function setStatus(text, tone = "neutral", controls = [], details = []) {
    const [first, ...others] = text.split("\n");
    headline.dataset.tone = tone;
    headline.replaceChildren(createElement("strong", {}, first), " ", others.join(" "));
    // A button that goes away must not take the keyboard's place with it.
    const hadFocus = [buttons, detail].some((part) => part.contains(document.activeElement));
    buttons.replaceChildren(...controls);
    detail.replaceChildren(...details);
    if (hadFocus) element.focus();
    element.classList.remove("stale");
    element.scrollTop = 0;
  }

  return {
    element,
    setStatus,
    /** The code has changed since, so the editor gets some room back. */
    markStale: () => element.classList.add("stale"),
    clear() {
      [panic, printed].forEach((part) => part.replaceChildren());
      printed.hidden = true;
    },
    /** @param {string} text */
    print(text) {
      Object.assign(printed, {
        hidden: false,
        textContent: (printed.textContent + text).slice(-MAX_OUTPUT_LENGTH),
      });
      printed.scrollTop = printed.scrollHeight;
    },
    /** @param {Stop} stop */
    stopped: (stop) => panic.replaceChildren(...goToButton(stop), terminal(stop.text)),

    /** @param {Replies["build"]} reply */
    errors({ errors: [first, ...others], advice }) {
      const link = createElement(
        "a",
        { href: `/${advice?.address ?? "rust/errors.html"}` },
        "When the compiler says no",
      );
      const label = `${others.length} more error${others.length > 1 ? "s" : ""}`;
      const rest = others.flatMap((it) => [...goToButton(it), terminal(it.text)]);
      setStatus(`It does not compile: ${first.summary}`, "wrong", goToButton(first), [
        ...(advice ? [prose(advice.text)] : []),
        terminal(first.text),
        createElement("p", {}, link),
        ...(others.length > 0 ? [fold(label, ...rest)] : []),
      ]);
    },

    /**
     * @param {Replies["judge"]} verdict
     * @param {Replies["state"]} state
     * @param {Stop} [stop]
     */
    verdict(verdict, { hasNext, isExercise }, stop) {
      const { scene, confirmable, isFinished, isAboutStop, warnings } = verdict;
      const controls = [];
      if (isAboutStop) {
        panic.replaceChildren();
        controls.push(...goToButton(stop));
      }
      if (scene !== null) controls.push(button("Play this rule", () => actions.playRule(scene)));
      if (confirmable !== null) {
        controls.push(button("I wrote it my own way", () => actions.confirm(confirmable)));
      }
      if (isFinished) controls.push(...goToButton(warnings[0]));
      if (isFinished && hasNext) {
        controls.push(button(`Go on to the next ${isExercise ? "exercise" : "step"}`, actions.next));
      }
      const hints = verdict.hints.map(helpFold);
      if (hints.length > 0) controls.push(button("Next hint", () => openNextHint(hints)));
      setStatus(`${verdict.headline}\n${verdict.tally}`, verdict.tone, controls, [
        ...(verdict.review ? [reviewOf(verdict.review)] : []),
        ...(verdict.review && isExercise ? [] : paragraphs(verdict.details)),
        ...hints,
      ]);
    },
  };
}
