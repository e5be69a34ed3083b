// A figure that steps through `Board::flood` and its two lists, from the board's ringed spot.

course.figure("pop_drop/flood", (stage, still) => {
  /** @typedef {[number, number]} Spot */
  /** @typedef {{ found: Spot[], toVisit: Spot[], at?: Spot, caption: string }} Frame */

  const board = course.board(stage, still);
  const [start] = board.spotsWith("ring");
  if (!start) throw new Error("The flood fill's board needs a ringed spot to start from.");
  const kind = board.at(...start);
  const name = (/** @type {Spot} */ [row, col]) => `(${row},\u00a0${col})`;
  /** @param {Spot[]} spots */
  const names = (spots) => spots.map(name).join(" and ");

  /**
   * In the same order as `Spot::neighbours`, so that the lists are the game's own.
   * @param {Spot} spot
   * @returns {Spot[]}
   */
  function neighbours([row, col]) {
    const left = row % 2 === 1 ? col : col - 1;
    return [
      [row - 1, left],
      [row - 1, left + 1],
      [row, col - 1],
      [row, col + 1],
      [row + 1, left],
      [row + 1, left + 1],
    ];
  }

  // Run the whole fill first, keeping a copy of the lists each time round.
  const found = [start];
  const toVisit = [start];
  /** @type {Frame[]} */
  const frames = [];
  /**
   * @param {string} caption
   * @param {Spot | undefined} at
   */
  const addFrame = (caption, at) =>
    frames.push({ found: [...found], toVisit: [...toVisit], at, caption });

  addFrame(`Both lists start with ${name(start)}.`, start);
  for (let spot = toVisit.pop(); spot; spot = toVisit.pop()) {
    const alike = neighbours(spot).filter((near) => board.at(...near) === kind);
    const known = alike.filter((near) => found.some((other) => name(other) === name(near)));
    const fresh = alike.filter((near) => !known.includes(near));
    found.push(...fresh);
    toVisit.push(...fresh);
    /** @param {Spot[]} spots */
    const is = (spots) => `${names(spots)} ${spots.length === 1 ? "is" : "are"}`;
    const knownText = known.length > 0 ? ` ${is(known)} already found.` : "";
    const newText =
      fresh.length > 0 ? `${is(fresh)} new, and put on both lists.` : "No neighbour is new.";
    addFrame(`Take ${name(spot)} off the end of to_visit. ${newText}${knownText}`, spot);
  }
  addFrame(
    `to_visit is empty, so the loop ends. found holds the whole group of ${found.length}.`,
    undefined,
  );

  const lists = course.add(stage, "div", { class: "flood-lists" });
  /** @param {string} title */
  function addList(title) {
    const column = course.add(lists, "div");
    course.add(column, "code", {}, title);
    // Room for the longest that it gets, so that the buttons do not move.
    return course.add(column, "ol", {
      "aria-label": title,
      style: `min-height: ${found.length * 1.5}em`,
    });
  }
  const foundList = addList("found");
  const toVisitList = addList("to_visit");

  /**
   * @param {Element} list
   * @param {Spot[]} spots
   */
  function fill(list, spots) {
    list.replaceChildren();
    for (const spot of spots) course.add(list, "li", {}, name(spot));
  }

  course.stepper(stage, frames.length, (number) => {
    const frame = frames[number];
    board.clear();
    for (const spot of frame.found) board.mark(...spot);
    if (frame.at) board.mark(...frame.at, "ring");
    for (const spot of frame.toVisit) board.label(...spot, "?");
    fill(foundList, frame.found);
    fill(toVisitList, frame.toVisit);
    return frame.caption;
  });
  course.add(
    stage,
    "p",
    { class: "watch" },
    "Found spots are outlined. The dashed one is being visited, and a ? is still to visit.",
  );
});
