// The player page's own controls: its short messages, and the buttons for a file and for sound.

/* global asArguments, files, input, replayStep */
/* exported byId, offerFile, rememberSound, toast */

const TOAST_DURATION_MS = 6000;
/**
 * How many bytes of a chosen file are read. It is over any step's limit, so the step refuses a
 * longer one.
 */
const MAX_FILE_BYTES = (64 << 20) + 1;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

let toastTimer = 0;
/** @param {string} text */
function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    byId("toast").textContent = "";
  }, TOAST_DURATION_MS);
}

/**
 * Offers to open a file for the step's own flag. A step reads it only as it starts, so the page
 * keeps it and reloads; but first a spare copy of the step tries it, so that a wrong file ends no
 * game.
 * @param {{flag: string, step: string, fileKey: string}} target
 * @param {WebAssembly.Module} program
 * @param {ChosenFile | undefined} current
 */
function offerFile({ flag, step, fileKey }, program, current) {
  const chooser = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  byId("bar").append(chooser);
  Object.assign(byId("open"), {
    hidden: false,
    textContent: `Open ${flag.slice(2)}`,
    onclick: () => chooser.click(),
  });
  Object.assign(byId("close"), {
    hidden: !current,
    title: `Close ${current?.name}, and play the game's own ${flag.slice(2)}`,
  });
  byId("close").addEventListener("click", () =>
    files.remove(fileKey).finally(() => location.reload()),
  );

  /** @param {File} chosen */
  async function open(chosen) {
    const file = {
      name: chosen.name,
      bytes: new Uint8Array(await chosen.slice(0, MAX_FILE_BYTES).arrayBuffer()),
    };
    // The scene's name has a slash, as no chosen file's can.
    const failure = await replayStep(program, {
      arguments: () => asArguments([`${flag}=${file.name}`, "--replay=no/scene"]),
      program: () => step,
      file: (name) => (name === "no/scene" ? "" : file.bytes),
      print() {},
      warn() {},
    });
    if (failure) return toast(failure);
    await files.store(fileKey, file).catch(() => {
      throw new Error("this browser's storage is blocked or full");
    });
    location.reload();
  }
  chooser.addEventListener("change", async () => {
    const chosen = chooser.files?.[0];
    if (chosen) {
      await open(chosen).catch((error) => toast(`Cannot open ${chosen.name}: ${error.message}`));
    }
    // So that the same file, once fixed, can be chosen again.
    chooser.value = "";
  });
}

/** Returns whether sound starts on. The choice holds for every game, and for the next visit. */
function rememberSound() {
  const KEY = "grid-games-sound";
  const sound = byId("sound");
  const isOn = () => sound.getAttribute("aria-pressed") === "true";
  try {
    sound.setAttribute("aria-pressed", `${localStorage.getItem(KEY) !== "off"}`);
  } catch {
    // Where storage is blocked, the choice lasts for this page.
  }
  input.onKey("F2", () => {
    sound.setAttribute("aria-pressed", `${!isOn()}`);
    try {
      localStorage.setItem(KEY, isOn() ? "on" : "off");
    } catch {
      // As above.
    }
  });
  return isOn();
}
