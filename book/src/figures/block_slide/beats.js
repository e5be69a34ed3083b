// A turn, a beat at a time, beside the questions that `Game::beat` asks. The block holds a board
// for each frame, and a list of their captions. A caption's bold word says what that beat did.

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
  const list = course.add(stage, "ol", { class: "beat-questions", "aria-label": "What this beat asks" });
  const answers = QUESTIONS.map(([, question]) => course.add(course.add(list, "li", {}, `${question} `), "b"));

  /** @param {number} row */
  function flash(row) {
    const squares = [...screen.querySelectorAll("rect")].filter((rect) => rect.dataset.row === `${row}`);
    const [first, last] = [squares[0], squares[squares.length - 1]];
    const [x, y, height] = [first.x.baseVal.value, first.y.baseVal.value, first.height.baseVal.value];
    const width = last.x.baseVal.value + last.width.baseVal.value - x;
    course.add(first.ownerSVGElement ?? screen, "rect", { x, y, width, height, rx: 6, fill: "white", opacity: 0.75 });
  }

  course.stepper(stage, boards.length, (frame) => {
    const deed = captions[frame].querySelector("strong")?.textContent ?? "";
    const yes = QUESTIONS.findIndex(([name]) => deed.startsWith(name));
    answers.forEach((answer, index) => {
      answer.textContent = index < yes ? "No" : index === yes ? "Yes" : "";
      answer.parentElement?.classList.toggle("yes", index === yes);
    });

    screen.replaceChildren();
    const board = course.board(screen, boards[frame]);
    board.rows.forEach((letters, row) => {
      if (deed.startsWith("Flash") && !letters.includes(".")) flash(row);
    });
    return captions[frame].textContent ?? "";
  });
});
