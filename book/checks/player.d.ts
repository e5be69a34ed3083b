// What miniquad's gl.js and quad-snd's audio.js give the player, and what it tells a chapter.

declare const importObject: { env: WebAssembly.ModuleImports };
declare const plugins: object[];
declare const audio_context: AudioContext | undefined;
declare let wasm_memory: WebAssembly.Memory;
declare let wasm_exports: Record<string, (...numbers: number[]) => number>;
declare var blocking_event_loop: boolean;
declare function register_plugins(plugins: object[]): void;
declare function into_sapp_keycode(code: string): number;

type PlayerMessage =
  | { type: "print" | "printed" | "scene" | "stop" | "summary"; text: string }
  /** The game's size in its own pixels, and the height of what is under it in the page's. */
  | { type: "shape"; width: number; height: number; below: number; hasKeys: boolean }
  | { type: "panic"; text: string; file: string; line: number }
  | { type: "handover" | "run" | "started" | "unbuilt" };

/** What the workbench can call in the player's window. A game that has stopped has no scene. */
interface PlayerHandle {
  scene(): string | undefined;
  seek(tick: number): void;
  status(): { tick: number; last: number };
}

/** What a chapter can ask the player for: what `show` would print, or the scene so far. */
type PlayerRequest = "show" | "scene";
