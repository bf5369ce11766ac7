// The recording as bt-core's `debug/page/mod.rs` writes it.

export interface Recording {
  trees: TreeNode[][];
  /** The names of the attached values. */
  names: string[];
  steps: Step[];
}

export interface TreeNode {
  id: number;
  parent: number | null;
  kind: string;
  arm: string;
  title: string;
  source: string;
  file: string;
  line: number;
  forcible: boolean;
  literals: Literal[];
  successes: number;
  failures: number;
  running: number;
  halts: number;
  /** Only for a node that calls the user's code, and has been timed. */
  time: Time | null;
}

export interface Literal {
  position: number;
  noun: string;
  text: string;
}

/** In nanoseconds, and without the time of the node's children. */
export interface Time {
  /** How many ticks were timed. */
  ticks: number;
  total: number;
  longest: number;
  longestTick: number;
}

/** One tick, or one halt of the whole tree. */
export interface Step {
  tick: number;
  tree: number;
  /** In order of id, for the nodes that did something. */
  marks: [id: number, marks: number][];
  scores: [id: number, score: string][];
  /** By position in `names`; empty where none was attached. */
  values: string[];
  errors: [id: number, text: string][];
  /** The node whose error ended the tick. */
  endedBy: number | null;
  change: string | null;
  blamed: number[];
  /** How many steps back each flicker began that this one completes. */
  flickers: number[];
}

const RESULT = 0b11;
const RUNS = 1 << 2;
const HALTED = 1 << 3;
const ON_PATH = 1 << 8;
const NOTES = {
  started: 1 << 4,
  "fell due": 1 << 5,
  blocked: 1 << 6,
  "had an event": 1 << 12,
  resumed: 1 << 13,
  "held by its running child": 1 << 14,
};

export type State = "idle" | "failure" | "success" | "running" | "halted";

/** How a node stands at the end of a step. */
export function stateOf(marks: number): State {
  if (marks & RUNS) return "running";
  const result = marks & RESULT;
  if (result === 1) return "failure";
  if (result === 2) return "success";
  if (marks & HALTED) return "halted";
  return result ? "running" : "idle";
}

/** All that a node did in a step, in words. */
export function wordsOf(marks: number): string {
  const state = stateOf(marks);
  const notes = Object.entries(NOTES).filter(([, bit]) => marks & bit);
  const restarted = marks & HALTED && state !== "halted" ? ["halted"] : [];
  return [...restarted, ...notes.map(([note]) => note), state === "idle" ? "not ticked" : state].join(", ");
}

export const isOnPath = (marks: number): boolean => (marks & ON_PATH) !== 0;
export const wasHalted = (marks: number): boolean => (marks & HALTED) !== 0;
export const isHalt = (step: Step): boolean => !step.marks.some(([, marks]) => isOnPath(marks));
export const erredIn = (step: Step): number[] => step.errors.map(([id]) => id);
export const ticksOf = (node: TreeNode): number => node.successes + node.failures + node.running;
