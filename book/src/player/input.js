// Passes keyboard, mouse and touch input to the game, and builds the on-screen touch keys.
// It replaces those of gl.js's handlers that do not suit a game inside a book.

/* global audio_context, into_sapp_keycode, wasm_exports */
/* exported input */

const input = (() => {
  /** The game's keys and the kit's. All others, such as F5, stay the browser's. */
  const GAME_KEYS = [
    /^(Arrow\w+|Key[A-Z]|(Digit|Numpad)\d|Comma|Period|Slash|F[1-46-8])$/,
    /^(Space|Enter|NumpadEnter|Escape|Backspace|Shift\w+)$/,
  ];
  /** A key that is pressed in one of these is not for the game. */
  const PAGE_CONTROLS = "header :is(a, button), dialog, #trouble";
  /** The kit's keys for time, wherever this keyboard has them. */
  const PUNCTUATION_KEYS = new Map([
    [",", "Comma"],
    [".", "Period"],
    ["/", "Slash"],
  ]);
  /** How far each arrow is turned from Up. */
  const ARROW_ANGLES = new Map([
    ["Left", 270],
    ["Down", 180],
    ["Up", 0],
    ["Right", 90],
  ]);

  /** @type {Map<string, () => void>} */
  const keyListeners = new Map();

  /**
   * Calls `pressed` whenever the game is sent this key.
   * @param {string} code
   * @param {() => void} pressed
   */
  const onKey = (code, pressed) => {
    keyListeners.set(code, pressed);
  };

  /**
   * @param {string} code as a KeyboardEvent has it
   * @param {boolean} isDown
   */
  function sendKey(code, isDown) {
    // gl.js has a number for the slash that miniquad does not know.
    wasm_exports[isDown ? "key_down" : "key_up"](
      code === "Slash" ? 47 : into_sapp_keycode(code),
      0,
      0,
    );
    if (isDown) keyListeners.get(code)?.();
  }

  /**
   * The code to send for a key. Z is the key with Z on it, wherever this keyboard has it.
   * @param {KeyboardEvent} event
   */
  function codeOf(event) {
    if (/^[a-z]$/i.test(event.key)) return `Key${event.key.toUpperCase()}`;
    if (/^(Digit|Numpad)/.test(event.code)) return event.code;
    return PUNCTUATION_KEYS.get(event.key) ?? event.code;
  }

  /** @param {string} key as the kit's `Key` has it */
  function touchKeyCode(key) {
    if (ARROW_ANGLES.has(key)) return `Arrow${key}`;
    if (key.length === 1) return `Key${key}`;
    return key.replace("Shift", "ShiftLeft");
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{resume: () => void, isOnScreen: () => boolean}} focus
   * @param {(input: "tab" | "wheel") => boolean} uses whether the game reads this input
   */
  function listen(canvas, { resume, isOnScreen }, uses) {
    canvas.onkeydown = null;
    canvas.onkeyup = null;
    canvas.onkeypress = null;
    /** @type {Map<string, string>} What each key that is down was sent as. */
    const down = new Map();
    addEventListener("keydown", (event) => {
      const isOnAControl = event.target instanceof Element && event.target.closest(PAGE_CONTROLS);
      if (isOnAControl || canvas.hidden || !isOnScreen()) return;
      const code = codeOf(event);
      // Shift and Tab always leave, so that no game traps the keyboard.
      const isGameKey =
        GAME_KEYS.some((pattern) => pattern.test(code)) ||
        (code === "Tab" && !event.shiftKey && uses("tab"));
      const letter = /^\S$/u.test(event.key) ? event.key.codePointAt(0) : undefined;
      if (event.ctrlKey || event.altKey || event.metaKey || !(isGameKey || letter)) return;
      event.preventDefault();
      if (event.repeat) return;
      // Shift may be the start of Shift and Tab, from somewhere else on the page.
      if (event.key !== "Shift") resume();
      down.set(event.code, code);
      sendKey(code, true);
      if (letter) wasm_exports.key_press(letter);
    });
    addEventListener("keyup", (event) => sendKey(down.get(event.code) ?? event.code, false));
    canvas.addEventListener("blur", () => wasm_exports.focus(0));

    canvas.addEventListener("pointerdown", (event) => {
      resume();
      // So that a drag which ends outside the game still ends.
      canvas.setPointerCapture(event.pointerId);
    });
    // gl.js would keep the wheel from the page, even for a game that has no use for it.
    const wantsWheel = () => uses("wheel") && document.activeElement === canvas;
    addEventListener(
      "wheel",
      (event) => {
        if (!wantsWheel()) event.stopPropagation();
      },
      { capture: true, passive: true },
    );
    // gl.js tries to cancel this event, which a browser reports as an error.
    const ignoreCancelling = (/** @type {Event} */ event) =>
      Object.assign(event, { preventDefault() {} });
    addEventListener("touchcancel", ignoreCancelling, true);
    addEventListener("contextmenu", (event) => {
      const isInGame = event.target instanceof Element && event.target.closest("canvas, #keys");
      if (isInGame) event.preventDefault();
    });

    // audio.js tries only once, as a finger lands. A browser allows sound only when it lifts.
    for (const name of ["pointerup", "touchend", "keydown"]) {
      addEventListener(
        name,
        () => {
          if (audio_context?.state !== "running") audio_context?.resume();
        },
        true,
      );
    }
  }

  /**
   * @param {Element} group
   * @param {string} key as the kit's `Key` has it
   * @param {() => void} resume
   */
  function addTouchKey(group, key, resume) {
    const button = group.appendChild(document.createElement("button"));
    const angle = ARROW_ANGLES.get(key);
    const code = touchKeyCode(key);
    Object.assign(button, {
      type: "button",
      tabIndex: -1,
      ariaLabel: key,
      textContent: key.replace("Digit", ""),
    });
    if (angle !== undefined) {
      button.innerHTML =
        `<svg viewBox="-10 -10 20 20"><path d="M0-8 9 6H-9Z" ` +
        `transform="rotate(${angle})"/></svg>`;
      if (group.matches(".cross")) button.style.gridArea = key;
    }
    /** @param {boolean} isDown */
    const hold = (isDown) => {
      button.classList.toggle("held", isDown);
      sendKey(code, isDown);
    };
    button.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      resume();
      button.setPointerCapture(event.pointerId);
      hold(true);
    });
    button.addEventListener("lostpointercapture", () => hold(false));
    // The focus must stay with the game.
    button.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /**
   * Every key that a game reads, unless a finger can play it already.
   * @param {Inputs} inputs
   */
  const touchKeysFor = (inputs) => (inputs.hasTouchControls ? [] : [...inputs.keys].sort());

  /**
   * Fills the bar with arrows for one thumb, and the other keys for the other.
   * @param {HTMLElement} bar
   * @param {Inputs} inputs
   * @param {() => void} resume gives the game the focus
   */
  function setTouchKeys(bar, inputs, resume) {
    const keys = touchKeysFor(inputs);
    // Replacing a key that is held would lose its release.
    if (bar.dataset.keys === keys.join() || bar.querySelector(".held")) return;
    bar.dataset.keys = keys.join();
    bar.replaceChildren();

    const arrows = [...ARROW_ANGLES.keys()].filter((key) => keys.includes(key));
    const others = keys.filter((key) => !ARROW_ANGLES.has(key)).sort((a, b) => a.length - b.length);
    const isCross = keys.includes("Up");
    for (const groupKeys of [arrows, others].filter((groupKeys) => groupKeys.length > 0)) {
      const group = bar.appendChild(document.createElement("div"));
      group.classList.toggle("cross", groupKeys === arrows && isCross);
      group.classList.toggle(
        "two-rows",
        groupKeys === others && groupKeys.length > (isCross ? 1 : 3),
      );
      for (const key of groupKeys) addTouchKey(group, key, resume);
    }
  }

  return { listen, onKey, sendKey, setTouchKeys, touchKeysFor };
})();
