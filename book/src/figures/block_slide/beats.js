// A figure that steps through a turn, beside the questions that `Game::beat` asks.
// The block holds a board for each frame, and a list of their captions. A caption's bold word
// says what that beat did.

course.figure("block_slide/beats", (stage, still) => {
  const QUESTIONS = [
    ["Fall", "Can anything fall?"],
    ["Clear", "Are rows flashing?"],
    ["Flash", "Is a row full?"],
    ["End", "Nothing left to do?"],
  ];
  const boards = [...still.querySelectorAll(".board")];
  const captions = [...still.querySelectorAll("li")];
  if (boards.length !== captions.length) throw new Error("Each board of a turn needs one caption.");

  const screen = course.add(stage, "div");
  const list = course.add(stage, "ol", {
    class: "beat-questions",
    "aria-label": "What this beat asks",
  });
  const answers = QUESTIONS.map(([, question]) =>
    course.add(course.add(list, "li", {}, `${question} `), "b"),
  );

  /** @param {number} row */
  function flash(row) {
    const squares = [...screen.querySelectorAll("rect")].filter(
      (rect) => rect.dataset.row === `${row}`,
    );
    const first = squares[0];
    const last = squares[squares.length - 1];
    const x = first.x.baseVal.value;
    const y = first.y.baseVal.value;
    const height = first.height.baseVal.value;
    const width = last.x.baseVal.value + last.width.baseVal.value - x;
    course.add(first.ownerSVGElement ?? screen, "rect", {
      x,
      y,
      width,
      height,
      rx: 6,
      fill: "white",
      opacity: 0.75,
    });
  }

  course.stepper(stage, boards.length, (frame) => {
    const action = captions[frame].querySelector("strong")?.textContent ?? "";
    const yesIndex = QUESTIONS.findIndex(([name]) => action.startsWith(name));
    answers.forEach((answer, index) => {
      if (index < yesIndex) answer.textContent = "No";
      else if (index === yesIndex) answer.textContent = "Yes";
      else answer.textContent = "";
      answer.parentElement?.classList.toggle("yes", index === yesIndex);
    });

    screen.replaceChildren();
    const board = course.board(screen, boards[frame]);
    board.rows.forEach((letters, row) => {
      if (action.startsWith("Flash") && !letters.includes(".")) flash(row);
    });
    return captions[frame].textContent ?? "";
  });
});
