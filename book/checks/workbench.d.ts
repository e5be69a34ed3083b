// As much of Ace as the workbench uses, and what `cargo course learn --browser` answers.

interface AceSession {
  doc: { getValue(): string; setValue(text: string): void; getAllLines(): string[] };
  selection: { getCursor(): { row: number; column: number }; moveTo(row: number, column: number): void };
  getValue(): string;
  setOptions(options: object): void;
  on(event: "change", listener: () => void): void;
  setAnnotations(notes: { row: number; text: string; type: string }[]): void;
  addMarker(range: object, className: string, kind: string): number;
  removeMarker(marker: number): void;
}

interface AceEditor {
  commands: { addCommand(command: object): void; removeCommand(name: string): void };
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
interface Said {
  isError: boolean;
  summary: string;
  text: string;
  file: string | null;
  line: number | null;
  advice: { heading: string; address: string; paragraphs: string[] } | null;
}

interface Replies {
  state: {
    folder: string;
    title: string;
    step: string | null;
    page: string | null;
    nextPage: string | null;
    /** There is no text for a version that the page has. */
    files: Record<string, { version: string; text: string | null }>;
  };
  save: { version?: string; beside?: string };
  build: { said: Said[] };
  judge: {
    held: number;
    due: number;
    later: number;
    setAside: string;
    failure: { name: string; text: string; hints: string[] | null; scene: string | null } | null;
    hints: string[];
    isFinished: boolean;
    checkpoints: number | null;
  };
  catch_up: { backup: string };
  next: object;
}
