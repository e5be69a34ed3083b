// Runs a step's WebAssembly, and answers the calls that `shared/kit/src/platform/web.rs` makes.
// miniquad's gl.js and quad-snd's audio.js, which `cargo course web` copies, answer the rest.

/* global importObject, plugins, register_plugins, wasm_memory:writable, wasm_exports:writable */
/* exported replayStep, runStep, wasm_exports, wasm_memory */

/**
 * The functions that the kit calls by name. Each takes text, and gives text, bytes or nothing.
 * @typedef {Record<string, (...words: string[]) => string | Uint8Array | null | void>} Answers
 */

/**
 * Makes a copy of a step that has not yet started.
 * @param {WebAssembly.Module} program
 * @param {WebAssembly.ModuleImports} env
 * @param {Answers} answers
 */
async function instantiate(program, env, answers) {
  /** @type {string[]} */
  const words = [];
  /** @type {Uint8Array} */
  let reply = new Uint8Array();
  const page = {
    push(/** @type {number} */ address, /** @type {number} */ length) {
      words.push(new TextDecoder().decode(new Uint8Array(memory.buffer, address, length)));
    },
    /** @returns {number} 0 for no reply, 1 for a reply, and 2 if the reply is an error */
    run() {
      const [name, ...rest] = words.splice(0);
      try {
        const answer = answers[name](...rest) ?? null;
        reply = answer instanceof Uint8Array ? answer : new TextEncoder().encode(answer ?? "");
        return answer === null ? 0 : 1;
      } catch (error) {
        reply = new TextEncoder().encode(error instanceof Error ? error.message : `${error}`);
        return 2;
      }
    },
    reply_length: () => reply.length,
    copy_reply: (/** @type {number} */ address) => new Uint8Array(memory.buffer).set(reply, address),
  };

  const { exports } = await WebAssembly.instantiate(program, { env, page });
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  return exports;
}

/**
 * Runs a spare copy of a step to its end, leaving any game in play alone. Its flags must have
 * `--replay`, so that it opens no window.
 * @param {WebAssembly.Module} program
 * @param {Answers} answers
 * @returns {Promise<string | undefined>} why it stopped, if it was at fault
 */
async function replayStep(program, answers) {
  /** @type {string | undefined} */
  let fault;
  const { main } = await instantiate(program, importObject.env, { ...answers, stop: (why) => void (fault ??= why) });
  try {
    /** @type {() => void} */ (main)();
  } catch (error) {
    fault ??= `The program stopped: ${error}`;
  }
  return fault;
}

/**
 * Starts a step. It is paused until `play` is called, and its clock stands still while it is.
 * @param {WebAssembly.Module} program
 * @param {Answers} answers `stop` is called at most once, and nothing is after it
 */
async function runStep(program, answers) {
  let stopped = false;
  let playing = false;
  let seconds = 0;
  /** @type {number | undefined} */
  let lastFrame;

  /** @param {string} why */
  function stop(why) {
    if (!stopped) answers.stop(why);
    stopped = true;
  }

  register_plugins(plugins);
  const env = { ...importObject.env, now: () => seconds };
  const exports = await instantiate(program, env, { ...answers, stop });
  wasm_memory = /** @type {WebAssembly.Memory} */ (exports.memory);

  // A program that has panicked is in no state to be called again, by us or by gl.js.
  /** @type {typeof wasm_exports} */
  const game = {};
  for (const [name, call] of Object.entries(exports)) {
    if (typeof call !== "function") continue;
    game[name] = (...numbers) => {
      try {
        return stopped ? 0 : call(...numbers);
      } catch (error) {
        stop(`The program stopped: ${error}`);
        return 0;
      }
    };
  }

  wasm_exports = {
    ...game,
    frame() {
      const now = Number(document.timeline.currentTime) / 1000;
      if (playing) seconds += now - (lastFrame ?? now);
      lastFrame = now;
      return playing ? game.frame() : 0;
    },
    // A canvas is wiped when it changes size.
    resize: (width, height) => (game.resize(width, height), game.frame()),
  };

  game.main();
  // The first picture. No time has passed, so a scene has set its board and made no move.
  game.frame();
  game.frame();

  return {
    /** @param {boolean} wanted */
    play(wanted) {
      if (wanted !== playing) lastFrame = undefined;
      playing = wanted;
    },
    /** Runs a frame in which no time passes. */
    redraw: () => game.frame(),
    stop,
  };
}
