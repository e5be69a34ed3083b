// A figure that steps through `Search` on a `Warehouse`.
// Each position is drawn small, in a row with the others that take as many pushes.

course.figure("sokoban/search", (stage, still) => {
  /** @typedef {{ player: number, crates: number[], pushes: number, from: number }} Visit */
  /** @typedef {{ count: number, at: number, caption: string }} Frame */

  // Only the letters are wanted, so the full-size board is made off the page.
  const { rows } = course.board(document.createElement("div"), still);
  const width = rows[0].length;
  const letters = rows.flatMap((row) => [...row]);
  /** @param {string} wanted */
  const indexesOf = (wanted) =>
    letters.flatMap((letter, at) => (wanted.includes(letter) ? [at] : []));
  /** @param {number} at */
  const isFloor = (at) => (letters[at] ?? "#") !== "#";
  const goals = indexesOf(".*+");
  const DIRECTIONS = new Map([
    [-1, "left"],
    [1, "right"],
    [-width, "up"],
    [width, "down"],
  ]);

  /**
   * @param {number[]} starts
   * @param {(to: number, way: number) => boolean} isOpen
   */
  function flood(starts, isOpen) {
    const reached = new Set(starts);
    for (const at of reached) {
      for (const offset of DIRECTIONS.keys()) {
        if (isOpen(at + offset, offset)) reached.add(at + offset);
      }
    }
    return reached;
  }
  const live = flood(goals, (to, offset) => isFloor(to) && isFloor(to + offset));
  /** @param {Visit} one */
  const reach = (one) => flood([one.player], (to) => isFloor(to) && !one.crates.includes(to));
  /** @param {Visit} one */
  const key = (one) => `${Math.min(...reach(one))} ${[...one.crates].sort()}`;
  /** @param {Visit} one */
  const isSolved = (one) => one.crates.every((at) => goals.includes(at));

  /** @type {Visit[]} */
  const visits = [{ player: indexesOf("@+")[0], crates: indexesOf("$*"), pushes: 0, from: -1 }];
  /** @type {Frame[]} */
  const frames = [{ count: 1, at: 0, caption: "The start. Its pushes go into the queue." }];
  const isOver = () => isSolved(visits[visits.length - 1]);
  for (const [from, visit] of visits.entries()) {
    for (const crate of visit.crates) {
      for (const [offset, name] of DIRECTIONS) {
        const to = crate + offset;
        if (
          isOver() ||
          !reach(visit).has(crate - offset) ||
          !live.has(to) ||
          visit.crates.includes(to)
        ) {
          continue;
        }
        const crates = visit.crates.map((at) => (at === crate ? to : at));
        const next = { player: crate, crates, pushes: visit.pushes + 1, from };
        const seen = visits.findIndex((one) => key(one) === key(next));
        if (seen < 0) visits.push(next);
        const at = seen < 0 ? visits.length - 1 : seen;
        let result =
          seen < 0
            ? `Position ${at} is new.`
            : `That is position ${at} again, so nothing is added.`;
        if (isOver()) {
          result = `Solved, in ${next.pushes} pushes. The links lead back to the start.`;
        }
        frames.push({
          count: visits.length,
          at,
          caption: `From position ${from}, push a crate ${name}. ${result}`,
        });
      }
    }
  }

  const table = course.add(stage, "div", {
    class: "search-rows",
    tabindex: 0,
    role: "group",
    "aria-label": "The positions found so far",
  });
  const lists = Array.from({ length: visits[visits.length - 1].pushes + 1 }, (_, pushes) => {
    const row = course.add(table, "div");
    course.add(row, "span", {}, `${pushes} ${pushes === 1 ? "push" : "pushes"}`);
    return course.add(row, "div");
  });
  const cards = visits.map((visit, number) => {
    const card = course.add(lists[visit.pushes], "div", { class: "search-card" });
    const viewBox = `0 0 ${width} ${rows.length}`;
    const svg = course.add(card, "svg", {
      viewBox,
      role: "img",
      "aria-label": `Position ${number}`,
    });
    /** @type {(at: number, inset: number, kind: string, rx: number) => void} */
    const draw = (at, inset, kind, rx) => {
      const x = (at % width) + inset;
      const y = Math.floor(at / width) + inset;
      const size = `${1 - 2 * inset}`;
      course.add(svg, "rect", {
        x: `${x}`,
        y: `${y}`,
        width: size,
        height: size,
        rx: `${rx}`,
        class: kind,
      });
    };
    for (const at of indexesOf("-.$*@+")) draw(at, 0, "floor", 0);
    for (const at of visit.crates) draw(at, 0.08, "crate", 0.1);
    draw(visit.player, 0.12, "player", 1);
    for (const at of goals) draw(at, 0.33, "goal", 1);
    course.add(card, "span", {}, number === 0 ? "0" : `${number}, from ${visit.from}`);
    return card;
  });

  course.stepper(stage, frames.length, (number) => {
    const { count, at, caption } = frames[number];
    const ringed = new Set([at]);
    if (number === frames.length - 1) {
      for (const one of ringed) if (one > 0) ringed.add(visits[one].from);
    }
    cards.forEach((card, index) => {
      card.classList.toggle("unmet", index >= count);
      card.classList.toggle("ringed", ringed.has(index));
    });
    table.scrollTop = /** @type {HTMLElement} */ (cards[at]).offsetTop - table.clientHeight / 2;
    return caption;
  });
  course.add(
    stage,
    "p",
    { class: "watch" },
    "Squares are crates, the disc is the player, and the dots are goals.",
  );
});
