// The buttons and keys that move through the replay.

import { byId, count, write } from "./dom";
import { bind, focus } from "./keys";
import type { Player } from "./player";
import { isHalt } from "./recording";
import type { Timeline } from "./timeline";

const strideOf = (event: { shiftKey: boolean }) => (event.shiftKey ? 10 : 1);

export function connectControls(player: Player, timeline: Timeline): void {
  const orFirst = (positions: number[]) => player.next(positions) ?? positions[0];
  /** Where each button leads, if anywhere. */
  const jumps: Record<string, () => number | undefined> = {
    "previous-change": () => player.previous(player.replay.changes),
    "next-change": () => player.next(player.replay.changes),
    "next-flicker": () => orFirst(player.replay.flickers),
    "next-error": () => orFirst(player.replay.errors),
  };
  const jump = (id: string) => () => player.inspect(jumps[id]());
  const move = (direction: number) => (event: { shiftKey: boolean }) =>
    player.seek(player.at + direction * strideOf(event));
  const [speed, goTo] = [byId<HTMLSelectElement>("speed"), byId<HTMLInputElement>("go-to")];

  bind({
    arrowleft: move(-1),
    arrowright: move(1),
    arrowup: jump("previous-change"),
    arrowdown: jump("next-change"),
    f: jump("next-flicker"),
    e: jump("next-error"),
    g: () => focus(goTo),
    home: () => player.seek(0),
    end: () => player.toEnd(),
    escape: () => player.select(null),
    " ": () => player.togglePlay(),
    "+": () => timeline.magnify(2),
    "=": () => timeline.magnify(2),
    "-": () => timeline.magnify(0.5),
    "?": () => byId("help").click(),
  });
  for (const id of Object.keys(jumps)) byId(id).onclick = jump(id);
  byId("back").onclick = move(-1);
  byId("forward").onclick = move(1);
  byId("play").onclick = () => player.togglePlay();
  byId("latest").onclick = () => player.toEnd();
  byId("help").onclick = () => byId<HTMLDialogElement>("keys").showModal();
  speed.onchange = () => {
    player.speed = Number(speed.value);
  };
  goTo.oninput = () => goTo.setCustomValidity("");
  goTo.addEventListener("keydown", ({ key }) => key === "Enter" && goToTyped(player, goTo));

  player.watch(() => {
    const { at, isFollowing, last, replay, step } = player;
    for (const [id, target] of Object.entries(jumps)) byId<HTMLButtonElement>(id).disabled = target() === undefined;
    byId<HTMLButtonElement>("back").disabled = at === 0;
    byId<HTMLButtonElement>("forward").disabled = at === last;
    byId("next-error").hidden = replay.errors.length === 0;
    byId("latest").hidden = !player.isLive;
    byId("latest").ariaPressed = String(isFollowing);
    write(byId("flicker-count"), count(replay.flickers.length));
    write(byId("error-count"), count(replay.errors.length));
    write(byId("play"), isFollowing ? "Hold" : player.playing ? "Pause" : "Play");
    write(byId("tick"), `${isHalt(step) ? "before tick" : "tick"} ${count(step.tick)}`);
    write(byId("last-tick"), count(replay.steps[last].tick));
  });
}

function goToTyped(player: Player, input: HTMLInputElement): void {
  const { replay } = player;
  // Thousands are set apart in many ways.
  const tick = Number(input.value.replace(/^tick|[\s,.'_]/gi, ""));
  const at = replay.positionOf(tick);
  if (replay.steps[at].tick !== tick) {
    const [first, last] = [0, player.last].map((end) => count(replay.steps[end].tick));
    input.setCustomValidity(`There is no such tick in the recording, which goes from ${first} to ${last}.`);
    input.reportValidity();
    return;
  }
  player.seek(at);
  input.value = "";
  input.blur();
}
