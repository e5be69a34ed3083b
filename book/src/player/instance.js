// Makes an instance of a step's WebAssembly, and answers the calls that
// `shared/kit/src/platform/web.rs` makes. miniquad's gl.js and quad-snd's audio.js, which
// `cargo course web` copies, answer the rest.

/* global importObject */
/* exported asArguments, explainError, instantiate, replayStep */

/**
 * The functions that the kit calls by name. Each takes text, and gives text, bytes or nothing.
 * @typedef {Record<string, (...args: string[]) => string | Uint8Array | null | void>} HostFunctions
 */

/**
 * A step takes its command line as text, with one flag on each line.
 * @param {string[]} flags
 */
const asArguments = (flags) => flags.map((flag) => flag.replace(/\s/g, " ")).join("\n");

/**
 * Makes a copy of a step that has not yet started.
 * @param {WebAssembly.Module} program
 * @param {WebAssembly.ModuleImports} env
 * @param {HostFunctions} host
 */
async function instantiate(program, env, host) {
  /** @type {string[]} */
  const args = [];
  const decoder = new TextDecoder();
  /** @type {Uint8Array} */
  let reply = new Uint8Array();
  const page = {
    push(/** @type {number} */ address, /** @type {number} */ length) {
      args.push(decoder.decode(new Uint8Array(memory.buffer, address, length)));
    },
    /** @returns {number} 0 for no reply, 1 for a reply, and 2 if the reply is an error */
    run() {
      const [name, ...rest] = args.splice(0);
      try {
        const result = host[name](...rest) ?? null;
        reply = result instanceof Uint8Array ? result : new TextEncoder().encode(result ?? "");
        return result === null ? 0 : 1;
      } catch (error) {
        reply = new TextEncoder().encode(error instanceof Error ? error.message : `${error}`);
        return 2;
      }
    },
    reply_length: () => reply.length,
    copy_reply: (/** @type {number} */ address) =>
      new Uint8Array(memory.buffer).set(reply, address),
  };

  const { exports } = await WebAssembly.instantiate(program, { env, page });
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  return exports;
}

/**
 * Runs a spare copy of a step to its end, leaving any game in play alone. It must open no window,
 * so its flags have `--replay`, or it is asked for its description.
 * @param {WebAssembly.Module} program
 * @param {HostFunctions} host
 * @param {WebAssembly.ModuleImports} [env]
 * @returns {Promise<string | undefined>} why it stopped, if it was at fault
 */
async function replayStep(program, host, env = importObject.env) {
  /** @type {string | undefined} */
  let failure;
  const { main } = await instantiate(program, env, {
    ...host,
    stop: (reason) => {
      failure ??= reason;
    },
  });
  try {
    /** @type {() => void} */ (main)();
  } catch (error) {
    failure ??= explainError(error);
  }
  return failure;
}

/**
 * Puts what a call into a game has thrown into words for its author.
 * @param {unknown} error
 */
function explainError(error) {
  // Either the browser's stack fills first, or Rust's own, which is at the edge of its memory.
  const STACK_OVERFLOW = /call stack size|too much recursion|out of bounds/i;
  if (!STACK_OVERFLOW.test(`${error}`)) return `The program stopped: ${error}`;
  return (
    "The game was stopped, as its stack overflowed. " +
    "Look for a function that calls itself without end, or two that call each other."
  );
}
