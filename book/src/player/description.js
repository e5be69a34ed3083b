// Asks a step what it has: its title, its layouts, and the inputs that it reads.

/* global importObject, replayStep */
/* exported describeStep, recordInputs */

/**
 * The inputs that a game has read so far.
 * @typedef {object} Inputs
 * @property {Set<string>} keys as the kit's `Key` names them
 * @property {boolean} hasTouchControls whether it has buttons of its own, or follows a drag
 * @property {boolean} readsRightClick
 */

/**
 * What a program reports about itself, in `shared/kit/src/describe.rs`.
 * @typedef {object} Description
 * @property {string} title
 * @property {string} opening the text of its opening message, under the heading
 * @property {string | null} fileFlag such as `--levels`
 * @property {boolean} hasUprightLayout
 * @property {Inputs} inputs
 */

/**
 * The host functions that add to `inputs`.
 * @param {Inputs} inputs
 * @returns {HostFunctions}
 */
function recordInputs(inputs) {
  return {
    readsKey(key) {
      inputs.keys.add(key);
    },
    hasTouchControls() {
      inputs.hasTouchControls = true;
    },
    readsRightClick() {
      inputs.readsRightClick = true;
    },
  };
}

/**
 * Asks a spare copy of a step what it has. If that copy panics or gets stuck, this returns what it
 * had reported by then, and the real game shows the failure when it gets there.
 * @param {WebAssembly.Module} program
 * @param {string} name
 */
async function describeStep(program, name) {
  const TIMEOUT_MS = 500;
  /** @type {Description} */
  const description = {
    title: "",
    opening: "",
    fileFlag: null,
    hasUprightLayout: false,
    inputs: { keys: new Set(), hasTouchControls: false, readsRightClick: false },
  };
  /** @type {HostFunctions} */
  const host = {
    ...recordInputs(description.inputs),
    arguments: () => "",
    program: () => name,
    wantsDescription: () => "yes",
    title(title) {
      description.title = title;
    },
    opening(text) {
      description.opening = text;
    },
    fileFlag(flag) {
      description.fileFlag = flag;
    },
    uprightLayout() {
      description.hasUprightLayout = true;
    },
    print() {},
    printed() {},
    warn() {},
  };

  /** @type {number | undefined} */
  let deadline;
  /** The playground's builds read the clock inside every loop, so an endless one ends here. */
  function now() {
    deadline ??= performance.now() + TIMEOUT_MS;
    if (performance.now() > deadline) throw new Error("stuck");
    return 0;
  }

  await replayStep(program, host, { ...importObject.env, now });
  return description;
}
