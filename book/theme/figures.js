// Interactive figures: defines the `course` helpers, and loads each figure's script.
// book/src/reference/changing.md says how to write one.

/**
 * A board that a script can draw over.
 * @typedef {object} LiveBoard
 * @property {string[][]} rows each spot's letter
 * @property {(row: number, col: number) => string | undefined} at a spot's letter, if it is on the
 *   board
 * @property {(kind: string) => [number, number][]} spotsWith the spots that the page gave a `mark`,
 *   or a `ring`
 * @property {(row: number, col: number, kind?: string) => void} mark
 * @property {(row: number, col: number, text: string) => void} label
 * @property {() => void} clear takes off every mark, ring and label
 * @property {(point: (row: number, col: number) => void, start?: [number, number]) => void} onPoint
 */

/* exported course */
const course = (() => {
  const SVG = "http://www.w3.org/2000/svg";
  /** @type {Record<string, [number, number]>} */
  const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

  /**
   * Adds an element, which is SVG if it is an `svg` or within one.
   * @param {Element} parent
   * @param {string} tag
   * @param {Record<string, string | number>} [attributes]
   * @param {string} [text]
   * @returns {HTMLElement | SVGElement}
   */
  function add(parent, tag, attributes = {}, text = "") {
    const isSvg = tag === "svg" || parent instanceof SVGElement;
    const element = isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
    element.textContent = text;
    return parent.appendChild(element);
  }

  /**
   * @param {Element} parent
   * @param {string} text
   * @param {() => void} action
   */
  function button(parent, text, action) {
    const element = add(parent, "button", { type: "button", class: "control" }, text);
    element.addEventListener("click", action);
    return element;
  }

  /** @param {Element} stage */
  function caption(stage) {
    return add(stage, "p", { class: "live-caption", "aria-live": "polite" });
  }

  /**
   * Adds Back, Next and Reset, which Left, Right and Home also press, and a caption.
   * @param {Element} stage
   * @param {number} count how many frames there are
   * @param {(frame: number) => string} show draws a frame, and returns its caption
   * @returns {(frame: number) => void} a function that goes to a frame
   */
  function stepper(stage, count, show) {
    let frame = 0;
    const controls = add(stage, "div", { class: "controls" });
    const back = button(controls, "Back", () => goToFrame(frame - 1));
    const next = button(controls, "Next", () => goToFrame(frame + 1));
    button(controls, "Reset", () => goToFrame(0));
    const counter = add(controls, "span", { class: "count" });
    const captionElement = caption(stage);

    /** @param {number} wanted */
    function goToFrame(wanted) {
      frame = Math.max(0, Math.min(count - 1, wanted));
      captionElement.textContent = show(frame);
      counter.textContent = `${frame + 1} of ${count}`;
      // A button that was really disabled would lose the focus, and the next key would turn the
      // page.
      back.setAttribute("aria-disabled", `${frame === 0}`);
      next.setAttribute("aria-disabled", `${frame === count - 1}`);
    }

    controls.addEventListener("keydown", (event) => {
      if (!(event instanceof KeyboardEvent) || event.altKey || event.metaKey) return;
      const wanted = { ArrowLeft: frame - 1, ArrowRight: frame + 1, Home: 0, End: count }[
        event.key
      ];
      if (wanted === undefined) return;
      event.preventDefault();
      goToFrame(wanted);
    });
    goToFrame(0);
    return goToFrame;
  }

  /**
   * Adds a live copy of the first board in `still`.
   * @param {Element} stage
   * @param {Element} still
   * @returns {LiveBoard}
   */
  function board(stage, still) {
    const original = still.querySelector(".board svg");
    if (!original) throw new Error("This figure needs a board in its block.");
    const svg = /** @type {SVGElement} */ (original.cloneNode(true));
    add(stage, "div", { class: "board" }).append(svg);
    svg.setAttribute("aria-label", "A board. The caption says what is marked on it.");

    /** @type {SVGRectElement[][]} */
    const spots = [];
    for (const spot of svg.querySelectorAll("rect")) {
      if (!spot.dataset.row) continue;
      const row = Number(spot.dataset.row);
      spots[row] ??= [];
      spots[row].push(spot);
    }
    const rows = spots.map((row) => row.map((spot) => spot.dataset.letter ?? ""));
    /** @param {Element} rect */
    const placeOf = (rect) => `${rect.getAttribute("x")} ${rect.getAttribute("y")}`;
    /** @returns {[number, number]} */
    const rowAndCol = (/** @type {SVGElement} */ spot) => [
      Number(spot.dataset.row),
      Number(spot.dataset.col),
    ];

    /** @type {LiveBoard["onPoint"]} */
    function onPoint(point, start = rowAndCol(spots.flat()[0])) {
      let [row, col] = start;
      svg.setAttribute("tabindex", "0");
      svg.setAttribute("role", "application");
      svg.setAttribute("aria-label", "A board. The arrow keys move from spot to spot.");
      for (const type of ["pointerover", "click"]) {
        svg.addEventListener(type, ({ target }) => {
          if (!(target instanceof SVGElement) || !target.dataset.row) return;
          [row, col] = rowAndCol(target);
          point(row, col);
        });
      }
      svg.addEventListener("keydown", (event) => {
        if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
        event.preventDefault();
        const [down, across] = ARROWS[event.key];
        if (spots[row + down]) row += down;
        col = Math.max(0, Math.min(spots[row].length - 1, col + across));
        point(row, col);
      });
      point(row, col);
    }

    return {
      rows,
      onPoint,
      at: (row, col) => rows[row]?.[col],
      spotsWith(kind) {
        const places = [...original.querySelectorAll(`.overlay.${kind}`)].map(placeOf);
        return spots
          .flat()
          .filter((spot) => places.includes(placeOf(spot)))
          .map(rowAndCol);
      },
      mark(row, col, kind = "mark") {
        const spot = spots[row]?.[col];
        if (!spot) return;
        const outline = add(svg, "rect", { class: `overlay ${kind}`, "pointer-events": "none" });
        for (const name of ["x", "y", "width", "height", "rx"]) {
          outline.setAttribute(name, spot.getAttribute(name) ?? "0");
        }
      },
      label(row, col, text) {
        const spot = spots[row]?.[col];
        if (!spot) return;
        const half = spot.width.baseVal.value / 2;
        const x = spot.x.baseVal.value + half;
        const y = spot.y.baseVal.value + half;
        add(svg, "text", { class: "overlay label", x, y }, text);
      },
      clear: () => svg.querySelectorAll(".overlay").forEach((overlay) => overlay.remove()),
    };
  }

  /** @typedef {(stage: HTMLElement, still: HTMLElement) => void} Build */

  /**
   * @param {Element} figure
   * @param {Build} build
   */
  function activate(figure, build) {
    const stage = /** @type {HTMLElement} */ (add(figure, "div", { class: "stage" }));
    try {
      build(stage, /** @type {HTMLElement} */ (figure.querySelector(".still")));
      figure.classList.add("live");
    } catch (error) {
      // The still figure stays, and other figures go on.
      stage.remove();
      console.error(error);
    }
  }

  /**
   * Each figure's script calls this once.
   * @param {string} name as the page's directive has it
   * @param {Build} build
   */
  function figure(name, build) {
    for (const element of document.querySelectorAll(`[data-figure="${name}"]`)) {
      activate(element, build);
    }
  }

  /** @type {Build} */
  function frames(stage, still) {
    const boards = [...still.querySelectorAll(".board")];
    const screen = add(stage, "div", { class: "boards" });
    stepper(stage, boards.length, (frame) => {
      const copy = /** @type {Element} */ (boards[frame].cloneNode(true));
      const captionElement = copy.querySelector(".caption");
      captionElement?.remove();
      screen.replaceChildren(copy);
      return captionElement?.textContent ?? "";
    });
  }

  document.querySelectorAll("[data-frames]").forEach((element) => activate(element, frames));
  const loaded = new Set();
  for (const element of document.querySelectorAll("[data-figure]")) {
    const path = `${path_to_root}figures/${element.getAttribute("data-figure")}`;
    if (loaded.has(path)) continue;
    loaded.add(path);
    if (element.hasAttribute("data-style")) {
      add(document.head, "link", { rel: "stylesheet", href: `${path}.css` });
    }
    add(document.head, "script", { src: `${path}.js` });
  }

  return { add, board, button, caption, figure, stepper };
})();
