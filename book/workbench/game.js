// The learner's game, in the book's player. A new build starts out of sight, from the old one's
// scene so far, and takes its place only when it has a picture.

/* global make, stored */
/* exported makeGame */

/**
 * @param {object} hear
 * @param {(text: string) => void} hear.printed
 * @param {(panic: {text: string, file?: string, line?: number}) => void} hear.stopped
 * @param {() => void} hear.run Ctrl+Enter, pressed in the game
 * @param {(isWide: boolean) => void} hear.shape
 */
function makeGame(hear) {
  /** In ticks. */
  const REMEMBER_EVERY = 60;
  const screen = make("div", { className: "screen" }, make("p", {}, "Press Run, and your game appears here."));
  const slider = make("input", { type: "range", min: "0", max: "0", value: "0", disabled: true, ariaLabel: "Rewind" });
  const tick = make("span", { className: "tick" });
  const again = make("button", { onclick: () => (isOwn ? play(run, "") : play(run, sceneSoFar)), disabled: true }, "New game");
  const element = make("div", { className: "player" }, screen, make("div", { className: "bar" }, slider, tick, again));

  /** @type {HTMLIFrameElement | undefined} */
  let shown;
  /** The frames that are yet to show a picture, and how to tell of that. @type {Map<HTMLIFrameElement, (hasStarted: boolean) => void>} */
  const coming = new Map();
  let run = 0;
  let key = "";
  let sceneSoFar = "";
  /** False while a rule's scene has the screen. */
  let isOwn = true;

  const player = () => /** @type {Window & {player?: PlayerHandle} | null | undefined} */ (shown?.contentWindow)?.player;

  /** Notes where the learner's own game has got to. One that has stopped keeps what was known. */
  function remember() {
    if (isOwn) sceneSoFar = player()?.scene() ?? sceneSoFar;
    stored.set(key, sceneSoFar);
    return sceneSoFar;
  }

  /**
   * @param {number} build
   * @param {string} scene
   * @param {boolean} [isRule] a rule's scene is played in real time, and the learner's own at once
   * @returns {Promise<boolean>} whether it has taken the screen
   */
  function play(build, scene, isRule = false) {
    const address = `/player/index.html?step=your_step${build}&framed&workbench${isRule ? "" : "&resume"}#${new URLSearchParams({ scene })}`;
    const frame = make("iframe", { src: address, title: "Your game", className: "coming" });
    for (const settle of coming.values()) settle(false);
    screen.append(frame);
    return new Promise((done) =>
      coming.set(frame, (hasStarted) => {
        coming.delete(frame);
        done(hasStarted);
        if (!hasStarted) return frame.remove();
        const hadFocus = document.activeElement === shown;
        for (const old of [...screen.children].filter((child) => child !== frame)) old.remove();
        [shown, run, isOwn, frame.className] = [frame, build, !isRule, ""];
        if (isOwn) sceneSoFar = scene;
        again.textContent = isOwn ? "New game" : "Back to mine";
        again.disabled = slider.disabled = false;
        showTick();
        if (hadFocus) frame.focus();
      }),
    );
  }

  addEventListener("message", ({ source, data }) => {
    const frame = [shown, ...coming.keys()].find((frame) => frame?.contentWindow === source);
    if (!frame) return;
    const message = /** @type {PlayerMessage} */ (data);
    if (message.type === "printed") hear.printed(message.text);
    else if (message.type === "shape") hear.shape(message.width > message.height);
    else if (message.type === "run") hear.run();
    else if (message.type === "started") coming.get(frame)?.(true);
    else if (message.type === "unbuilt") coming.get(frame)?.(false);
    else if (message.type === "stop" || message.type === "panic") {
      if (message.type === "stop") coming.get(frame)?.(true);
      hear.stopped(message);
    }
  });

  function showTick() {
    const status = player()?.status() ?? { tick: 0, last: 0 };
    // A game that gets stuck cannot be asked for its scene, so one is taken now and then.
    if (Math.floor(status.last / REMEMBER_EVERY) > Math.floor(Number(slider.max) / REMEMBER_EVERY)) remember();
    Object.assign(slider, { max: `${status.last}`, value: `${status.tick}` });
    slider.ariaValueText = tick.textContent = `tick ${status.tick}`;
  }
  setInterval(() => shown && showTick(), 100);
  slider.addEventListener("input", () => (player()?.seek(Number(slider.value)), showTick()));
  addEventListener("pagehide", remember);

  return {
    element,
    /** Each step of each project has a game of its own. @param {string} name */
    belongTo(name) {
      key = `game/${name}`;
      sceneSoFar = stored.get(key) ?? "";
    },
    /** Carries the game on under a build, which need not have ended yet. @param {number} build */
    resume: (build) => play(build, remember()),
    /** @param {string} scene */
    playRule: (scene) => (remember(), play(run, scene, true)),
  };
}
