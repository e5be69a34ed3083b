// Unfolds the target of a link or a search, and scrolls it into view.

(() => {
  const HEADINGS = "h1, h2, h3";

  /** @param {Element} element */
  function closedFoldsAround(element) {
    const folds = [];
    // A fold's summary shows even while the fold is closed.
    const start = element.closest("summary")?.parentElement?.parentElement ?? element;
    for (
      let fold = start?.closest("details");
      fold;
      fold = fold.parentElement?.closest("details") ?? null
    ) {
      folds.push(fold);
    }
    return folds.filter((fold) => !fold.open);
  }

  /**
   * mdBook links to a heading, and marks the words wherever they are in the page. This is the mark
   * under that heading with the most of the words beside it; of equals, the first that is not
   * folded.
   * @param {Element | null} heading
   */
  function bestMark(heading) {
    const all = [...document.querySelectorAll(`main :is(${HEADINGS}, mark)`)];
    const below = all.slice(heading ? all.indexOf(heading) + 1 : 1);
    const end = below.findIndex((it) => it.matches(HEADINGS));
    const marks = end < 0 ? below : below.slice(0, end);
    /** @param {Element} mark */
    const score = (mark) => {
      const beside = mark.closest("p, li, pre, summary, tr")?.querySelectorAll("mark") ?? [mark];
      const words = new Set([...beside].map((it) => it.textContent?.toLowerCase()));
      return words.size + (closedFoldsAround(mark).length === 0 ? 0.5 : 0);
    };
    const scores = marks.map(score);
    return marks[scores.indexOf(Math.max(...scores))];
  }

  /** @param {boolean} isSearch */
  function revealTarget(isSearch) {
    const target = document.querySelector("main :target");
    const found = (isSearch && bestMark(target)) || target;
    if (!found) return;
    const folds = closedFoldsAround(found);
    folds.forEach((fold) => {
      fold.open = true;
    });
    if (folds.length > 0 || found.getBoundingClientRect().bottom > innerHeight) {
      found.scrollIntoView({ block: "center" });
    }
  }

  // A browser scrolls to the heading as the page loads, so this waits until it has.
  addEventListener("load", () =>
    setTimeout(revealTarget, 0, new URLSearchParams(location.search).has("highlight")),
  );
  addEventListener("hashchange", () => revealTarget(false));
})();
