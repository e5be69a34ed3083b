// Makes a turn's shuffled lines into a puzzle. Each line is a button, so that a mouse, a finger and
// the keyboard all work in the same way. On paper, or with no scripts, the lines are a plain list.

(() => {
  /** @param {Element} shuffled */
  function addPuzzle(shuffled) {
    const items = [...shuffled.querySelectorAll("li")];
    const inOurOrder = items.toSorted((a, b) => Number(a.dataset.place) - Number(b.dataset.place));
    /** @param {Element} item */
    const codeOf = (item) => item.querySelector("pre")?.textContent ?? "";
    const wanted = inOurOrder.map(codeOf);
    const puzzle = course.add(shuffled.parentElement ?? shuffled, "div", { class: "puzzle" });
    shuffled.after(puzzle);
    shuffled.classList.add("has-puzzle");
    const pool = course.add(puzzle, "div", { role: "group", "aria-label": "Lines to choose from" });
    const status = course.caption(puzzle);
    const chosen = course.add(puzzle, "div", {
      class: "chosen",
      role: "group",
      "aria-label": "Your order",
    });

    function showStatus() {
      const texts = [...chosen.children].map((piece) => piece.textContent);
      const firstWrong = texts.findIndex((text, index) => text !== wanted[index]);
      if (pool.children.length > 0) {
        status.textContent = "Press the line that comes next. To put a line back, press it again.";
      } else if (firstWrong === -1) {
        status.textContent = "✓ That is our order. Now type it into your game.";
      } else {
        status.textContent =
          `Your order first differs from ours at line ${firstWrong + 1}. ` +
          "Another order may work too: your game will tell you.";
      }
    }

    for (const item of items) {
      const piece = course.button(pool, codeOf(item), () => {
        const neighbour = piece.nextElementSibling ?? piece.previousElementSibling;
        (piece.parentElement === pool ? chosen : pool).append(piece);
        /** @type {HTMLElement} */ (neighbour ?? piece).focus({ preventScroll: true });
        showStatus();
      });
    }
    showStatus();
  }

  document.querySelectorAll("main .shuffled").forEach(addPuzzle);
})();
