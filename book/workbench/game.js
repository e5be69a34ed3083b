// The workbench's game pane, which runs the learner's game in the book's player.
// A new build starts hidden, from the old one's scene so far, and replaces it once it has drawn.

/* global createElement, tabStorage */
/* exported createGame */

/**
 * @param {object} callbacks
 * @param {(text: string) => void} callbacks.onPrint
 * @param {(stop: Stop, build: number) => void} callbacks.onStop
 * @param {() => void} callbacks.onRun Ctrl+Enter, pressed in the game
 * @param {(isWide: boolean) => void} callbacks.onShape
 */
function createGame(callbacks) {
  /** How many ticks pass between two snapshots of the scene so far. */
  const SNAPSHOT_INTERVAL = 60;
  const screen = createElement(
    "div",
    { className: "screen" },
    createElement("p", {}, "Press Run, and your game appears here."),
  );
  const slider = createElement("input", {
    type: "range",
    min: "0",
    max: "0",
    value: "0",
    disabled: true,
    ariaLabel: "Rewind",
  });
  const tick = createElement("span", { className: "tick" });
  const restartButton = createElement(
    "button",
    { onclick: () => play(currentBuild, isOwn ? "" : sceneSoFar), disabled: true },
    "New game",
  );
  const element = createElement(
    "div",
    { className: "player" },
    screen,
    createElement("div", { className: "bar" }, slider, tick, restartButton),
  );

  /** @type {HTMLIFrameElement | undefined} */
  let shown;
  /**
   * The frames that are yet to show a picture, each with the function that ends its wait.
   * @type {Map<HTMLIFrameElement, (hasStarted: boolean) => void>}
   */
  const pending = new Map();
  let currentBuild = 0;
  let key = "";
  let sceneSoFar = "";
  /** False while a rule's scene has the screen. */
  let isOwn = true;

  const player = () =>
    /** @type {Window & {player?: PlayerHandle} | null | undefined} */ (shown?.contentWindow)
      ?.player;

  /** A game that had to be stopped, as for an endless loop, must not start again by itself. */
  const wasStopped = () => Boolean(tabStorage.get(`${key}/stopped`));

  /** Notes where the learner's own game has got to. One that has stopped keeps what was known. */
  function snapshot() {
    if (isOwn) sceneSoFar = player()?.scene() ?? sceneSoFar;
    tabStorage.set(key, sceneSoFar);
    return sceneSoFar;
  }

  /**
   * @param {number} build
   * @param {string} scene
   * @param {boolean} [isRule] a rule's scene is played in real time, and the learner's own at once
   * @returns {Promise<boolean>} whether it has taken the screen
   */
  function play(build, scene, isRule = false) {
    const query = `step=your_step${build}&framed&workbench${isRule ? "" : "&resume"}`;
    const address = `/player/index.html?${query}#${new URLSearchParams({ scene })}`;
    const frame = createElement("iframe", {
      src: address,
      title: "Your game",
      className: "coming",
    });
    frame.dataset.build = `${build}`;
    tabStorage.set(`${key}/stopped`, "");
    for (const settle of pending.values()) settle(false);
    screen.append(frame);
    return new Promise((resolve) =>
      pending.set(frame, (hasStarted) => {
        pending.delete(frame);
        resolve(hasStarted);
        if (!hasStarted) return frame.remove();
        const hadFocus = document.activeElement === shown;
        for (const old of [...screen.children].filter((child) => child !== frame)) old.remove();
        shown = frame;
        currentBuild = build;
        isOwn = !isRule;
        frame.className = "";
        if (isOwn) sceneSoFar = scene;
        restartButton.textContent = isOwn ? "New game" : "Back to mine";
        restartButton.disabled = false;
        slider.disabled = false;
        showTick();
        if (hadFocus) frame.focus();
      }),
    );
  }

  addEventListener("message", ({ source, data }) => {
    const frame = [shown, ...pending.keys()].find((frame) => frame?.contentWindow === source);
    if (!frame) return;
    const message = /** @type {PlayerMessage} */ (data);
    if (message.type === "printed") callbacks.onPrint(message.text);
    else if (message.type === "shape") callbacks.onShape(message.width > message.height);
    else if (message.type === "run") callbacks.onRun();
    else if (message.type === "started") pending.get(frame)?.(true);
    else if (message.type === "unbuilt") pending.get(frame)?.(false);
    else if (message.type === "stop" || message.type === "panic") {
      if (message.type === "stop") {
        pending.get(frame)?.(true);
        tabStorage.set(`${key}/stopped`, "yes");
      }
      callbacks.onStop(message, Number(frame.dataset.build));
    }
  });

  function showTick() {
    const status = player()?.status() ?? { tick: 0, last: 0 };
    // A game that gets stuck cannot be asked for its scene, so one is taken now and then.
    if (
      Math.floor(status.last / SNAPSHOT_INTERVAL) >
      Math.floor(Number(slider.max) / SNAPSHOT_INTERVAL)
    ) {
      snapshot();
    }
    Object.assign(slider, { max: `${status.last}`, value: `${status.tick}` });
    slider.ariaValueText = `tick ${status.tick}`;
    tick.textContent = `tick ${status.tick}`;
  }
  setInterval(() => {
    if (shown) showTick();
  }, 100);
  slider.addEventListener("input", () => {
    player()?.seek(Number(slider.value));
    showTick();
  });
  addEventListener("pagehide", snapshot);

  return {
    element,
    focus: () => shown?.focus(),
    wasStopped,
    /**
     * Each step of each project has a game of its own.
     * @param {string} name
     */
    setStorageKey(name) {
      key = `game/${name}`;
      sceneSoFar = tabStorage.get(key) ?? "";
      if (wasStopped()) {
        const text = "Your game was stopped the last time that it ran. Press Run to try again.";
        screen.replaceChildren(createElement("p", {}, text));
      }
    },
    /**
     * Carries the game on under a build, which need not have ended yet.
     * @param {number} build
     */
    resume: (build) => play(build, snapshot()),
    /** @param {string} scene */
    playRule: (scene) => {
      snapshot();
      play(currentBuild, scene, true);
    },
  };
}
