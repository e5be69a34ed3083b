// Makes each question mark itself, and remembers the reader's answers in this browser.

(() => {
  /** @param {Element} question */
  function addMarking(question) {
    // A question that has been rewritten is a new one.
    const key = `grid-games-answers/${storage.page}/${storage.hashOf(question.textContent ?? "")}`;
    const solution = question.querySelector(".solution");
    const announcer = course.add(question, "p", { class: "unseen", "aria-live": "polite" });
    let chosen = storage.loadText(key) ?? "";

    for (const choice of question.querySelectorAll(".choices > li")) {
      const label = choice.querySelector(".letter");
      const words = choice.querySelector(":scope > div");
      if (!label || !words) continue;
      const letter = label.textContent ?? "";
      const name = `Answer ${letter}`;
      const attributes = { type: "button", class: "letter", "aria-label": name };
      label.replaceWith(course.add(choice, "button", attributes, letter));
      const isRight = choice.hasAttribute("data-right");
      const verdict = isRight ? "Right." : "Not this one.";

      const mark = () => {
        choice.classList.add(isRight ? "right" : "wrong");
        if (!choice.querySelector(".verdict")) {
          course.add(words, "span", { class: "verdict" }, `${isRight ? "✓" : "✗"} ${verdict}`);
        }
        if (isRight && solution?.matches(":not([open])")) {
          solution.setAttribute("open", "");
          // The reader did not unfold it, so it is not printed.
          solution.classList.add("earned");
        }
      };
      choice.addEventListener("click", ({ target }) => {
        if (target instanceof Element && target.closest("a, .as-text")) return;
        mark();
        const reply = choice.querySelector(".reply")?.textContent ?? "";
        announcer.textContent = `${name}: ${verdict} ${reply}`;
        if (!chosen.includes(letter)) chosen += letter;
        storage.storeText(key, chosen);
      });
      if (chosen.includes(letter)) mark();
    }
    const unfoldByHand = () => solution?.classList.remove("earned");
    solution?.querySelector("summary")?.addEventListener("click", unfoldByHand);
  }

  document.querySelectorAll("main .question").forEach(addMarking);
})();
