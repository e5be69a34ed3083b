// Point at a spot to see its neighbours. It starts at the board's ringed spot, if there is one.

course.figure("pop_drop/neighbours", (stage, still) => {
  const board = course.board(stage, still);
  const caption = course.caption(stage);
  course.add(stage, "p", { class: "watch" }, "Point at a spot or tap it, or use the arrow keys.");
  // The page may draw only the first few of the game's rows.
  const ROWS = 12;

  board.onPoint((row, col) => {
    const left = row % 2 === 1 ? col : col - 1;
    const around = [
      [row - 1, left],
      [row - 1, left + 1],
      [row, col - 1],
      [row, col + 1],
      [row + 1, left],
      [row + 1, left + 1],
    ].filter(([r, c]) => r >= 0 && r < ROWS && c >= 0 && c < 8 - (r % 2));

    board.clear();
    board.mark(row, col, "ring");
    for (const [r, c] of around) board.mark(r, c);
    const rule = row % 2 === 1 ? "odd, so above and below it touches col and col + 1" : "even, so above and below it touches col − 1 and col";
    const names = around.map(([r, c]) => `(${r},\u00a0${c})`).join(" ");
    caption.textContent = `(${row},\u00a0${col}) has ${around.length} neighbours: ${names}. Its row is ${rule}.`;
  }, board.written("ring")[0]);
});
