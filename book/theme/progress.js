// Remembers, in this browser, which steps, turns, exercises and challenges the reader has done. An
// element with `data-done` gets a box to tick. One with `data-count` says how many of its names are
// done.

(() => {
  const KEY = "grid-games-done";
  const main = document.querySelector("main");
  if (!main) return;

  const load = () => new Set((storage.loadText(KEY) ?? "").split("\n").filter(Boolean));
  /** @type {Map<string, HTMLInputElement>} */
  const boxes = new Map();

  /** @param {Set<string>} done */
  function show(done) {
    for (const [name, box] of boxes) box.checked = done.has(name);
    for (const cell of document.querySelectorAll("main [data-count]")) {
      const names = (cell.getAttribute("data-count") ?? "").split(" ");
      const count = names.filter((name) => done.has(name)).length;
      const isAll = count === names.length;
      cell.textContent = `${isAll ? "✓ " : ""}${count} of ${names.length}`;
      cell.classList.toggle("all-done", isAll);
    }
  }

  /** @param {(done: Set<string>) => void} change */
  function update(change) {
    const done = load();
    change(done);
    storage.storeText(KEY, done.size > 0 ? [...done].join("\n") : null);
    show(done);
  }

  for (const part of main.querySelectorAll("[data-done]")) {
    const name = part.getAttribute("data-done") ?? "";
    const kind = name.split("/")[0];
    const label = course.add(part, "label", { class: "done-box" });
    const box = /** @type {HTMLInputElement} */ (course.add(label, "input", { type: "checkbox" }));
    label.append(kind === "turn" ? " I wrote this without our code" : ` I have done this ${kind}`);
    box.addEventListener("change", () =>
      update((done) => (box.checked ? done.add(name) : done.delete(name))),
    );
    boxes.set(name, box);
  }

  for (const place of main.querySelectorAll("[data-clear-progress]")) {
    course.button(place, "Clear my progress", () => {
      const question =
        "Forget your place, ticks, answers and edited scenes in this browser? " +
        "Your code is not changed.";
      if (!confirm(question)) return;
      storage.forgetAll();
      location.reload();
    });
  }

  // The playground knows what has passed, and ticks those boxes itself.
  addEventListener("course-done", (event) => {
    const names = /** @type {CustomEvent<string[]>} */ (event).detail;
    update((done) => names.forEach((name) => done.add(name)));
  });
  show(load());
})();
