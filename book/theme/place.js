// Remembers where the reader stopped, and which pages they have read to the end. The front page
// links to that place, and the contents tick those pages.

(() => {
  const PLACE = "grid-games-place";
  const READ = "grid-games-read";
  /** A reader only passes through these. */
  const NOT_PLACES = ["index.html", "progress.html", "print.html", "rust/terms.html"];
  const LANDMARKS = "h2[id], h3[id], .your-turn, .checkpoint[id]";
  const SAVE_DELAY_MS = 300;

  const main = document.querySelector("main");
  if (!main) return;
  const root = new URL(path_to_root || ".", document.baseURI).href;
  /** Each page of the book, by its address from the top. */
  const contents = new Map(
    [...document.querySelectorAll("#mdbook-sidebar .chapter-link-wrapper > a[href]")].map((it) => [
      /** @type {HTMLAnchorElement} */ (it).href.replace(root, ""),
      it,
    ]),
  );
  const loadRead = () => new Set((storage.loadText(READ) ?? "").split("\n").filter(Boolean));

  function tickContents() {
    for (const page of loadRead()) {
      const link = contents.get(page);
      if (link && !link.querySelector(".read")) {
        course.add(link, "span", { class: "read", role: "img", "aria-label": "read" });
      }
    }
  }

  /** @param {Element} parent */
  function offerToCarryOn(parent) {
    const [page, id = "", landmark = ""] = (storage.loadText(PLACE) ?? "").split("\n");
    if (!contents.has(page)) return;
    const title = contents.get(page)?.textContent ?? "";
    const href = root + page + (id && `#${encodeURIComponent(id)}`);
    const text = `Carry on from ${title}${landmark && `, at “${landmark}”`}`;
    parent.prepend(course.add(parent, "a", { href }, text));
    parent.removeAttribute("hidden");
  }

  const savePlace = () => {
    const passed = [...main.querySelectorAll(LANDMARKS)].filter((it) => {
      const { top, height } = it.getBoundingClientRect();
      return height > 0 && top < innerHeight / 3;
    });
    const last = passed.at(-1);
    const name = (last?.querySelector(".tag") ?? last)?.textContent?.trim();
    storage.storeText(PLACE, [storage.page, last?.id, name].join("\n"));
  };

  tickContents();
  main.querySelectorAll("[data-carry-on]").forEach(offerToCarryOn);
  if (!contents.has(storage.page) || NOT_PLACES.includes(storage.page)) return;

  let timer = setTimeout(savePlace);
  function onScroll() {
    clearTimeout(timer);
    timer = setTimeout(savePlace, SAVE_DELAY_MS);
  }
  addEventListener("scroll", onScroll, { capture: true, passive: true });
  new IntersectionObserver((changes) => {
    if (!changes.some((it) => it.isIntersecting)) return;
    storage.storeText(READ, [...loadRead().add(storage.page)].join("\n"));
    tickContents();
  }).observe(course.add(main, "div"));
})();
