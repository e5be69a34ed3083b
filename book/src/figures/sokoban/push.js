// A figure that shows the squares that one move checks, from any square and in any direction.

course.figure("sokoban/push", (stage, still) => {
  const board = course.board(stage, still);
  const controls = course.add(stage, "div", {
    class: "controls",
    role: "group",
    "aria-label": "Face",
  });
  const caption = course.caption(stage);
  course.add(
    stage,
    "p",
    { class: "watch" },
    "Click or tap a square to stand there, or use the arrow keys.",
  );

  const DIRECTIONS = [
    { name: "Left", arrow: "←", down: 0, across: -1 },
    { name: "Right", arrow: "→", down: 0, across: 1 },
    { name: "Up", arrow: "↑", down: -1, across: 0 },
    { name: "Down", arrow: "↓", down: 1, across: 0 },
  ];
  let direction = DIRECTIONS[1];
  let [row, col] = board.spotsWith("ring")[0];

  /** @param {number} squares how far in front of the player */
  function inspect(squares) {
    const r = row + direction.down * squares;
    const c = col + direction.across * squares;
    if (squares > 0) board.mark(r, c);
    board.label(r, c, squares > 0 ? `${squares}` : direction.arrow);
    const letter = board.at(r, c) ?? "#";
    if (letter === "#") return "a wall";
    return "$*".includes(letter) ? "a crate" : "free";
  }

  function outcome() {
    if (inspect(0) !== "free") return "The player cannot stand here.";
    const facing = `Facing ${direction.name.toLowerCase()}.`;
    const ahead = inspect(1);
    if (ahead === "a wall") return `${facing} Square 1 is a wall, so nothing moves.`;
    if (ahead === "free") {
      return `${facing} Square 1 is free, so the player walks. Square 2 is never asked about.`;
    }
    const beyond = inspect(2);
    const result = beyond === "free" ? "the player and the crate both move" : "nothing moves";
    return `${facing} Square 1 is a crate, so we ask again. Square 2 is ${beyond}, so ${result}.`;
  }

  function show() {
    board.clear();
    board.mark(row, col, "ring");
    caption.textContent = outcome();
  }

  for (const choice of DIRECTIONS) {
    course.button(controls, choice.name, () => {
      direction = choice;
      show();
    });
  }
  // A mouse on its way to the buttons crosses other squares, and must not take the player with it.
  stage.addEventListener("pointerover", (event) => event.stopPropagation(), { capture: true });
  board.onPoint(
    (r, c) => {
      row = r;
      col = c;
      show();
    },
    [row, col],
  );
});
