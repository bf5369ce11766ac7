// The list of the agents that report.

import { byId, count, showList, whenChanged, write } from "../dom";
import { bind, focus } from "../keys";
import type { Game } from "./game";
import type { Agent, List, Update } from "./protocol";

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

  const draw = whenChanged(({ agents, found, total }: List, picked?: string, doing?: string) => {
    // A game with one agent leaves nothing to choose.
    if (!picked && total === 1 && agents[0]) pick(agents[0]);
    const item = (agent: Agent) => ({
      key: agent.id,
      cells: ["", nameOf(agent.name, agent.id), agent.silent ? "no longer reports" : agent.doing] as const,
      current: agent.id === picked,
      choose: () => pick(agent),
    });
    const latest = (agent: Agent) => (doing && agent.id === picked ? { ...agent, doing } : agent);
    showList("agents", agents.map(latest).map(item));
    write(byId("agent-count"), found < total ? `${count(found)} of ${count(total)}` : count(total));
    const rest = found > agents.length ? `Search to see the other ${count(found - agents.length)}.` : "";
    write(byId("more-agents"), found === 0 && total > 0 ? "No agent has these words." : rest);
  });
  game.watch((update) => {
    list = update.list ?? list;
    if (list) draw(list, update.picked?.id, update.picked?.doing);
    showPicked(update, list?.total ?? 0);
  });
}

/** Names the picked agent, and says why the page has nothing to show, in case it has not. */
function showPicked({ paused, picked }: Update, total: number): void {
  const name = picked ? nameOf(picked.name, picked.id) + (picked.silent ? " (does not report)" : "") : "";
  const wait = paused ? "Step or continue the game to record this agent." : "Waiting for this agent's next tick.";
  const choose = total > 0 ? "Pick an agent." : "No agent has reported. Tick with &mut live.agent(id, name).";
  write(byId("agent"), name);
  byId("agent").title = name;
  write(byId("notice"), picked ? wait : choose);
}
