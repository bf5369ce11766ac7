// What is worked out once from a recording.

import { type HierarchyNode, stratify } from "d3-hierarchy";
import { isOnPath, type Recording, type State, type Step, stateOf, type TreeNode, wasHalted } from "./recording";

/** A branch that is left and taken again within this many ticks flickers. */
const FLICKER_TICKS = 2;

export type Branch = HierarchyNode<TreeNode>;

export interface Tree {
  root: Branch;
  byId: Map<number, Branch>;
}

/** Successive steps, `to` excluded, in which a path ended at one node in one state. */
export interface Run {
  from: number;
  to: number;
  state: State;
}

export interface Lane {
  node: Branch;
  runs: Run[];
}

/** An attached value that is a number, by step; NaN where it is not. */
export interface Series {
  name: string;
  numbers: number[];
}

export class Replay {
  readonly steps: Step[];
  readonly names: string[];
  readonly trees: Tree[];
  /** The positions of the steps that changed branch, and of those among them that began a flicker. */
  readonly changes: number[];
  readonly flickers: number[];
  /** The positions of the steps that have an error. */
  readonly errors: number[];
  /** One for each node at which a path ever ended, in the order they are written. */
  readonly lanes: Lane[];
  readonly series: Series[];

  constructor({ trees, names, steps }: Recording) {
    this.steps = steps;
    this.names = names;
    this.trees = trees.map(treeOf);
    this.changes = steps.flatMap((step, at) => (step.change === null ? [] : [at]));
    this.flickers = this.changes.filter((at, nth) => this.flickersAt(at, this.changes[nth + 1]));
    this.errors = steps.flatMap((step, at) => (step.errors.length > 0 ? [at] : []));
    this.lanes = this.findLanes();
    this.series = names
      .map((name, column) => ({ name, numbers: steps.map((step) => numberOf(step.values[column])) }))
      .filter(({ numbers }) => numbers.some(Number.isFinite));
  }

  node(step: Step, id: number): Branch {
    return this.trees[step.tree].byId.get(id) as Branch;
  }

  /** The nodes at which the step's path ends, with their marks. */
  tips(step: Step): [Branch, number][] {
    const path = step.marks.filter(([, marks]) => isOnPath(marks));
    // In order of id, a node's child on the path would come right after it.
    const isTip = (id: number, nth: number) => !path[nth + 1] || this.node(step, path[nth + 1][0]).data.parent !== id;
    return path.filter(([id], nth) => isTip(id, nth)).map(([id, marks]) => [this.node(step, id), marks]);
  }

  private flickersAt(change: number, next: number | undefined): boolean {
    if (next === undefined || next - change > FLICKER_TICKS) return false;
    const [before, during, after] = [change - 1, change, next].map((at) => this.steps[at]);
    if (before.tree !== during.tree || before.tree !== after.tree) return false;
    if ([before, during, after].some((step) => step.endedBy !== null)) return false;

    const halts = (step: Step) => step.marks.some(([, marks]) => wasHalted(marks));
    const wasRunning = this.tips(before).some(([, marks]) => stateOf(marks) === "running");
    // A short action that follows a finished one, and finishes too, is only a loop going round.
    if (wasRunning && !halts(during) && !halts(after)) return false;

    const [meanwhile, again] = [new Map(during.marks), new Map(after.marks)];
    const wasLeft = (marks = 0) => !isOnPath(marks) || wasHalted(marks);
    return before.marks.some(
      ([id, marks]) => isOnPath(marks) && wasLeft(meanwhile.get(id)) && isOnPath(again.get(id) ?? 0),
    );
  }

  private findLanes(): Lane[] {
    const runsOf = new Map<Branch, Run[]>();
    this.steps.forEach((step, at) => {
      for (const [tip, marks] of this.tips(step)) {
        const runs = runsOf.get(tip) ?? [];
        const [last, state] = [runs.at(-1), stateOf(marks)];
        if (last?.to === at && last.state === state) last.to += 1;
        else runs.push({ from: at, to: at + 1, state });
        runsOf.set(tip, runs);
      }
    });
    const written = this.trees.flatMap((tree) => [...tree.byId.values()]);
    return written.map((node) => ({ node, runs: runsOf.get(node) ?? [] })).filter(({ runs }) => runs.length > 0);
  }
}

function treeOf(nodes: TreeNode[]): Tree {
  const root = stratify<TreeNode>()
    .id((node) => String(node.id))
    .parentId((node) => node.parent?.toString())(nodes);
  const byId = new Map<number, Branch>();
  root.eachBefore((node) => byId.set(node.data.id, node));
  return { root, byId };
}

function numberOf(value: string): number {
  if (value === "true" || value === "false") return Number(value === "true");
  return value.trim() === "" ? Number.NaN : Number(value);
}
