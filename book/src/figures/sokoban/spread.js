// A figure that steps through `spread`, the breadth-first search from the player's square.

course.figure("sokoban/spread", (stage, still) => {
  /** @typedef {{ row: number, col: number, moves: number, arrow: string }} Reached */

  const board = course.board(stage, still);
  // In the order of `Direction::ALL`, so that the arrows are the game's own.
  const DIRECTIONS = [
    { arrow: "←", down: 0, across: -1 },
    { arrow: "→", down: 0, across: 1 },
    { arrow: "↑", down: -1, across: 0 },
    { arrow: "↓", down: 1, across: 0 },
  ];
  const row = board.rows.findIndex((letters) => letters.includes("@"));

  // The queue is the part of this list that has not been visited yet.
  /** @type {Reached[]} */
  const reached = [{ row, col: board.rows[row].indexOf("@"), moves: 0, arrow: "" }];
  const counts = [1];
  for (const from of reached) {
    for (const direction of DIRECTIONS) {
      const row = from.row + direction.down;
      const col = from.col + direction.across;
      const isNew = !reached.some((one) => one.row === row && one.col === col);
      if (isNew && "-.".includes(board.at(row, col) ?? "#")) {
        reached.push({ row, col, moves: from.moves + 1, arrow: direction.arrow });
      }
    }
    counts.push(reached.length);
  }

  course.stepper(stage, counts.length, (frame) => {
    board.clear();
    reached.slice(0, counts[frame]).forEach((one, index) => {
      if (one.arrow) board.label(one.row, one.col, one.arrow);
      if (index >= frame) board.mark(one.row, one.col);
    });
    if (frame === 0) return "The queue holds only the player's square.";
    const at = reached[frame - 1];
    board.mark(at.row, at.col, "ring");
    const waiting = counts[frame] - frame;
    const end =
      waiting > 0
        ? `Waiting: ${waiting}.`
        : "The queue is empty. Follow the arrows backwards from any square.";
    return (
      `Moves to this square: ${at.moves}. New neighbours: ` +
      `${counts[frame] - counts[frame - 1]}. ${end}`
    );
  });
  course.add(
    stage,
    "p",
    { class: "watch" },
    "The dashed square is being visited. The outlined ones wait in the queue.",
  );
});
