// The link to the running game, and the latest that it has said.

import type { Command, Update } from "./protocol";

/** The milliseconds between polls, and between them while steps are waiting. */
const POLL = 30;
const CATCH_UP = 5;

export class Game {
  /** `undefined` until the game has answered. */
  latest: Update | undefined;
  isGone = false;
  private readonly socket = new WebSocket(`ws://${location.host}${location.pathname}`);
  /** Who waits for each command that has not been answered. */
  private readonly waiting: ((update: Update) => void)[] = [];
  private readonly views: ((update: Update) => void)[] = [];
  private poll: number | undefined;

  constructor(onGone: () => void) {
    this.socket.onopen = () => this.send({ verb: "Poll" });
    this.socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    this.socket.onclose = () => {
      this.isGone = true;
      onGone();
    };
  }

  watch(draw: (update: Update) => void): void {
    this.views.push(draw);
  }

  /** Gives the reason if the game refuses. */
  async send(command: Command): Promise<string | null> {
    if (this.socket.readyState !== WebSocket.OPEN) return "the game is not there";
    clearTimeout(this.poll);
    this.socket.send(JSON.stringify(command));
    return (await new Promise<Update>((resolve) => this.waiting.push(resolve))).refusal;
  }

  private receive(update: Update): void {
    this.latest = update;
    this.waiting.shift()?.(update);
    if (this.waiting.length === 0)
      this.poll = window.setTimeout(() => this.send({ verb: "Poll" }), update.more ? CATCH_UP : POLL);
    for (const draw of this.views) draw(update);
  }
}
