// The list of the agents that report.

import { byId, count, showList, write } from "../dom";
import { bind, focus } from "../keys";
import type { Game } from "./game";
import type { Agent, List } from "./protocol";

export const nameOf = (name: string, id: string): string => `${name || "agent"} #${id}`;

export function listAgents(game: Game): void {
  const search = byId<HTMLInputElement>("search");
  const pick = ({ id }: Agent) => game.send({ verb: "Pick", agent: id });
  let list: List | undefined;

  search.oninput = () => game.send({ verb: "Search", text: search.value });
  search.onkeydown = async ({ key, isComposing }) => {
    if (key !== "Enter" || isComposing) return;
    // The list may still be that of fewer letters.
    await game.send({ verb: "Search", text: search.value });
    if (!list?.agents[0]) return;
    search.blur();
    pick(list.agents[0]);
  };
  bind({ a: () => focus(search) });

  let shownPick: number | undefined;
  game.watch((update) => {
    if (!update.list && update.pick === shownPick) return;
    [list, shownPick] = [update.list ?? list, update.pick];
    if (!list) return;
    const { agents, found, total } = list;
    const item = (agent: Agent) => ({
      key: agent.id,
      cells: ["", nameOf(agent.name, agent.id), agent.silent ? "no longer reports" : agent.doing] as const,
      current: agent.id === update.picked?.id,
      choose: () => pick(agent),
    });
    showList("agents", agents.map(item));
    write(byId("agent-count"), found < total ? `${count(found)} of ${count(total)}` : count(total));
    const rest = found > agents.length ? `Search to see the other ${count(found - agents.length)}.` : "";
    write(byId("more-agents"), found === 0 && total > 0 ? "No agent has these words." : rest);
  });
}
