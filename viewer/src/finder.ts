// Finding a node by name, folded or not.

import { byId, count, showList, write } from "./dom";
import { bind, focus } from "./keys";
import type { Player } from "./player";
import { type Branch, placeOf, wayTo } from "./replay";

const LISTED = 8;

export function connectFinder(player: Player, reveal: (node: Branch) => void): void {
  const input = byId<HTMLInputElement>("find");
  let [found, current]: [Branch[], number] = [[], 0];

  const take = (node: Branch | undefined) => {
    if (!node) return;
    input.blur();
    reveal(node);
  };
  const draw = () => {
    const first = Math.max(0, current - LISTED + 1);
    const item = (node: Branch) => ({
      key: node.data.id,
      cells: ["", node.data.title, [wayTo(node).join(" › "), placeOf(node)].filter(Boolean).join(" · ")] as const,
      current: node === found[current],
      choose: () => take(node),
    });
    showList("found", found.slice(first, first + LISTED).map(item));
    write(byId("found-count"), found.length > 0 ? `${current + 1} of ${count(found.length)}` : "No such node");
    byId("found-box").hidden = input.value.trim() === "";
  };
  const search = () => {
    [found, current] = [matching([...player.tree.byId.values()], input.value), 0];
    draw();
  };

  input.oninput = search;
  input.onfocus = () => {
    input.select();
    search();
  };
  input.onblur = () => {
    byId("found-box").hidden = true;
  };
  // A click on a result would take the focus away, and the result with it.
  byId("found-box").onmousedown = (event) => event.preventDefault();
  input.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing) take(found[current]);
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!direction || found.length === 0) return;
    event.preventDefault();
    current = (current + direction + found.length) % found.length;
    draw();
  };
  bind({ "/": () => focus(input) });
}

/** The nodes that have one of the words of `search`, and the others in the way to them. Exact names come first. */
function matching(nodes: Branch[], search: string): Branch[] {
  const plain = (text: string) => text.normalize().toLowerCase().replaceAll('"', "").trim();
  const words = plain(search).split(/\s+/);
  const rankOf = (node: Branch) => {
    const [own, way] = [plain(node.data.source), plain(wayTo(node).join(" "))];
    const owned = words.filter((word) => own.includes(word));
    if (owned.length === 0 || !words.every((word) => owned.includes(word) || way.includes(word))) return 0;
    return owned.length + Number(owned.join(" ") === plain(node.data.title));
  };
  const ranked = nodes.map((node) => ({ node, rank: rankOf(node) })).filter(({ rank }) => rank > 0);
  return ranked.sort((a, b) => b.rank - a.rank).map(({ node }) => node);
}
