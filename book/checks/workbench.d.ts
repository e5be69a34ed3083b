// As much of Ace as the workbench uses, and what `cargo course learn --browser` answers.

type AcePosition = { row: number; column: number };
type AceRange = { start: AcePosition; end: AcePosition };

interface AceSession {
  doc: {
    getValue(): string;
    setValue(text: string): void;
    indexToPosition(index: number): AcePosition;
    replace(range: AceRange, text: string): void;
  };
  selection: {
    getCursor(): AcePosition;
    moveTo(row: number, column: number): void;
    getRange(): AceRange;
    setRange(range: AceRange, isBackwards?: boolean): void;
  };
  getLine(row: number): string;
  getLength(): number;
  getTabString(): string;
  insert(position: AcePosition, text: string): void;
  findMatchingBracket(position: AcePosition): AcePosition | null;
  getValue(): string;
  setOptions(options: object): void;
  on(event: "change", listener: () => void): void;
  setAnnotations(notes: { row: number; text: string; type: string }[]): void;
  addMarker(range: object, className: string, kind: string): number;
  removeMarker(marker: number): void;
}

interface AceEditor {
  commands: {
    addCommand(command: object): void;
    removeCommand(name: string): void;
    on(event: "afterExec", listener: (event: { command: { name: string }; args: string }) => void): void;
  };
  session: AceSession;
  on(event: "paste", listener: (paste: { text: string }) => void): void;
  textInput: { getElement(): HTMLTextAreaElement };
  setOptions(options: object): void;
  setSession(session: AceSession): void;
  getCursorPosition(): { row: number };
  gotoLine(line: number, column: number, animate: boolean): void;
  scrollToLine(row: number, centre: boolean, animate: boolean): void;
  find(text: string, options: object): object | undefined;
  resize(force?: boolean): void;
  renderer: { scrollCursorIntoView(): void };
  isFocused(): boolean;
  focus(): void;
  undo(): void;
}

declare const ace: {
  edit(host: Element): AceEditor;
  createEditSession(text: string, mode: string): AceSession;
  require(name: "ace/range"): { Range: new (...ends: number[]) => object };
};

/** An error or a warning of the compiler's. */
interface Diagnostic {
  isError: boolean;
  summary: string;
  text: string;
  file: string | null;
  line: number | null;
}

/** What stopped the game in the page. */
interface Stop {
  text: string;
  file?: string;
  line?: number;
}

/** A file as it is on disk. */
interface DiskText {
  version: string;
  text: string;
}

/** A hint, our lines shuffled, or our code. */
interface Help {
  title: string;
  text: string;
  answerTo: number | null;
}

/** A turn that has just passed. */
interface Review {
  heading: string;
  theirs: string;
  ours: string;
  why: string;
  clippy: string;
}

type Tone = "wrong" | "neutral" | "right";
type Way = "checkpoints" | "gaps" | "task";

interface Replies {
  place:
    | { kind: "select" | "insert" | "made"; start: number; end?: number; indent?: number }
    | { kind: "notFound" };
  toggle: { isMade: boolean; texts: Record<string, string> } | null;
  state: {
    folder: string;
    title: string;
    step: string | null;
    page: string | null;
    hasNext: boolean;
    isExercise: boolean;
    canReturn: boolean;
    way: Way | null;
    nextReplacesCode: boolean;
    lastChange: "code" | "task" | null;
    undoReplacesCode: boolean;
    deleted: string[];
    /** There is no text for a version that the page has. */
    files: Record<string, { version: string; text: string | null }>;
  };
  save: { version: string } | { clash: DiskText };
  keep: { notice: string };
  rename: object;
  delete: object;
  restore: object;
  build: { errors: Diagnostic[]; advice: { text: string; address: string } | null };
  judge: {
    tone: Tone;
    headline: string;
    details: string;
    tally: string;
    scene: string | null;
    hints: Help[];
    review: Review | null;
    done: string[];
    isFinished: boolean;
    ticked: number[];
    confirmable: number | null;
    isAboutStop: boolean;
    warnings: Diagnostic[];
  };
  verdict: Replies["judge"];
  confirm: object;
  see_answer: object;
  way: object;
  practise: object;
  reset: { notice: string };
  catch_up: { notice: string };
  undo: { notice: string };
  next: { notice: string };
}
