// Keys, mouse and fingers: what gl.js gets wrong for a game in a book, and the touch keys.

/* global audio_context, into_sapp_keycode, wasm_exports */
/* exported hands */

const hands = (() => {
  /** The game's keys and the kit's. All others, such as F5, stay the browser's. */
  const OURS = /^(Arrow\w+|Key[A-Z]|(Digit|Numpad)\d|Space|Enter|NumpadEnter|Escape|Backspace|Shift\w+|Comma|Period|Slash|F[1-46-8])$/;
  /** The kit's keys for time, wherever this keyboard has them. */
  const MARKS = new Map([[",", "Comma"], [".", "Period"], ["/", "Slash"]]);
  /** How far each arrow is turned from Up. */
  const ARROWS = new Map([["Left", 270], ["Down", 180], ["Up", 0], ["Right", 90]]);

  /** @type {Map<string, () => void>} */
  const watchers = new Map();

  /**
   * Calls `pressed` whenever the game is sent this key.
   * @param {string} code
   * @param {() => void} pressed
   */
  const onKey = (code, pressed) => void watchers.set(code, pressed);

  /**
   * @param {string} code as a KeyboardEvent has it
   * @param {boolean} isDown
   */
  function sendKey(code, isDown) {
    // gl.js has a number for the slash that miniquad does not know.
    wasm_exports[isDown ? "key_down" : "key_up"](code === "Slash" ? 47 : into_sapp_keycode(code), 0, 0);
    if (isDown) watchers.get(code)?.();
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} wake plays on, if the game is waiting
   * @param {(input: "tab" | "wheel") => boolean} uses has the game a use for it?
   */
  function listen(canvas, wake, uses) {
    canvas.onkeydown = canvas.onkeyup = canvas.onkeypress = null;
    /** @type {Map<string, string>} What each key that is down was sent as. */
    const down = new Map();
    addEventListener("keydown", (event) => {
      if (event.target instanceof Element && event.target.closest("header :is(a, button), #again")) return;
      // Z is the key with Z on it, wherever this keyboard has it.
      const code = /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : (!/^(Digit|Numpad)/.test(event.code) && MARKS.get(event.key)) || event.code;
      // Shift and Tab always leave, so that no game traps the keyboard.
      const isOurs = OURS.test(code) || (code === "Tab" && !event.shiftKey && uses("tab"));
      const letter = /^\S$/u.test(event.key) ? event.key.codePointAt(0) : undefined;
      if (event.ctrlKey || event.altKey || event.metaKey || !(isOurs || letter)) return;
      event.preventDefault();
      if (event.repeat) return;
      // Shift may be the start of Shift and Tab, from somewhere else on the page.
      if (event.key !== "Shift") wake();
      down.set(event.code, code);
      sendKey(code, true);
      if (letter) wasm_exports.key_press(letter);
    });
    addEventListener("keyup", (event) => sendKey(down.get(event.code) ?? event.code, false));
    canvas.addEventListener("blur", () => wasm_exports.focus(0));

    canvas.addEventListener("pointerdown", (event) => {
      wake();
      // So that a drag which ends outside the game still ends.
      canvas.setPointerCapture(event.pointerId);
    });
    // gl.js would keep the wheel from the page, even for a game that has no use for it.
    const wantsWheel = () => uses("wheel") && document.activeElement === canvas;
    addEventListener("wheel", (event) => wantsWheel() || event.stopPropagation(), { capture: true, passive: true });
    addEventListener("contextmenu", (event) => event.target instanceof HTMLAnchorElement || event.preventDefault());

    // audio.js tries only once, as a finger lands. A browser allows sound only when it lifts.
    for (const name of ["pointerup", "touchend", "keydown"]) {
      addEventListener(name, () => audio_context?.state === "running" || audio_context?.resume(), true);
    }
  }

  /**
   * @param {Element} group
   * @param {string} key as the kit's `Key` has it
   * @param {() => void} wake
   */
  function addTouchKey(group, key, wake) {
    const button = group.appendChild(document.createElement("button"));
    const turn = ARROWS.get(key);
    const code = turn !== undefined ? `Arrow${key}` : key.length === 1 ? `Key${key}` : key.replace("Shift", "ShiftLeft");
    Object.assign(button, { type: "button", tabIndex: -1, ariaLabel: key, textContent: key.replace("Digit", "") });
    if (turn !== undefined) {
      button.innerHTML = `<svg viewBox="-10 -10 20 20"><path d="M0-8 9 6H-9Z" transform="rotate(${turn})"/></svg>`;
      if (group.matches(".cross")) button.style.gridArea = key;
    }
    const hold = (/** @type {boolean} */ isDown) => sendKey(code, button.classList.toggle("held", isDown));
    button.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      wake();
      button.setPointerCapture(event.pointerId);
      hold(true);
    });
    button.addEventListener("lostpointercapture", () => hold(false));
    // The focus must stay with the game.
    button.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /**
   * Arrows for one thumb, and the other keys for the other.
   * @param {HTMLElement} bar
   * @param {string[]} keys
   * @param {() => void} wake gives the game the focus
   */
  function addTouchKeys(bar, keys, wake) {
    const arrows = [...ARROWS.keys()].filter((key) => keys.includes(key));
    const others = keys.filter((key) => !ARROWS.has(key)).sort((a, b) => a.length - b.length);
    const isCross = keys.includes("Up");
    for (const some of [arrows, others].filter((some) => some.length > 0)) {
      const group = bar.appendChild(document.createElement("div"));
      group.classList.toggle("cross", some === arrows && isCross);
      group.classList.toggle("two-rows", some === others && some.length > (isCross ? 1 : 3));
      for (const key of some) addTouchKey(group, key, wake);
    }
  }

  return { addTouchKeys, listen, onKey, sendKey };
})();
