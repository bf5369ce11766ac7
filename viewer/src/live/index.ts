// Feeding the player from a running game, and pausing and stepping that.

import type { Address } from "../address";
import { byId, count, showList, whenChanged, write } from "../dom";
import { bind } from "../keys";
import type { Player } from "../player";
import type { TreeView } from "../tree-view";
import { listAgents, nameOf } from "./agents";
import { Game } from "./game";
import { listOrders } from "./orders";
import type { Hit, Update } from "./protocol";
import { connectSteering } from "./steering";

export function goLive(player: Player, tree: TreeView, address: Address, blankPage: Element): void {
  document.title = "bt! live";
  write(byId("name"), document.title);
  document.body.classList.add("live");
  player.isLive = true;

  const game = new Game(() => {
    player.isLive = player.isFollowing = false;
    document.body.classList.add("gone");
    for (const controls of document.querySelectorAll("fieldset")) controls.disabled = true;
    write(byId("state"), "The game has gone");
    write(byId("notice"), "The game has gone. Each run has an address of its own.");
    player.redraw();
  });
  feed(game, player);
  obeyAddress(game, address);
  showHits(game, player);
  connectPausing(game, player);
  listAgents(game);
  listOrders(game, player, tree);
  connectSteering(game, player);
  byId("download").onclick = () => download(game, player, blankPage);
  bind({ d: () => byId("download").click() });
}

function feed(game: Game, player: Player): void {
  const clear = whenChanged((_pick: number) => player.clear());
  game.watch(({ pick, recording }) => {
    clear(pick);
    if (recording.steps.length > 0 || recording.trees.length > 0) player.add(recording);
    byId<HTMLButtonElement>("download").disabled = player.isBlank;
  });
}

/** Picks the agent in the address, but only once, so as not to undo what the user or a breakpoint picks later. */
function obeyAddress(game: Game, address: Address): void {
  let asked: URLSearchParams | undefined;
  game.watch(({ more, picked }) => {
    const agent = address.wanted?.get("agent");
    address.agent = picked?.id;
    if (agent === picked?.id) {
      if (!more) address.visit();
    } else if (agent && asked !== address.wanted) game.send({ verb: "Pick", agent });
    else address.wanted = undefined;
    asked = address.wanted;
    address.write();
  });
}

function showHits(game: Game, player: Player): void {
  /** The hit to go to once its steps have come, and the latest that was gone to unasked. */
  let [wanted, first]: (Hit | undefined)[] = [];
  const choose = (hit: Hit) => {
    wanted = hit;
    game.send({ verb: "Pick", agent: hit.agent });
  };
  game.watch(({ hits, more, picked }) => {
    if (hits[0]?.serial !== first?.serial) wanted = first = hits[0];
    if (wanted && wanted.agent === picked?.id && !more && !player.isBlank) {
      player.inspect(player.replay.positionOf(wanted.tick));
      // Of a flicker, the cause says more than the branch does.
      if (wanted.event !== "Flicker") player.select(player.tree.byId.get(wanted.node) ?? null);
      wanted = undefined;
    }
    const item = (hit: Hit) => ({
      key: hit.serial,
      cells: ["", hit.text, `${nameOf(hit.name, hit.agent)} · tick ${count(hit.tick)}`] as const,
      current: hit.agent === picked?.id,
      choose: () => choose(hit),
    });
    byId("hits-section").hidden = hits.length === 0;
    showList("hits", hits.map(item));
  });
}

function connectPausing(game: Game, player: Player): void {
  const [pause, step] = [byId<HTMLButtonElement>("pause-game"), byId<HTMLButtonElement>("step-game")];
  const goOn = (verb: "Step" | "Continue") => {
    game.send({ verb });
    player.toEnd();
  };
  pause.onclick = () => (game.latest?.paused ? goOn("Continue") : game.send({ verb: "Pause" }));
  step.onclick = () => goOn("Step");
  bind({ p: () => pause.click(), n: () => step.click() });
  game.watch(({ paused, picked }: Update) => {
    document.body.classList.toggle("paused", paused);
    write(byId("state"), paused ? "Paused" : "Running");
    write(pause.lastElementChild as Element, paused ? "Continue" : "Pause game");
    step.disabled = !picked;
  });
}

/** Saves a replay: this page as it came, with the recording in it. */
function download(game: Game, player: Player, blankPage: Element): void {
  const page = blankPage.cloneNode(true) as Element;
  // Without a `<`, no text can end the script element or open a comment in it.
  const recording = JSON.stringify(player.replay.toRecording()).replaceAll("<", "\\u003c");
  write(page.querySelector("#recording") as Element, recording);
  const href = URL.createObjectURL(new Blob(["<!doctype html>\n", page.outerHTML], { type: "text/html" }));
  const { name, id } = game.latest?.picked ?? {};
  Object.assign(document.createElement("a"), { href, download: `${name || "agent"}-${id}.html` }).click();
  URL.revokeObjectURL(href);
}
