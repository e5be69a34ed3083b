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
 * A panic, and how the game is being brought back from it.
 * @typedef {object} Crash
 * @property {string} text all that Rust would print
 * @property {{message: string, file: string, line: number, tick: number}} panic
 * @property {number} back how many ticks before it the next copy of the step is to begin
 */

/**
 * Starts a step. It is paused until `play` is called, and its clock stands still while it is.
 * A panic ends a WebAssembly program, so another copy is started, and given the same inputs.
 * @param {WebAssembly.Module} program
 * @param {Answers} answers `stop` is called at most once, and nothing is after it
 */
async function runStep(program, answers) {
  const RESUMED = "the game so far";
  /** The playground's builds ask the time inside every loop. One call that has lasted this long, and asked this often, is stuck. */
  const STUCK = { milliseconds: 4000, askings: 500 };
  let thisCall = { began: 0, askings: 0 };
  let stopped = false;
  let playing = false;
  let seconds = 0;
  /** @type {number | undefined} */
  let lastFrame;
  /** @type {typeof wasm_exports} */
  let game = {};
  /** Is there no copy that can be called, by us or by gl.js? */
  let isDead = true;
  /** Has this copy drawn a frame? */
  let hasDrawn = false;
  /** @type {Promise<void> | undefined} */
  let starting;
  /** @type {Crash | undefined} */
  let crash;
  /** @type {string | undefined} The scene that the next copy starts from. */
  let sceneToResume;
  let status = { tick: 0, last: 0, words: [""] };
  /** @type {Answers} What the page wants of the frame that is being run. */
  let wishes = {};

  /** @param {string} why */
  function stop(why) {
    if (!stopped) answers.stop(why);
    stopped = isDead = true;
  }

  /** @type {Answers} */
  const ours = {
    stop,
    arguments() {
      const flags = `${answers.arguments() ?? ""}`.split("\n").filter((flag) => flag !== "");
      if (sceneToResume === undefined) return flags.join("\n");
      return [...flags.filter((flag) => !/^--(scene|skip|resume)\b/.test(flag)), `--resume=${RESUMED}`].join("\n");
    },
    file: (name) => (name === RESUMED ? sceneToResume : answers.file(name)),
    status(tick, last, words) {
      hasDrawn = true;
      status = { tick: Number(tick), last: Number(last), words: words.split(" ") };
      if (!status.words.includes("trouble")) crash = undefined;
    },
    crashed(text, message, file, line, tick, scene) {
      // A copy that panics before its first picture was started too late.
      if (crash && !hasDrawn) {
        if (crash.back >= crash.panic.tick) return stop(crash.text);
        crash.back *= 2;
      } else {
        if (tick === "0") return stop(text);
        crash = { text, panic: { message, file, line: Number(line), tick: Number(tick) }, back: 1 };
        answers.panicked?.(message, file, line, tick);
      }
      sceneToResume = scene;
      isDead = true;
      starting = Promise.resolve().then(start);
    },
    lastPanic() {
      if (!crash) return null;
      const { message, file, line, tick } = crash.panic;
      return [Math.max(tick - crash.back, 0), tick, line, file, message].join("\n");
    },
  };

  function now() {
    if (++thisCall.askings < STUCK.askings || performance.now() - thisCall.began < STUCK.milliseconds) return seconds;
    stop("The game was stopped, as it seemed to be stuck. Look for a loop that never ends.");
    throw new Error("stuck");
  }

  async function start() {
    // gl.js keeps its context, its listeners and its loop from one copy to the next.
    /** @type {WebAssembly.ModuleImports} */
    const again = "main" in game ? { init_webgl() {}, run_animation_loop() {} } : {};
    const env = { ...importObject.env, ...again, now };
    const all = new Proxy(answers, { get: (_, /** @type {string} */ name) => wishes[name] ?? ours[name] ?? answers[name] });
    const exports = await instantiate(program, env, all);
    wasm_memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    game = {};
    for (const [name, call] of Object.entries(exports)) {
      if (typeof call !== "function") continue;
      game[name] = (...numbers) => {
        thisCall = { began: performance.now(), askings: 0 };
        try {
          return isDead ? 0 : call(...numbers);
        } catch (error) {
          if (!isDead) stop(`The program stopped: ${error}`);
          return 0;
        }
      };
    }
    wasm_exports = {
      ...game,
      frame() {
        const time = Number(document.timeline.currentTime) / 1000;
        if (playing) seconds += time - (lastFrame ?? time);
        lastFrame = time;
        return playing ? game.frame() : 0;
      },
      // A canvas is wiped when it changes size.
      resize: (width, height) => (game.resize(width, height), game.frame()),
    };

    [isDead, hasDrawn] = [stopped, false];
    game.main();
    // The first picture. No time has passed, so a scene has set its board and made no move.
    game.frame();
    game.frame();
  }

  /** Waits until a copy is running, or none can. */
  async function settle() {
    for (let awaited; awaited !== starting; ) await (awaited = starting);
  }

  /**
   * Runs a frame in which no time passes.
   * @param {Answers} wanted
   */
  function redraw(wanted = {}) {
    wishes = wanted;
    game.frame();
    wishes = {};
  }

  /** A scene that plays to this very moment, or into the panic that is showing. */
  function scene() {
    let text = sceneToResume ?? "";
    redraw({ wantsScene: () => "yes", sceneSoFar: (soFar) => void (text = soFar) });
    return text;
  }

  register_plugins(plugins);
  starting = start();
  await settle();

  return {
    /** @param {boolean} wanted */
    play(wanted) {
      if (wanted !== playing) lastFrame = undefined;
      playing = wanted;
    },
    redraw: () => redraw(),
    stop,
    scene,
    /** Goes to a tick that has been played, and waits there for a key or `playOn`. */
    seek: (/** @type {number} */ tick) => redraw({ wantsTick: () => `${tick}` }),
    playOn: () => redraw({ wantsToPlay: () => "yes" }),
    status: () => ({ tick: status.tick, last: status.last, isPaused: status.words.includes("paused"), panic: crash?.panic }),
    /** Has the game asked about this input, which would otherwise be the browser's? */
    uses: (/** @type {"tab" | "wheel"} */ input) => status.words.includes(input),
    /**
     * Starts again, waiting at the end of a scene: by default the same program, and the game so far.
     * It works after `stop` too.
     * @param {WebAssembly.Module} newProgram
     * @param {string} [from]
     */
    async restart(newProgram = program, from) {
      await settle();
      sceneToResume = from ?? scene();
      [program, crash, stopped, isDead] = [newProgram, undefined, false, true];
      starting = start();
      await settle();
    },
  };
}
