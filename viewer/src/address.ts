// The tick and the node in the page's address, so that a reload or a link lands there.

import type { Player } from "./player";
import type { TreeView } from "./tree-view";

/** Browsers refuse more than 100 changes of address in ten seconds. */
const PAUSE = 110;

export class Address {
  /** The agent on show, in a running game. */
  agent: string | undefined;
  /** What the address asks for, until there is a recording to find it in. */
  wanted: URLSearchParams | undefined = parameters();
  private cooling: number | undefined;

  constructor(
    private readonly player: Player,
    private readonly tree: TreeView,
  ) {
    player.watch(() => this.write());
    window.onhashchange = () => {
      this.wanted = parameters();
      if (!player.isLive) this.visit();
    };
  }

  /** Goes to the place that is wanted. */
  visit(): void {
    const { player, wanted } = this;
    if (!wanted || player.isBlank) return;
    const [tick, id] = ["tick", "node"].map((name) => Number.parseInt(wanted.get(name) ?? "", 10));
    if (!Number.isNaN(tick)) player.seek(player.replay.positionOf(tick));
    const node = player.tree.byId.get(id);
    if (node) this.tree.reveal(node);
    else player.select(null);
    this.wanted = undefined;
    this.write();
  }

  write(): void {
    const { agent, cooling, player, wanted } = this;
    if (wanted || cooling || player.playing) return;
    const place = { agent, tick: player.isFollowing ? undefined : player.step?.tick, node: player.selected?.data.id };
    const parts = Object.entries(place).filter(([, value]) => value !== undefined);
    const hash = `#${parts.map((part) => part.join("=")).join("&")}`;
    if (hash === location.hash) return;
    history.replaceState(null, "", hash);
    this.cooling = window.setTimeout(() => {
      this.cooling = undefined;
      this.write();
    }, PAUSE);
  }
}

const parameters = () => new URLSearchParams(location.hash.slice(1));
