// Where in the replay the user is. Every view draws from this.

import type { Recording, Step } from "./recording";
import { type Branch, Replay, type Tree } from "./replay";

/** The steps that are kept of a running game, and the most while the user is looking at the oldest. */
const KEPT = 18_000;
const MOST_KEPT = 100_000;

export class Player {
  replay = new Replay();
  /** The position of the step on show. */
  at = 0;
  /** Whether a game may add steps, and whether the latest is shown as it comes. */
  isLive = false;
  isFollowing = false;
  /** Ticks a second. */
  speed = 60;
  private chosen: Branch | null = null;
  private animation: number | null = null;
  private readonly views: (() => void)[] = [];

  get step(): Step {
    return this.replay.steps[this.at];
  }

  get tree(): Tree {
    return this.replay.trees[this.step.tree];
  }

  get last(): number {
    return this.replay.steps.length - 1;
  }

  get isBlank(): boolean {
    return this.last < 0;
  }

  get playing(): boolean {
    return this.animation !== null;
  }

  /** The node that the user has chosen, if it is in the tree on show. */
  get selected(): Branch | null {
    return !this.isBlank && this.chosen?.ancestors().includes(this.tree.root) ? this.chosen : null;
  }

  /** Calls `draw` whenever something changes, if there is a step to show. */
  watch(draw: () => void): void {
    this.views.push(draw);
  }

  /** Forgets all steps. */
  clear(): void {
    [this.replay, this.chosen] = [new Replay(), null];
    this.toEnd();
  }

  add(recording: Recording): void {
    const wasBlank = this.isBlank;
    this.replay.add(recording);
    const excess = this.last - KEPT;
    if (excess > KEPT / 10 && (this.at > excess || this.last > MOST_KEPT)) {
      this.replay.dropOldest(excess);
      this.at -= excess;
    }
    // A replay is usually written just after something went wrong.
    this.show(this.isFollowing || wasBlank ? this.last : this.at);
  }

  /** Pauses, and goes to the step at `at`. */
  seek(at: number): void {
    this.stop();
    this.show(at);
  }

  /** Goes to a step for the sake of its cause or its error, which a selected node would keep out of the panel. */
  inspect(at: number | undefined): void {
    if (at === undefined) return;
    this.chosen = null;
    this.seek(at);
  }

  /** Goes to the last step, and on with the game if there is one. */
  toEnd(): void {
    this.stop();
    this.isFollowing = this.isLive;
    this.show(this.last);
  }

  select(node: Branch | null): void {
    this.chosen = node;
    this.redraw();
  }

  redraw(): void {
    this.show(this.at);
  }

  next(positions: number[]): number | undefined {
    return positions.find((at) => at > this.at);
  }

  previous(positions: number[]): number | undefined {
    return positions.findLast((at) => at < this.at);
  }

  togglePlay(): void {
    if (this.playing || this.isFollowing) this.seek(this.at);
    else this.play(this.at === this.last && !this.isLive ? 0 : this.at, 0, performance.now());
  }

  /** Shows the step at `at`, with `part` of the way to the next behind it. */
  private play(at: number, part: number, then: number): void {
    this.animation = requestAnimationFrame((now) => {
      const steps = part + (Math.max(0, now - then) * this.speed) / 1000;
      if (this.at + steps >= this.last) this.toEnd();
      else this.play(this.at + Math.floor(steps), steps % 1, now);
    });
    this.show(at);
  }

  private stop(): void {
    if (this.animation !== null) cancelAnimationFrame(this.animation);
    [this.animation, this.isFollowing] = [null, false];
  }

  private show(at: number): void {
    this.at = Math.max(0, Math.min(this.last, at));
    document.body.classList.toggle("blank", this.isBlank);
    if (!this.isBlank) for (const draw of this.views) draw();
  }
}
