// Decides when the game runs: while it has the keyboard and can be seen, or is playing a scene.

/* global byId */
/* exported createFocus */

/** @param {boolean} startsInScene */
function createFocus(startsInScene) {
  const canvas = byId("glcanvas");
  const paused = byId("paused");
  const ready = byId("ready");
  let isInScene = startsInScene;
  /** After a scene, nothing falls until the player has looked and made a move. */
  let awaitsPlayer = false;
  let isOnScreen = true;
  /** @type {((isPlaying: boolean) => void) | undefined} */
  let play;

  const take = () => canvas.focus({ preventScroll: true });
  /** A game in a frame waits for a click, since someone may be typing in the page around it. */
  function takeIfFree() {
    if (window === top || document.hasFocus()) take();
  }

  /**
   * A scene plays on while the reader edits. A game waits until they come back, even from the bar.
   */
  function follow(hasFocus = document.hasFocus() && document.activeElement === canvas) {
    if (!play || canvas.hidden) return;
    ready.hidden = !awaitsPlayer;
    paused.hidden = isInScene || awaitsPlayer || (hasFocus && isOnScreen);
    if (paused.hidden) paused.classList.remove("unplayed");
    play(paused.hidden && ready.hidden);
  }

  /** A press always plays on, even in a browser that will not give a frame the focus. */
  function resume() {
    awaitsPlayer = false;
    take();
    follow(true);
  }

  /** @param {(isPlaying: boolean) => void} playOrPause */
  function start(playOrPause) {
    play = playOrPause;
    addEventListener("focus", () => {
      if (document.activeElement === document.body) take();
      follow();
    });
    canvas.addEventListener("focus", () => follow(true));
    for (const target of [window, canvas]) target.addEventListener("blur", () => follow(false));
    // Back may bring this very page out of the page cache, with the focus still on the link that
    // left it.
    addEventListener("pageshow", ({ persisted }) => {
      if (!persisted) return;
      if (window === top) take();
      follow(false);
    });
    new IntersectionObserver((changes) => {
      isOnScreen = Boolean(changes.at(-1)?.isIntersecting);
      if (isOnScreen) return;
      canvas.blur();
      follow(false);
    }).observe(document.body);
    follow();
  }

  byId("cue").hidden = !startsInScene;
  paused.addEventListener("click", resume);
  return {
    start,
    resume,
    take,
    takeIfFree,
    isOnScreen: () => isOnScreen,
    endScene() {
      isInScene = false;
      awaitsPlayer = true;
      follow();
    },
  };
}
