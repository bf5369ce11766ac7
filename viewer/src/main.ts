import { Address } from "./address";
import { connectControls } from "./controls";
import { showCosts } from "./costs";
import { byId } from "./dom";
import { connectFinder } from "./finder";
import { listenToKeys } from "./keys";
import { goLive } from "./live";
import { showPanel } from "./panel";
import { Player } from "./player";
import type { Recording } from "./recording";
import type { Branch } from "./replay";
import { Timeline } from "./timeline";
import { TreeView } from "./tree-view";

// Only then has the whole page been read, to be copied for a download.
document.addEventListener("DOMContentLoaded", () => {
  // The page that a game serves still has the placeholder.
  const recording: Recording | string = JSON.parse(byId("recording").textContent ?? "");
  const blankPage = typeof recording === "string" ? document.documentElement.cloneNode(true) : undefined;

  const player = new Player();
  const tree = new TreeView(player);
  const reveal = (node: Branch) => tree.reveal(node);
  const address = new Address(player, tree);
  showPanel(player);
  showCosts(player, reveal);
  connectFinder(player, reveal);
  connectControls(player, new Timeline(player));
  listenToKeys();

  if (typeof recording === "string") goLive(player, tree, address, blankPage as Element);
  else {
    player.add(recording);
    address.visit();
  }
});
