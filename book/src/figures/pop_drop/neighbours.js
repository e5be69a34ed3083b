// A figure that shows the neighbours of the spot under the pointer.
// It starts at the board's ringed spot, if there is one.

course.figure("pop_drop/neighbours", (stage, still) => {
  const board = course.board(stage, still);
  const caption = course.caption(stage);
  course.add(stage, "p", { class: "watch" }, "Point at a spot or tap it, or use the arrow keys.");

  board.onPoint((row, col) => {
    const left = row % 2 === 1 ? col : col - 1;
    const around = [
      [row - 1, left],
      [row - 1, left + 1],
      [row, col - 1],
      [row, col + 1],
      [row + 1, left],
      [row + 1, left + 1],
    ].filter(([r, c]) => board.at(r, c) !== undefined);

    board.clear();
    board.mark(row, col, "ring");
    for (const [r, c] of around) board.mark(r, c);
    const rule =
      row % 2 === 1
        ? "odd, so above and below it touches col and col + 1"
        : "even, so above and below it touches col − 1 and col";
    const names = around.map(([r, c]) => `(${r},\u00a0${c})`).join(" ");
    const edge = board.at(row + 1, 0) === undefined ? " This small board has no row below it." : "";
    caption.textContent =
      `(${row},\u00a0${col}) has ${around.length} neighbours: ` +
      `${names}.${edge} Its row is ${rule}.`;
  }, board.spotsWith("ring")[0]);
});
