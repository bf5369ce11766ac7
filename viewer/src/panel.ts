// The words beside the tree: the path, the errors, the cause, the values, the selected node and the changes.

import { bisectRight } from "d3-array";
import { duration } from "./costs";
import { byId, count, element, showList, write } from "./dom";
import type { Player } from "./player";
import { erredIn, isHalt, wordsOf } from "./recording";
import { type Branch, isNamed, placeOf } from "./replay";

/** The changes listed on each side of the latest. */
const NEARBY = 2;

export function showPanel(player: Player): void {
  byId("deselect").onclick = () => player.select(null);
  player.watch(() => {
    const latest = bisectRight(player.replay.changes, player.at) - 1;
    showPath(player);
    showErrors(player);
    showCause(player, player.replay.changes[latest]);
    showValues(player);
    showNode(player);
    listChanges(player, latest);
  });
}

/** Where room is short, the way to the leaves gives way before they do. */
function showPath({ replay, step }: Player): void {
  const paths = replay.tips(step).map(([tip]) => tip.ancestors().reverse());
  const shared = paths[0]?.filter((node) => paths.every((path) => path.slice(0, -1).includes(node))) ?? [];
  const [way, tips] = byId("path").children;
  write(way, shared.map(({ data }) => `${data.title} › `).join(""));
  const endOf = (path: Branch[]) =>
    titlesOf(path.slice(shared.length).filter((it) => isNamed(it) || it === path.at(-1)));
  write(tips, isHalt(step) ? "halted" : paths.map(endOf).join("  |  "));
  byId("path").title = paths.map(titlesOf).join("\n");
}

const titlesOf = (nodes: Branch[]): string => nodes.map(({ data }) => data.title).join(" › ");

function showErrors({ replay, step }: Player): void {
  byId("errors-section").hidden = step.errors.length === 0;
  write(byId("errors-heading"), step.endedBy === null ? "Errors" : "An error ended this tick");
  const rows = step.errors.map(([id, text]): Row => [replay.node(step, id).data.title, text]);
  fill("errors", rows);
}

function showCause({ replay, at }: Player, changedAt: number | undefined): void {
  const changed = changedAt === undefined ? undefined : replay.steps[changedAt];
  const since = changed ? `Unchanged since tick ${count(changed.tick)}` : "No change of branch yet";
  byId("cause").classList.toggle("now", changedAt === at);
  write(byId("cause-heading"), changedAt === at ? "The branch changed" : since);
  byId("cause-flicker").hidden = !replay.flickers.includes(changedAt ?? -1);
  write(byId("cause-text"), changed?.change ?? "");
}

function showValues({ replay, step, at }: Player): void {
  const before = replay.steps[at - 1]?.values ?? [];
  byId("values-section").hidden = replay.names.length === 0;
  const rows = replay.names.map((name, column): Row => {
    const [value, old] = [step.values[column], before[column]];
    return [name, value || "–", old && old !== value ? ` was ${old}` : ""];
  });
  fill("values", rows);
}

function showNode(player: Player): void {
  const { replay, step, selected } = player;
  const [notable] = [...step.blamed, ...erredIn(step)].map((id) => replay.node(step, id));
  const node = selected ?? notable ?? replay.tips(step)[0]?.[0] ?? replay.node(step, 0);
  const { id, source, time, successes, failures, running, halts } = node.data;
  const score = step.scores.find(([scored]) => scored === id)?.[1];
  const marks = step.marks.find(([marked]) => marked === id)?.[1] ?? 0;
  const totals = Object.entries({ success: successes, failure: failures, running, halted: halts });
  const happened = totals.filter(([, total]) => total > 0).map(([word, total]) => `${count(total)} ${word}`);
  write(byId("node-heading"), selected ? "Selected node" : notable ? "The cause" : "End of the path");
  byId("deselect").hidden = !selected;
  write(byId("source"), source);
  write(byId("line"), placeOf(node));
  const erred = erredIn(step).includes(id) ? "gave an error, " : "";
  const rows: Row[] = [
    ["this tick", erred + wordsOf(marks) + (score ? `, scored ${score}` : "")],
    ["all ticks", happened.join(", ") || "never ran"],
  ];
  fill("node", time ? [...rows, ["own time", `${duration(time.total / time.ticks)} a tick`]] : rows);

  const longest = byId<HTMLButtonElement>("longest");
  longest.hidden = !time?.longest;
  if (!time) return;
  const at = replay.positionOf(time.longestTick);
  write(longest, `Slowest: ${duration(time.longest)} in tick ${count(time.longestTick)}`);
  longest.disabled = replay.steps[at].tick !== time.longestTick;
  longest.onclick = () => {
    player.select(node);
    player.seek(at);
  };
}

function listChanges(player: Player, latest: number): void {
  const { changes, steps } = player.replay;
  const first = Math.max(0, Math.min(latest - NEARBY, changes.length - 2 * NEARBY - 1));
  const item = (at: number) => ({
    key: at,
    cells: [count(steps[at].tick), steps[at].change ?? ""] as const,
    current: at === changes[latest],
    choose: () => player.inspect(at),
  });
  write(byId("change-count"), count(changes.length));
  showList("changes", changes.slice(first, first + 2 * NEARBY + 1).map(item));
}

type Row = [name: string, value: string, remark?: string];

function fill(id: string, rows: Row[]): void {
  const list = byId(id);
  if (list.children.length !== 2 * rows.length) {
    const blank = () => [element("dt", ""), element("dd", "", element("span", ""), element("span", "faint"))];
    list.replaceChildren(...rows.flatMap(blank));
  }
  const cells = list.querySelectorAll("dt, span");
  for (const [nth, cell] of cells.entries()) write(cell, rows[Math.floor(nth / 3)][nth % 3] ?? "");
}
