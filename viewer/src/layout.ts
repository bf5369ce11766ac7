// Placing the unfolded nodes of a tree from left to right, with earlier children higher up.

import { hierarchy, tree } from "d3-hierarchy";
import { fitted, widthOf } from "./dom";
import type { Branch } from "./replay";

export const BOX_HEIGHT = 32;
export const TEXT_LEFT = 27;
export const TITLE_FONT = "600 13px system-ui, sans-serif";
export const CAPTION_FONT = "10px system-ui, sans-serif";
const ROW = 43;
const GAP = 44;
const TEXT_WIDTH = 230;
const SCORE_WIDTH = 44;

export interface Box {
  /** Tells it from the boxes of all other nodes, in any tree. */
  key: number;
  node: Branch;
  parent: Box | undefined;
  /** The middle of its left edge. */
  x: number;
  y: number;
  width: number;
  title: string;
  caption: string;
}

type Label = Pick<Box, "key" | "width" | "title" | "caption">;

const labels = new WeakMap<Branch, Label>();
let keys = 0;

function labelOf(node: Branch): Label {
  const known = labels.get(node);
  if (known) return known;
  const { kind, arm, title: whole } = node.data;
  const saysKind = whole.split("<")[0] === kind && !["cond", "act", "task"].includes(kind);
  const title = fitted(whole, TITLE_FONT, TEXT_WIDTH);
  const caption = fitted([saysKind ? "" : kind, arm].filter(Boolean).join(" · "), CAPTION_FONT, TEXT_WIDTH);
  const score = node.parent?.data.kind === "utility" ? SCORE_WIDTH : 0;
  const width = TEXT_LEFT + Math.max(widthOf(title, TITLE_FONT), widthOf(caption, CAPTION_FONT) + score) + 15;
  const label = { key: keys++, width, title, caption };
  labels.set(node, label);
  return label;
}

/** In the order they are written. */
export function layOut(root: Branch, folded: Set<Branch>): Map<Branch, Box> {
  const shown = hierarchy(root, (node) => (folded.has(node) ? undefined : node.children));
  const placed = tree<Branch>()
    .nodeSize([ROW, 1])
    .separation((a, b) => (a.parent === b.parent ? 1 : 1.25))(shown);

  const columns: number[] = [];
  placed.each(({ data, depth }) => {
    columns[depth] = Math.max(columns[depth] ?? 0, labelOf(data).width);
  });
  const boxes = new Map<Branch, Box>();
  placed.eachBefore(({ data: node, depth, x: y }) => {
    const parent = node.parent ? boxes.get(node.parent) : undefined;
    const x = parent ? parent.x + columns[depth - 1] + GAP : 0;
    // Parents fill their column, so that no edge passes behind a wider neighbour.
    boxes.set(node, { ...labelOf(node), ...(node.children && { width: columns[depth] }), node, parent, x, y });
  });
  return boxes;
}

/** The line from a box's parent to it. */
export function edgeOf({ parent, x, y }: Box): string {
  if (!parent) return "";
  const [start, bend] = [parent.x + parent.width, x - GAP / 2];
  return `M${start},${parent.y}C${bend},${parent.y} ${bend},${y} ${x},${y}`;
}
