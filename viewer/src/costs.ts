// The nodes that took the most time, and those that never ran.

import { byId, type Item, showList, whenChanged } from "./dom";
import type { Player } from "./player";
import { type Time, ticksOf } from "./recording";
import { type Branch, placeOf, type Tree, wayTo } from "./replay";

const LISTED = 5;
/** A parent that takes fewer nanoseconds a tick than this shows the cost of watching its children, not of its code. */
const NOTABLE = 5_000;

type Reveal = (node: Branch) => void;

export function showCosts(player: Player, reveal: Reveal): void {
  const draw = whenChanged((tree: Tree, _countings: number) => {
    const nodes = [...tree.byId.values()];
    list("slowest", slowest(nodes), reveal);
    list("unused", unused(nodes), reveal);
  });
  player.watch(() => draw(player.tree, player.replay.countings));
}

type Row = [node: Branch, note: string, remark: string];

function slowest(nodes: Branch[]): Row[] {
  const counts = (node: Branch, { total, ticks }: Time) => total > (node.children ? NOTABLE * ticks : 0);
  const timed = nodes.flatMap((node) => (node.data.time && counts(node, node.data.time) ? [costOf(node)] : []));
  timed.sort((a, b) => b.total - a.total);
  return timed.slice(0, LISTED).map(({ node, total, isEstimate, longest }) => {
    return [node, `${isEstimate ? "≈ " : ""}${duration(total)}`, ` · at most ${duration(longest)}`];
  });
}

function costOf(node: Branch) {
  const [{ total, ticks, longest }, all] = [node.data.time as Time, ticksOf(node.data)];
  return { node, total: (total * all) / ticks, isEstimate: ticks < all, longest };
}

function unused(nodes: Branch[]): Row[] {
  const ran = (node: Branch | null) => node === null || ticksOf(node.data) > 0;
  return nodes.filter((node) => !ran(node) && ran(node.parent)).map((node) => [node, "", ""]);
}

function list(id: string, rows: Row[], reveal: Reveal): void {
  const item = ([node, note, remark]: Row): Item => ({
    key: node.data.id,
    cells: [note, node.data.title + remark, [placeOf(node), wayTo(node).join(" › ")].filter(Boolean).join(" · ")],
    choose: () => reveal(node),
  });
  byId(`${id}-section`).hidden = rows.length === 0;
  showList(id, rows.map(item));
}

export function duration(nanoseconds: number): string {
  const units = ["ns", "µs", "ms", "s"];
  const unit = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, nanoseconds)) / 3));
  return `${Number((nanoseconds / 1000 ** unit).toPrecision(3))} ${units[unit]}`;
}
