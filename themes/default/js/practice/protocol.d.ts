/** What the page and the runners say to each other. `coursegen/practice/grader/protocol.py` is the other side. */

export interface Check {
  id: string;
  test: string;
  stdin?: string;
  prints?: string;
  /** A test in the test file. */
  case?: string;
}

/** An earlier run block. */
export interface Replay {
  code: string;
  fails: boolean;
}

/** An exercise or a run block, as its `data-program` holds it. */
export interface Program {
  language: "python" | "sql" | "js" | "dom";
  /** By language: python, sql, or any of html, css and js. */
  code: Record<string, string>;
  replays?: Replay[];
  checks?: Check[];
  /** The name in the working folder, and the path in the site. */
  files?: [string, string][];
  testFile?: string;
  module?: string;
  orderMatters?: boolean;
  /** Its last expression is shown. */
  isBlock?: boolean;
  /** A block's place among its lesson's. One that continues replays those before it. */
  position?: number;
  continues?: boolean;
  isForInstructors?: boolean;
  fails?: boolean;
  stdin?: string;
}

export interface Verdict {
  id: string;
  passed: boolean;
  message: string;
  reason?: string;
  line?: number;
  stdin?: string;
  expected?: string;
  printed?: string;
}

export interface Table {
  columns: string[];
  rows: (string | null)[][];
  total?: number;
  note?: string;
}

export interface Result {
  error?: string;
  line?: number;
  missing?: string;
  needsInput?: boolean;
  /** The next program needs a new interpreter. */
  isSpent?: boolean;
  checks: Verdict[];
  table?: Table;
}

export type Emit = (kind: string, text: string) => void;

/** How a runner reaches the page. */
export interface Session {
  signal: AbortSignal;
  /** stdout, stderr, figure, drawing, table, truncated, timers, or clear. */
  emit: Emit;
  /** What is being fetched, and the bytes so far. An empty name means that the code is now running. */
  progress: (name: string, bytes: number) => void;
  /** Where a `dom` program is shown. */
  stage?: HTMLElement;
}

export interface Wheel {
  file_name: string;
  sha256: string;
}

export interface LockFile {
  packages: Record<string, Wheel & { imports: string[]; depends: string[] }>;
}

/** `runtime.json`, which `coursegen/targets/site/practice.py` writes. */
export interface Runtime {
  libraries: Record<"python" | "editor" | "parser", { url: string; files: Record<string, string> }>;
  wheelsUrl: string;
  vendoredWheels: Record<string, Wheel> | null;
  /** Those that only a vendored site has. */
  addedPackages: LockFile["packages"];
  bootstrap: string;
  grader: Record<string, string>;
  outputLimit: number;
  seconds: number;
  secondsWithPackages: number;
}

/** A `web` program, ready for the sandbox. */
export interface WebJob {
  /** The global through which prepared scripts reach the harness. */
  hook: string;
  html: string;
  css: string;
  scripts: string[];
  checks: string[];
  outputLimit: number;
}
