// The words beside the tree: the path, the errors, the cause, the values, the selected node and the costs.

import { bisectRight } from "d3-array";
import { button, byId, count, element } from "./dom";
import type { Player } from "./player";
import { erredIn, isHalt, ticksOf, wordsOf } from "./recording";
import type { Branch, Tree } from "./replay";

/** The changes listed on each side of the latest, and the nodes in each list of costs. */
const NEARBY = 2;
const LISTED = 5;

type Reveal = (node: Branch) => void;

export function showPanel(player: Player, reveal: Reveal): void {
  const { replay } = player;
  // Buttons are rebuilt only when they change, so that they can be clicked during play.
  const showChanges = whenChanged((latest: number) => listChanges(player, latest));
  const showCosts = whenChanged((tree: Tree) => listCosts(tree, reveal));
  player.watch(() => {
    const latest = bisectRight(replay.changes, player.at) - 1;
    showPath(player);
    showErrors(player);
    showCause(player, replay.changes[latest]);
    showValues(player);
    showNode(player);
    showChanges(latest);
    showCosts(replay.trees[player.step.tree]);
  });
}

function whenChanged<T>(draw: (value: T) => void): (value: T) => void {
  let shown: T | undefined;
  return (value) => {
    if (value !== shown) draw(value);
    shown = value;
  };
}

function showPath({ replay, step }: Player): void {
  const paths = replay.tips(step).map(([tip]) => tip.ancestors().map((node) => node.data.title));
  byId("path").textContent = isHalt(step) ? "halted" : paths.map((path) => path.reverse().join(" › ")).join("  |  ");
}

function showErrors({ replay, step }: Player): void {
  byId("errors-section").hidden = step.errors.length === 0;
  byId("errors-heading").textContent = step.endedBy === null ? "Errors" : "An error ended this tick";
  const rows = step.errors.map(([id, text]): Row => [replay.node(step, id).data.title, text]);
  fill("errors", rows);
}

function showCause({ replay, at }: Player, changedAt: number | undefined): void {
  const cause = byId("cause");
  cause.classList.toggle("now", changedAt === at);
  if (changedAt === undefined) {
    cause.replaceChildren(element("h2", "", "No change of branch yet"));
    return;
  }
  const { change, tick } = replay.steps[changedAt];
  const heading = changedAt === at ? "The branch changed" : `Unchanged since tick ${count(tick)}`;
  const flicker = replay.flickers.includes(changedAt) ? [element("span", "flicker", "▼ flicker")] : [];
  cause.replaceChildren(element("h2", "", heading, ...flicker), element("p", "", change ?? ""));
}

function showValues({ replay, step, at }: Player): void {
  const before = replay.steps[at - 1]?.values ?? [];
  byId("values-section").hidden = replay.names.length === 0;
  const rows = replay.names.map((name, column): Row => {
    const [value, old] = [step.values[column], before[column]];
    return [name, value || "–", element("span", "faint", old && old !== value ? ` was ${old}` : "")];
  });
  fill("values", rows);
}

function showNode({ replay, step, selected }: Player): void {
  const inTree = selected && replay.node(step, selected.data.id) === selected ? selected : undefined;
  const [notable] = [...step.blamed, ...erredIn(step)].map((id) => replay.node(step, id));
  const { data } = inTree ?? notable ?? replay.tips(step)[0]?.[0] ?? replay.node(step, 0);
  const score = new Map(step.scores).get(data.id);
  const totals = { success: data.successes, failure: data.failures, running: data.running, halted: data.halts };
  const happened = Object.entries(totals).filter(([, total]) => total > 0);
  byId("source").textContent = data.source;
  byId("line").textContent = `${data.file}:${data.line}`;
  const erred = erredIn(step).includes(data.id) ? "gave an error, " : "";
  fill("node", [
    ["this tick", erred, wordsOf(new Map(step.marks).get(data.id) ?? 0), score ? `, scored ${score}` : ""],
    ["all ticks", happened.map(([word, total]) => `${count(total)} ${word}`).join(", ") || "never ran"],
    ["own time", data.nanoseconds === null ? "not sampled" : `${duration(data.nanoseconds)} a tick`],
  ]);
}

function listChanges(player: Player, latest: number): void {
  const { changes, steps } = player.replay;
  const first = Math.max(0, Math.min(latest - NEARBY, changes.length - 2 * NEARBY - 1));
  const entry = (at: number) =>
    button(
      () => player.seek(at),
      at === changes[latest] ? "current" : "",
      element("b", "", count(steps[at].tick)),
      element("span", "", steps[at].change ?? ""),
    );
  byId("change-count").textContent = count(changes.length);
  byId("changes").replaceChildren(...changes.slice(first, first + 2 * NEARBY + 1).map(entry));
}

function listCosts({ root }: Tree, reveal: Reveal): void {
  const entry = (node: Branch, note: string) =>
    button(() => reveal(node), "", element("b", "", note), element("span", "", node.data.title));
  const timeOf = ({ data }: Branch) => (data.nanoseconds ?? 0) * ticksOf(data);
  const timed = root.descendants().filter((node) => timeOf(node) > 0);
  const slowest = timed.sort((a, b) => timeOf(b) - timeOf(a)).slice(0, LISTED);
  byId("slowest-section").hidden = slowest.length === 0;
  byId("slowest").replaceChildren(...slowest.map((node) => entry(node, duration(timeOf(node)))));

  const ran = (node: Branch | null) => node === null || ticksOf(node.data) > 0;
  const unused = root.descendants().filter((node) => !ran(node) && ran(node.parent));
  byId("unused-section").hidden = unused.length === 0;
  byId("unused").replaceChildren(...unused.map((node) => entry(node, `line ${node.data.line}`)));
}

type Row = [name: string, ...value: (string | Node)[]];

function fill(id: string, rows: Row[]): void {
  byId(id).replaceChildren(
    ...rows.flatMap(([name, ...value]) => [element("dt", "", name), element("dd", "", ...value)]),
  );
}

function duration(nanoseconds: number): string {
  const units = ["ns", "µs", "ms", "s"];
  const unit = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, nanoseconds)) / 3));
  return `${Number((nanoseconds / 1000 ** unit).toPrecision(3))} ${units[unit]}`;
}
