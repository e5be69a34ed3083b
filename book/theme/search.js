// Puts a Rust term's explanations first in the search results. mdBook's own index drops words such
// as `for` and `let`, and all punctuation, so the terms come from the book's index of Rust.

(() => {
  const INDEX = `${path_to_root}rust/terms.html`;
  const bar = /** @type {HTMLInputElement | null} */ (document.querySelector("#mdbook-searchbar"));
  const list = document.querySelector("#mdbook-searchresults");
  const header = document.querySelector("#mdbook-searchresults-header");
  if (!bar || !list || !header) return;

  /** @typedef {{term: string, links: Element[], exercises: string[]}} Entry */
  /** @type {Entry[]} */
  let entries = [];

  /** `let … else` is `let else`, and a phone's curly quote is a straight one. */
  const tidy = (/** @type {string} */ text) =>
    text.replace(/`|…|\.{3}/g, " ").replace(/[‘’]/g, "'").trim().replace(/\s+/g, " ");

  async function loadEntries() {
    const text = await (await fetch(INDEX)).text();
    const page = new DOMParser().parseFromString(text, "text/html");
    entries = [...page.querySelectorAll(".terms tbody tr")].map(({ children }) => ({
      term: tidy(children[0].textContent ?? ""),
      links: [...children[1].children],
      exercises: [...children[2].children].map((link) => link.textContent ?? ""),
    }));
  }

  /**
   * The entry for what was typed. It tries the text as it is, and then what was probably meant.
   * @param {string} typed
   */
  function find(typed) {
    const text = tidy(typed);
    // `Option<i32>` and `.unwrap()` mean `Option` and `unwrap`, and `#[derive]` is `derive`.
    const name = text.replace(/^(?:\.|#\[)?([\w:]+!?)(<.*>|\(.*\)|\[.*\])?\]?$/, "$1");
    const errorCode = /\bE\d{4}\b/i.exec(text)?.[0] ?? "";
    const stem = name.replace(/^(\w{4,}?)(s|ing)$/, "$1");
    for (const guess of [text, name, errorCode, `${name}!`, stem].filter((it) => it !== "")) {
      const entry =
        entries.find(({ term }) => term === guess) ??
        entries.find(({ term }) => term.toLowerCase() === guess.toLowerCase());
      if (entry) return entry;
    }
    return undefined;
  }

  const show = () => {
    const typed = bar.value.trim();
    const old = list.querySelectorAll(".term");
    old.forEach((item) => item.remove());
    const entry = typed === "" ? undefined : find(typed);
    // The index's own row would only repeat what is shown here.
    const repeats = entry ? list.querySelectorAll('li:has(> a[href*="rust/terms.html"])') : [];
    repeats.forEach((item) => item.remove());
    const first = list.firstChild;
    for (const [index, link] of entry?.links.entries() ?? []) {
      const item = list.insertBefore(course.add(list, "li", { class: "term" }), first);
      const address = new URL(link.getAttribute("href") ?? "", new URL(INDEX, document.baseURI));
      course.add(item, "a", { href: address.href }, link.textContent ?? "");
      const teaser =
        index === 0
          ? `Explains ${entry?.term}. Exercises: ${entry?.exercises.join(", ")}.`
          : `A note on ${entry?.term}.`;
      course.add(item, "span", { class: "teaser" }, teaser);
    }
    if (entry || old.length > 0) {
      const count = list.children.length;
      header.textContent = `${count} search result${count === 1 ? "" : "s"} for '${typed}':`;
      list.parentElement?.classList.toggle("hidden", count === 0);
    }
    observer.takeRecords();
  };

  /** @type {Promise<void> | undefined} */
  let loading;
  function update() {
    // A book that is opened as files cannot fetch its index, and has only mdBook's own search.
    loading ??= loadEntries().then(show, () => {});
    show();
  }
  const observer = new MutationObserver(update);
  observer.observe(list, { childList: true });
  bar.addEventListener("input", update);
  bar.addEventListener("focus", update);
  if (bar.value !== "") update();
})();
