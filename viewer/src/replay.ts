// What is worked out from a recording, which may grow.

import { bisector } from "d3-array";
import { type HierarchyNode, stratify } from "d3-hierarchy";
import { isOnPath, type Recording, type State, type Step, stateOf, type TreeNode } from "./recording";

export type Branch = HierarchyNode<TreeNode>;

export interface Tree {
  root: Branch;
  /** In the order they are written. */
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

/** An attached value by step; NaN where it is not a number. */
export interface Series {
  name: string;
  numbers: number[];
}

const byTick = bisector((step: Step) => step.tick);

export class Replay {
  readonly trees: Tree[] = [];
  names: string[] = [];
  steps: Step[] = [];
  /** The positions of the steps that changed branch, and of those among them that began a flicker. */
  changes: number[] = [];
  flickers: number[] = [];
  /** The positions of the steps that have an error. */
  errors: number[] = [];
  /** One for each node at which a path ever ended, in the order they are written. */
  lanes: Lane[] = [];
  /** The most ends that one path had. */
  widest = 0;
  /** Those of the values that are ever numbers. */
  series: Series[] = [];
  /** How many steps have been dropped from the start, and how often the nodes' counts have come. */
  dropped = 0;
  countings = 0;
  private runsOf = new Map<Branch, Run[]>();

  /** Takes further steps, and the latest counts of the trees. */
  add({ trees, names, steps }: Recording): void {
    for (const [nth, nodes] of trees.entries()) {
      this.trees[nth] ??= treeOf(nodes);
      for (const node of nodes) (this.trees[nth].byId.get(node.id) as Branch).data = node;
    }
    if (trees.length > 0) this.countings += 1;
    this.names = names;
    for (const step of steps) this.addStep(step);
    if (this.lanes.length < this.runsOf.size) {
      const written = this.trees.flatMap((tree) => [...tree.byId.values()]);
      this.lanes = written.map((node) => ({ node, runs: this.runsOf.get(node) ?? [] })).filter(({ runs }) => runs[0]);
    }
  }

  dropOldest(steps: number): void {
    const kept = this.steps.slice(steps);
    this.dropped += steps;
    [this.steps, this.changes, this.flickers, this.errors, this.lanes, this.series] = [[], [], [], [], [], []];
    this.runsOf = new Map();
    this.add({ trees: [], names: this.names, steps: kept });
  }

  toRecording(): Recording {
    const trees = this.trees.map(({ byId }) => [...byId.values()].map((node) => node.data));
    return { trees, names: this.names, steps: this.steps };
  }

  node(step: Step, id: number): Branch {
    return this.trees[step.tree].byId.get(id) as Branch;
  }

  /** The position of the last step up to `tick`, or else of the first. */
  positionOf(tick: number): number {
    return Math.max(0, byTick.right(this.steps, tick) - 1);
  }

  /** The nodes at which the step's path ends, with their marks. */
  tips(step: Step): [Branch, number][] {
    const path = step.marks.filter(([, marks]) => isOnPath(marks));
    // In order of id, a node's child on the path would come right after it.
    const isTip = (id: number, nth: number) => !path[nth + 1] || this.node(step, path[nth + 1][0]).data.parent !== id;
    return path.filter(([id], nth) => isTip(id, nth)).map(([id, marks]) => [this.node(step, id), marks]);
  }

  private addStep(step: Step): void {
    const at = this.steps.push(step) - 1;
    if (step.change !== null) this.changes.push(at);
    if (step.errors.length > 0) this.errors.push(at);
    for (const began of step.flickers.map((ago) => at - ago).sort((a, b) => a - b))
      if (began > (this.flickers.at(-1) ?? -1)) this.flickers.push(began);

    const tips = this.tips(step);
    this.widest = Math.max(this.widest, tips.length);
    for (const [tip, marks] of tips) {
      const runs = this.runsOf.get(tip) ?? [];
      const [last, state] = [runs.at(-1), stateOf(marks)];
      if (last?.to === at && last.state === state) last.to += 1;
      else runs.push({ from: at, to: at + 1, state });
      this.runsOf.set(tip, runs);
    }

    for (const [column, name] of this.names.entries()) {
      const [number, series] = [numberOf(step.values[column] ?? ""), this.series.find((it) => it.name === name)];
      if (series) series.numbers.push(number);
      else if (Number.isFinite(number)) this.series.push({ name, numbers: [...Array(at).fill(Number.NaN), number] });
    }
  }
}

export const isNamed = ({ data }: Branch): boolean => data.kind === "tree" || data.title.startsWith('"');

/** The titles of the labelled nodes and subtrees above `node`, or of all the nodes there if it has none. */
export function wayTo(node: Branch): string[] {
  const above = node.ancestors().slice(1).reverse();
  return (above.some(isNamed) ? above.filter(isNamed) : above).map(({ data }) => data.title);
}

export const placeOf = ({ data }: Branch): string => `${data.file}:${data.line}`;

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
