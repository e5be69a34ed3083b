// What the workbench says under the editor: the compiler's words, a panic, the verdict, and what was printed.

/* global make */
/* exported makeReport */

/**
 * @param {object} bench
 * @param {(path: string, line: number) => void} bench.goTo
 * @param {(scene: string) => void} bench.playRule
 * @param {() => void} bench.next
 */
function makeReport(bench) {
  const MOST_PRINTED = 20_000;
  const headline = make("p", { className: "headline", role: "status" });
  const [notice, panic, detail, warnings] = ["notice", "panic", "detail", "warnings"].map((className) => make("div", { className }));
  const printed = make("pre", { className: "terminal output", tabIndex: 0, role: "group", ariaLabel: "What your game printed", hidden: true });
  const element = make("div", { className: "report", tabIndex: 0, role: "group", ariaLabel: "Results" }, headline, notice, panic, printed, detail, warnings);
  notice.role = panic.role = "alert";

  const terminal = (/** @type {string} */ text) => make("pre", { className: "terminal", tabIndex: 0 }, text);
  /** Plain text, but for `code` in backticks. @param {string} text */
  const prose = (text) => make("p", {}, ...text.split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part)));
  /** @param {{file?: string | null, line?: number | null}} place */
  const goThere = ({ file, line }) => (file?.startsWith("src/") && line ? [make("button", { onclick: () => bench.goTo(file, line) }, `Go to ${file}:${line}`)] : []);

  /** @param {string} text @param {"" | "good" | "bad"} mood @param {Node[]} more */
  function say(text, mood, ...more) {
    Object.assign(headline, { textContent: text, className: `headline ${mood}` });
    detail.replaceChildren(...more);
    element.scrollTop = 0;
  }

  return {
    element,
    say,
    /** Something that stays until it is dismissed. @param {string} text */
    notice: (text) => notice.replaceChildren(prose(text), make("button", { onclick: () => notice.replaceChildren() }, "Dismiss")),
    clear() {
      [panic, warnings, printed].forEach((part) => part.replaceChildren());
      printed.hidden = true;
    },
    /** @param {string} text */
    print(text) {
      Object.assign(printed, { hidden: false, textContent: (printed.textContent + text).slice(-MOST_PRINTED) });
      printed.scrollTop = printed.scrollHeight;
    },
    /** @param {{text: string, file?: string, line?: number}} stop */
    stopped: (stop) => panic.replaceChildren(terminal(stop.text), ...goThere(stop)),

    /** @param {Said[]} said */
    compiler(said) {
      const [first, ...others] = said.filter((it) => it.isError);
      const fold = (/** @type {Said[]} */ all, /** @type {string} */ noun) =>
        all.length ? [make("details", {}, make("summary", {}, `${all.length} ${noun}${all.length > 1 ? "s" : ""}`), ...all.map((it) => terminal(it.text)))] : [];
      warnings.replaceChildren(...fold(said.filter((it) => !it.isError), "warning"));
      if (!first) return;
      const { advice } = first;
      const link = make("a", { href: `/${advice?.address ?? "rust/errors.html"}` }, `When the compiler says no${advice ? `: ${advice.heading.replaceAll("`", "")}` : ""}`);
      const explanation = (advice?.paragraphs ?? []).map(prose);
      say(`It does not compile: ${first.summary}`, "bad", terminal(first.text), make("p", {}, ...goThere(first), " ", link), ...explanation, ...fold(others, "more error"));
    },

    /** @param {Replies["judge"]} verdict @param {boolean} hasNext */
    verdict({ held, due, later, setAside, failure, hints, isFinished }, hasNext) {
      const tally = due ? `Rules that hold: ${held} of ${due}.` : "It builds.";
      if (setAside) warnings.append(prose(setAside));
      const more = [...(failure?.hints ?? []), ...hints].map((hint, index) => make("details", {}, make("summary", {}, `Hint ${index + 1}`), prose(hint)));
      if (failure) {
        const { scene } = failure;
        const play = scene === null ? [] : [make("p", {}, make("button", { onclick: () => bench.playRule(scene) }, "Play this rule"))];
        const evidence = terminal(failure.text.replace(/.*\n/, ""));
        evidence.classList.add("evidence");
        return say(`Not yet: ${failure.name}. ${tally}`, "bad", ...play, evidence, ...more);
      }
      if (!isFinished) return say(tally, "good", prose(`Read on, to the next checkpoint.${later ? ` Rules still to come in this step: ${later}.` : ""}`));
      say(`${tally} Well done!`, "good", ...(hasNext ? [make("p", {}, make("button", { onclick: bench.next }, "Go on to the next step"))] : []));
    },
  };
}
