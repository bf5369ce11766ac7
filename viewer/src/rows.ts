// Fitting the lanes of the timeline into rows that each have a name.

import { group, max } from "d3-array";
import { type Branch, isNamed, type Lane } from "./replay";

/** One or more lanes under one name. */
export interface Row {
  name: string;
  lanes: Lane[];
}

/** A row for each lane, or for their ancestors at the greatest depth at which there are at `most` so many. */
export function rowsOf(lanes: Lane[], most: number): Row[] {
  const groupedAt = (depth: number) => [
    ...group(lanes, ({ node }) => node.ancestors().find((above) => above.depth <= depth) as Branch),
  ];
  let depth = max(lanes, ({ node }) => node.depth) ?? 0;
  while (depth > 1 && groupedAt(depth).length > most) depth -= 1;
  const groups = groupedAt(depth);
  const tops = groups.map(([top]) => top);
  const heads = groups.map(([top, lanes]) => (lanes.length === 1 ? lanes[0].node : named(top, tops)));
  return groups.map(([, lanes], nth) => ({ name: nameOf(heads[nth], heads), lanes }));
}

/** A bare `selector` says less than the subtree or the label just above it, unless other rows share that. */
function named(node: Branch, all: Branch[]): Branch {
  const above = node.ancestors().find(isNamed);
  return above && !all.some((other) => other !== node && other.ancestors().includes(above)) ? above : node;
}

/** The node's title, after that of the branch it is in if another of `all` has the same. */
function nameOf(node: Branch, all: Branch[]): string {
  const twins = all.filter((other) => other !== node && other.data.title === node.data.title);
  const isOwn = (above: Branch) => twins.some((twin) => !twin.ancestors().includes(above));
  const branches = node.ancestors().slice(1).filter(isOwn).filter(isNamed);
  const branch =
    branches.findLast((above) => !twins.some((twin) => twin.ancestors().includes(above))) ?? branches.at(-1);
  return branch ? `${branch.data.title} › ${node.data.title}` : node.data.title;
}
