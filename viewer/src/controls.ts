// The buttons and keys that move through the replay.

import { byId, count } from "./dom";
import type { Player } from "./player";
import { isHalt } from "./recording";
import type { Timeline } from "./timeline";

export function connectControls(player: Player, timeline: Timeline): void {
  const { changes, errors, flickers, steps } = player.replay;
  /** Where each button leads, if anywhere. */
  const targets: Record<string, () => number | undefined> = {
    "previous-change": () => player.previous(changes),
    back: () => (player.at > 0 ? player.at - 1 : undefined),
    forward: () => (player.at < player.last ? player.at + 1 : undefined),
    "next-change": () => player.next(changes),
    "next-flicker": () => player.next(flickers) ?? flickers[0],
    "next-error": () => player.next(errors) ?? errors[0],
  };
  const go = (id: string) => () => player.seek(targets[id]());
  const keys: Record<string, (stride: number) => void> = {
    arrowleft: (stride) => player.seek(player.at - stride),
    arrowright: (stride) => player.seek(player.at + stride),
    arrowup: go("previous-change"),
    arrowdown: go("next-change"),
    f: go("next-flicker"),
    e: go("next-error"),
    home: () => player.seek(0),
    end: () => player.seek(player.last),
    " ": () => player.togglePlay(),
    "+": () => timeline.magnify(2),
    "=": () => timeline.magnify(2),
    "-": () => timeline.magnify(0.5),
  };

  for (const id of Object.keys(targets)) byId(id).onclick = go(id);
  byId("play").onclick = () => player.togglePlay();
  const speed = byId<HTMLSelectElement>("speed");
  speed.onchange = () => {
    player.speed = Number(speed.value);
    speed.blur();
  };
  document.onkeydown = (event) => {
    const action = keys[event.key.toLowerCase()];
    // A control that was reached by keyboard keeps the keys that work it.
    const isTaken = event.target === speed || (event.key === " " && document.querySelector(":is(button, input):focus"));
    if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(event.shiftKey ? 10 : 1);
  };
  // One that was clicked gives the focus back, so that the space bar plays.
  document.onclick = ({ detail }) =>
    detail > 0 && document.querySelector<HTMLElement>(":is(button, input):focus")?.blur();

  byId("flicker-count").textContent = count(flickers.length);
  byId("error-count").textContent = count(errors.length);
  byId("next-error").hidden = errors.length === 0;
  byId("last-tick").textContent = count(steps[player.last].tick);
  player.watch(() => {
    for (const [id, target] of Object.entries(targets)) byId<HTMLButtonElement>(id).disabled = target() === undefined;
    byId("play").textContent = player.playing ? "Pause" : "Play";
    byId("tick").textContent = `${isHalt(player.step) ? "before tick" : "tick"} ${count(player.step.tick)}`;
  });
}
