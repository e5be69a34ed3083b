// A figure that draws the stack and the heap after each line of a program.
//
// It reads the block's table, which has a row for each line, and three columns. A `<br>` separates
// the entries of a cell.
//
// | column | entry                     | is                                                  |
// | ------ | ------------------------- | --------------------------------------------------- |
// | line   | the first                 | the line of code                                    |
// |        | the second                | the caption                                         |
// | stack  | **main**                  | a frame, or with "(ended)" after it, a removed one  |
// |        | score = 10                | a variable that holds a plain value                 |
// |        | row owns A, length 2      | a `Vec`, whose items are in A                       |
// |        | first points to A         | a reference to A's first item, or to a variable     |
// |        | ~~row~~ moved             | a variable that may not be used, and why            |
// |        | ~~row~~ still points to A | such a variable, with the old address that it holds |
// | heap   | A = [2, 5, _]             | some items, and room for one more                   |
// |        | A is freed                | memory that has been given back                     |
//
// Arrows find a variable by its name, so no two variables in a program may have the same name.

course.figure("rust/memory", (stage, still) => {
  /**
   * @typedef {object} Slot a row of the stack: a frame's heading, or a variable
   * @property {string} name
   * @property {string} value the words in a variable's box
   * @property {boolean} isHeading
   * @property {boolean} isGone
   * @property {string} [owns]
   * @property {string} [pointsTo]
   */
  /** @typedef {{ name: string, items: string[], note: string, isFreed: boolean }} Allocation */

  const WIDTH = 320;
  const TOP = 24;
  const ROW = 30;
  const BOX = 24;
  const FRAME_WIDTH = 172;
  const BOX_LEFT = 92;
  const BOX_RIGHT = FRAME_WIDTH - 6;
  const HEAP_LEFT = 222;
  const HEAP_ROW = 2 * ROW;
  const MIDDLE = BOX / 2;

  /**
   * Splits a cell at each `<br>`.
   * @param {Element} cell
   */
  function entriesOf(cell) {
    let entry = document.createElement("span");
    const entries = [entry];
    for (const node of cell.childNodes) {
      if (node.nodeName === "BR") {
        entry = document.createElement("span");
        entries.push(entry);
      } else {
        entry.append(node.cloneNode(true));
      }
    }
    return entries;
  }

  /** @param {Element} entry */
  const textOf = (entry) => (entry.textContent ?? "").trim();

  /** @param {Element} cell */
  const contentsOf = (cell) => entriesOf(cell).filter((entry) => textOf(entry) !== "empty");

  /**
   * @param {Element} entry
   * @returns {Slot}
   */
  function readSlot(entry) {
    const text = textOf(entry);
    if (entry.querySelector("strong")) {
      return { name: text, value: "", isHeading: true, isGone: text.endsWith("(ended)") };
    }
    const [name, ...words] = text.split(" ");
    const rest = words.join(" ");
    const slot = { name, isHeading: false, isGone: entry.querySelector("del") !== null };
    const owner = rest.match(/^owns (\w+), length (\d+)$/);
    if (owner) return { ...slot, value: `len ${owner[2]}`, owns: owner[1] };
    const pointer = rest.match(/^(?:still )?points to (\w+)$/);
    if (pointer) return { ...slot, value: slot.isGone ? "moved" : "", pointsTo: pointer[1] };
    return { ...slot, value: rest.replace(/^= /, "") };
  }

  /** @type {Map<string, string[]>} What each allocation last held, in the order of their making. */
  const lastItems = new Map();

  /**
   * @param {Element} entry
   * @returns {Allocation}
   */
  function readAllocation(entry) {
    const match = textOf(entry).match(/^(\w+) (?:= \[(.*)\]|is (freed.*))$/);
    if (!match) throw new Error(`This is not an entry of the heap: ${textOf(entry)}`);
    const [, name, items, note = ""] = match;
    if (items) lastItems.set(name, items.split(", "));
    return { name, items: lastItems.get(name) ?? [], note, isFreed: note !== "" };
  }

  const moments = [...still.querySelectorAll("tbody tr")].map((row) => {
    const [lineCell, stackCell, heapCell] = row.children;
    const [line, caption] = entriesOf(lineCell);
    // A caption is plain text, so quotation marks show which words are names in the code.
    for (const code of caption.querySelectorAll("code")) code.replaceWith(`“${textOf(code)}”`);
    /** @param {Element} cell */
    const spoken = (cell) => entriesOf(cell).map(textOf).join("; ");
    return {
      line,
      caption: textOf(caption),
      stack: contentsOf(stackCell).map(readSlot),
      heap: contentsOf(heapCell).map(readAllocation),
      description: `The stack: ${spoken(stackCell)}. The heap: ${spoken(heapCell)}.`,
    };
  });
  /** @typedef {(typeof moments)[number]} Moment */

  // Every line takes the same room, and so does every drawing, so that Next stays in one place.
  const panel = course.add(stage, "div", { class: "memory" });
  course.add(panel, "div", { class: "memory-lead" }, textOf(still.querySelector("th") ?? panel));
  const lines = course.add(panel, "div", { class: "memory-lines" });
  lines.append(...moments.map((moment) => moment.line));
  const rows = Math.max(...moments.map((moment) => moment.stack.length));
  const height = TOP + Math.max(rows * ROW, lastItems.size * HEAP_ROW) + 4;
  const svg = course.add(panel, "svg", { viewBox: `0 0 ${WIDTH} ${height}`, role: "img" });

  /** @param {number} index */
  const slotTop = (index) => TOP + index * ROW;
  /** @param {string} name */
  const allocationTop = (name) => TOP + ROW + [...lastItems.keys()].indexOf(name) * HEAP_ROW;

  /** @type {(x: number, y: number, words: string, kind: string) => void} */
  const write = (x, y, words, kind) => {
    course.add(svg, "text", { x, y, class: kind }, words);
  };

  /** @type {(x: number, y: number, width: number, height: number, kind: string) => void} */
  const drawBox = (x, y, width, height, kind) => {
    course.add(svg, "rect", { x, y, width, height, rx: 3, class: kind });
  };

  /**
   * @param {Slot[]} stack
   * @param {Slot[]} before the stack one line earlier
   */
  function drawStack(stack, before) {
    stack.forEach((slot, index) => {
      const top = slotTop(index);
      if (slot.isHeading) {
        const next = stack.findIndex((other, at) => at > index && other.isHeading);
        const size = ((next < 0 ? stack.length : next) - index) * ROW;
        drawBox(1, top + 3, FRAME_WIDTH, size - 5, slot.isGone ? "freed" : "frame");
        write(7, top + 16, slot.name, "heading");
        return;
      }
      const isNew = JSON.stringify(slot) !== JSON.stringify(before[index]);
      const kind = isNew ? "value changed" : "value";
      drawBox(BOX_LEFT, top, BOX_RIGHT - BOX_LEFT, BOX, slot.isGone ? "freed" : kind);
      write(7, top + MIDDLE, slot.name, slot.isGone ? "name gone" : "name");
      write(BOX_LEFT + 6, top + MIDDLE, slot.value, slot.isGone ? "note" : "name");
    });
  }

  /**
   * @param {Allocation[]} heap
   * @param {Allocation[]} before the heap one line earlier
   */
  function drawHeap(heap, before) {
    for (const { name, items, note, isFreed } of heap) {
      const top = allocationTop(name);
      const old = before.find((other) => other.name === name);
      write(HEAP_LEFT, top - 11, isFreed ? `${name}: ${note}` : name, isFreed ? "note" : "label");
      items.forEach((item, index) => {
        const left = HEAP_LEFT + index * BOX;
        const kind = item === old?.items[index] ? "value" : "value changed";
        drawBox(left, top, BOX, BOX, isFreed ? "freed" : kind);
        if (isFreed) write(left + MIDDLE, top + MIDDLE, "?", "note item");
        else if (item !== "_") write(left + MIDDLE, top + MIDDLE, item, "name item");
      });
    }
  }

  /** @param {Moment} moment */
  function drawArrows({ stack, heap }) {
    stack.forEach((slot, index) => {
      const name = slot.owns ?? slot.pointsTo;
      if (!name) return;
      const allocation = heap.find((other) => other.name === name);
      // A struct is drawn as its fields, and a reference to it leads to the first of them.
      const at = stack.findIndex((other) => !other.isHeading && other.name.split(".")[0] === name);
      if (!allocation && at < 0) throw new Error(`${slot.name} points to nothing called ${name}.`);
      const isDangling = allocation ? allocation.isFreed : stack[at].isGone;

      const x = BOX_RIGHT - 10;
      const y = slotTop(index) + MIDDLE;
      // An arrow from below ends a little lower, to keep clear of the arrow in its target's row.
      const level = (allocation ? allocationTop(name) : slotTop(at)) + MIDDLE;
      const endY = y > level ? level + 7 : level;
      const endX = allocation ? HEAP_LEFT - 2 : BOX_RIGHT + 2;
      const bend = allocation ? FRAME_WIDTH + 18 : FRAME_WIDTH + 40;
      const back = allocation ? -7 : 7;

      const kind = `arrow ${slot.owns ? "owner" : "reference"}${isDangling ? " dangling" : ""}`;
      const arrow = course.add(svg, "g", { class: kind });
      course.add(arrow, "circle", { cx: x, cy: y, r: 2.5 });
      course.add(arrow, "path", {
        class: "shaft",
        d: `M${x} ${y} H${FRAME_WIDTH} C${bend} ${y} ${bend} ${endY} ${endX + back} ${endY}`,
      });
      course.add(arrow, "polygon", {
        points: `${endX},${endY} ${endX + back},${endY - 3} ${endX + back},${endY + 3}`,
      });
    });
  }

  /** @param {number} number */
  function show(number) {
    const moment = moments[number];
    const before = moments[number - 1];
    for (const other of moments) other.line.classList.toggle("current", other === moment);
    svg.replaceChildren();
    svg.setAttribute("aria-label", moment.description);
    write(1, 12, "Stack", "title");
    write(HEAP_LEFT, 12, "Heap", "title");
    drawStack(moment.stack, before?.stack ?? []);
    drawHeap(moment.heap, before?.heap ?? []);
    drawArrows(moment);
    return moment.caption;
  }

  // Drawing each line once finds a mistake in the table now, while the table can still be shown.
  for (const number of moments.keys()) show(number);
  course.stepper(stage, moments.length, show);
});
