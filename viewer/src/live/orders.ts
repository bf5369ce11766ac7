// The list of breakpoints, forced leaves and tuned literals, and their badges in the tree.

import { byId, element, whenChanged } from "../dom";
import type { Player } from "../player";
import type { Branch } from "../replay";
import type { TreeView } from "../tree-view";
import type { Game } from "./game";
import type { Edit, Event, Order, Update } from "./protocol";

export const EVENTS: Record<Event, string> = {
  Start: "starts",
  Failure: "fails",
  Halt: "is halted",
  Error: "gives an error",
  Flicker: "flickers",
};

/** The orders that hold for the picked agent, by node. */
export function ordersByNode({ orders, picked }: Update, { replay }: Player): Map<Branch, Order[]> {
  const byNode = new Map<Branch, Order[]>();
  for (const order of orders.filter(({ agent }) => agent === null || agent === picked?.id)) {
    for (const node of order.nodes.flatMap(([tree, id]) => replay.trees[tree]?.byId.get(id) ?? []))
      byNode.set(node, [...(byNode.get(node) ?? []), order]);
  }
  return byNode;
}

export function listOrders(game: Game, player: Player, tree: TreeView): void {
  const draw = whenChanged((..._signs: unknown[]) => {
    const update = game.latest as Update;
    byId("orders").replaceChildren(...update.orders.map((order) => rowOf(order, game)));
    const badgeOfAll = (orders: Order[]) => [...new Set(orders.map(badgeOf))].join(" · ");
    tree.badges = new Map([...ordersByNode(update, player)].map(([node, orders]) => [node, badgeOfAll(orders)]));
    player.redraw();
  });
  game.watch(({ orders, pick }) => draw(JSON.stringify(orders), pick));
}

function badgeOf({ result, edit }: Order): string {
  return edit ? `TUNED ${edit.text}` : result ? `FORCED ${result.toUpperCase()}` : "BREAK";
}

function rowOf({ serial, agent, title, event, result, edit }: Order, game: Game): HTMLElement {
  const what = event
    ? `Break when ${title ?? "a node"} ${EVENTS[event]}`
    : result
      ? `Force ${title} to ${result.toLowerCase()}`
      : "Tuned";
  const remove = Object.assign(element("button", "plain", "✕"), { title: "Remove", ariaLabel: `Remove: ${what}` });
  remove.onclick = () => game.send({ verb: "Cancel", serial });
  const whom = element("span", "faint", agent === null ? " · any agent" : ` · #${agent}`);
  return element("li", "", element("p", "", what, whom), remove, ...(edit ? [diffOf(edit)] : []));
}

function diffOf({ file, line, before, after }: Edit): HTMLElement {
  return element(
    "code",
    "",
    element("span", "", `${file}:${line}`),
    element("del", "", before),
    element("ins", "", after),
  );
}
