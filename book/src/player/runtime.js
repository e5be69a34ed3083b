// Runs a step as a game: its clock, its frames, and its restart after a panic.

/* global explainError, importObject, instantiate, wasm_memory:writable, wasm_exports:writable */
/* exported runStep, wasm_exports, wasm_memory */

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
 * @param {HostFunctions} host `stop` is called at most once, and nothing is after it
 */
async function runStep(program, host) {
  const RESUMED = "the game so far";
  /**
   * The playground's builds read the clock inside every loop. A call into the game is stuck once it
   * has lasted this long, and read the clock this often.
   */
  const STUCK_AFTER = { milliseconds: 4000, clockReads: 500 };
  let currentCall = { startedAt: 0, clockReads: 0 };
  /** Of what one call into the game prints, this many characters are kept, from the end. */
  const MAX_PRINTED_LENGTH = 20_000;
  let printed = "";
  /** A picture that is still gets no more frames after this long, until there is some input. */
  const SLEEP_AFTER = { seconds: 2, frames: 10 };
  let stillSince = { seconds: 0, frames: 0 };
  let stopped = false;
  let playing = false;
  let seconds = 0;
  /** @type {number | undefined} */
  let lastFrame;
  /** @type {typeof wasm_exports} */
  let game = {};
  /** True while there is no copy that can be called, from here or by gl.js. */
  let isDead = true;
  /** Has this copy drawn a frame? */
  let hasDrawn = false;
  /** @type {Promise<void> | undefined} */
  let starting;
  /** @type {Crash | undefined} */
  let crash;
  /** @type {string | undefined} The scene that the next copy starts from. */
  let sceneToResume;
  let status = { tick: 0, last: 0, flags: [""] };
  /** @type {HostFunctions} Host functions that apply only to the frame that is being run. */
  let frameOverrides = {};

  /** gl.js asks for no more frames while its `blocking_event_loop` is set. */
  function wake() {
    stillSince = { seconds, frames: 0 };
    if (!window.blocking_event_loop) return;
    window.blocking_event_loop = false;
    lastFrame = undefined;
    /** @type {() => void} */ (importObject.env.sapp_schedule_update)();
  }

  function frame() {
    const time = Number(document.timeline.currentTime) / 1000;
    if (playing && !isDead) {
      seconds += time - (lastFrame ?? time);
      game.frame();
    }
    lastFrame = time;
    stillSince.frames += 1;
    const isAsleep =
      stillSince.frames > SLEEP_AFTER.frames && seconds - stillSince.seconds > SLEEP_AFTER.seconds;
    window.blocking_event_loop = !playing || isDead || isAsleep;
    return 0;
  }

  function flushPrinted() {
    if (printed !== "") host.printed?.(printed.slice(-MAX_PRINTED_LENGTH));
    printed = "";
  }

  /** @param {string} reason */
  function stop(reason) {
    flushPrinted();
    // This comes first, or an event that the host sets off would enter the game in mid-call.
    isDead = true;
    if (!stopped) host.stop(reason);
    stopped = true;
  }

  /** @type {HostFunctions} */
  const runtimeHost = {
    stop,
    printed(text) {
      // A loop that prints turns slowly, and would take long to read the clock often enough.
      currentCall.clockReads += 1;
      printed += text;
      if (printed.length > 2 * MAX_PRINTED_LENGTH) printed = printed.slice(-MAX_PRINTED_LENGTH);
    },
    arguments() {
      const flags = `${host.arguments() ?? ""}`.split("\n").filter((flag) => flag !== "");
      if (sceneToResume === undefined) return flags.join("\n");
      return [
        ...flags.filter((flag) => !/^--(scene|skip|resume)\b/.test(flag)),
        `--resume=${RESUMED}`,
      ].join("\n");
    },
    file: (name) => (name === RESUMED ? sceneToResume : host.file(name)),
    status(tick, last, flags) {
      hasDrawn = true;
      status = { tick: Number(tick), last: Number(last), flags: flags.split(" ") };
      if (!status.flags.includes("still")) stillSince = { seconds, frames: 0 };
      host.frameEnded?.();
      if (!status.flags.includes("failed")) crash = undefined;
    },
    crashed(text, message, file, line, tick, scene) {
      if (host.isForPlayer?.()) return stop(text);
      // A copy that panics before its first picture was started too late.
      if (crash && !hasDrawn) {
        if (crash.back >= crash.panic.tick) return stop(crash.text);
        crash.back *= 2;
      } else {
        if (tick === "0") return stop(text);
        crash = { text, panic: { message, file, line: Number(line), tick: Number(tick) }, back: 1 };
        host.panicked?.(message, file, line, tick);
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
    currentCall.clockReads += 1;
    if (
      currentCall.clockReads < STUCK_AFTER.clockReads ||
      performance.now() - currentCall.startedAt < STUCK_AFTER.milliseconds
    ) {
      return seconds;
    }
    stop("The game was stopped, as it seemed to be stuck. Look for a loop that never ends.");
    throw new Error("stuck");
  }

  async function start() {
    // gl.js keeps its context, its listeners and its loop from one copy to the next.
    /** @type {WebAssembly.ModuleImports} */
    const alreadySetUp = "main" in game ? { init_webgl() {}, run_animation_loop() {} } : {};
    const env = { ...importObject.env, ...alreadySetUp, now };
    const combinedHost = new Proxy(host, {
      get: (_, /** @type {string} */ name) =>
        frameOverrides[name] ?? runtimeHost[name] ?? host[name],
    });
    const exports = await instantiate(program, env, combinedHost);
    wasm_memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    game = {};
    for (const [name, call] of Object.entries(exports)) {
      if (typeof call !== "function") continue;
      game[name] = (...numbers) => {
        currentCall = { startedAt: performance.now(), clockReads: 0 };
        if (name !== "frame") wake();
        try {
          return isDead ? 0 : call(...numbers);
        } catch (error) {
          if (!isDead) stop(explainError(error));
          return 0;
        } finally {
          flushPrinted();
        }
      };
    }
    wasm_exports = {
      ...game,
      frame,
      // A canvas is wiped when it changes size.
      resize(width, height) {
        game.resize(width, height);
        return game.frame();
      },
    };

    isDead = stopped;
    hasDrawn = false;
    game.main();
    // The first picture. No time has passed, so a scene has set its board and made no move.
    game.frame();
    game.frame();
  }

  /** Waits until a copy is running, or none can. */
  async function settle() {
    let awaited;
    while (awaited !== starting) {
      awaited = starting;
      await starting;
    }
  }

  /**
   * Runs a frame in which no time passes.
   * @param {HostFunctions} wanted
   */
  function redraw(wanted = {}) {
    frameOverrides = wanted;
    game.frame();
    frameOverrides = {};
    if (!status.flags.includes("still")) wake();
  }

  /** A scene that plays to this very moment, or into the panic that is showing. */
  function scene() {
    let text = sceneToResume ?? "";
    redraw({
      wantsScene: () => "yes",
      sceneSoFar: (soFar) => {
        text = soFar;
      },
    });
    return text;
  }

  starting = start();
  await settle();

  return {
    /** @param {boolean} wanted */
    play(wanted) {
      if (wanted !== playing) lastFrame = undefined;
      playing = wanted;
      if (playing) wake();
    },
    redraw: () => redraw(),
    stop,
    scene,
    /** Goes to a tick that has been played, and waits there for a key or `playOn`. */
    seek: (/** @type {number} */ tick) => redraw({ wantsTick: () => `${tick}` }),
    playOn: () => redraw({ wantsToPlay: () => "yes" }),
    status: () => ({
      tick: status.tick,
      last: status.last,
      isPaused: status.flags.includes("paused"),
      panic: crash?.panic,
    }),
    /** Has the game asked about this input, which would otherwise be the browser's? */
    uses: (/** @type {"tab" | "wheel"} */ input) => status.flags.includes(input),
    /**
     * Starts again, waiting at the end of a scene: by default the same program, and the game so
     * far. It works after `stop` too.
     * @param {WebAssembly.Module} newProgram
     * @param {string} [from]
     */
    async restart(newProgram = program, from) {
      await settle();
      sceneToResume = from ?? scene();
      program = newProgram;
      crash = undefined;
      stopped = false;
      isDead = true;
      starting = start();
      await settle();
    },
  };
}
