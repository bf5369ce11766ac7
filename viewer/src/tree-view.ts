// Which nodes of the tree are unfolded and in view, and the pointer and keys that change that.

import { Camera } from "./camera";
import { byId } from "./dom";
import { bind, bindWithin, focus, type Keys } from "./keys";
import { type Box, layOut } from "./layout";
import type { Player } from "./player";
import { erredIn, isOnPath, wasHalted } from "./recording";
import type { Branch, Tree } from "./replay";
import { Scene } from "./scene";

/** A tree with more nodes than this starts with all but its active branch folded. */
const LARGE = 50;
const PAN = 120;

export class TreeView {
  /** A few words below some nodes. */
  badges = new Map<Branch, string>();
  private readonly area = byId("tree");
  private readonly follow = byId<HTMLInputElement>("follow");
  private readonly camera = new Camera(
    () => this.handOver(),
    () => this.player.isBlank || this.draw(true),
  );
  private readonly scene = new Scene(
    (node) => this.player.select(node),
    (node) => this.toggle(node),
  );
  private tree: Tree | undefined;
  private folded = new Set<Branch>();
  private boxes = new Map<Branch, Box>();
  /** The node that the user has asked to see. */
  private revealed: Branch | undefined;
  /** Whether the user has placed the view. Until then, it keeps the running leaf in sight. */
  private isPlaced = false;

  constructor(private readonly player: Player) {
    this.follow.onchange = () => this.takeOver();
    byId("fit").onclick = () => {
      this.handOver();
      this.camera.fit([...this.boxes.values()]);
    };
    byId("unfold").onclick = () => {
      this.follow.checked = false;
      this.fold([]);
      this.takeOver();
    };
    this.area.onclick = ({ target }) => target === this.area.firstChild && player.select(null);
    bind({ t: () => focus(this.area) });
    bindWithin(this.area, this.keys());
    this.area.onfocus = () => this.area.matches(":focus-visible") && !player.selected && this.visit(this.active()[0]);
    player.watch(() => this.draw());
  }

  /** Selects `node`, unfolds what hides it, and keeps it in view. */
  reveal(node: Branch): void {
    const above = node.ancestors().slice(1);
    if (above.some((it) => this.folded.has(it))) this.fold([...this.folded].filter((it) => !above.includes(it)));
    [this.revealed, this.isPlaced] = [node, false];
    this.player.select(node);
  }

  private keys(): Keys {
    const moving = (x: number, y: number, move: (node: Branch) => void) => (event: KeyboardEvent) => {
      if (!event.shiftKey) return move(this.shownFor(this.player.selected ?? this.active()[0]));
      this.handOver();
      this.camera.pan(-x * PAN, -y * PAN);
    };
    const along = (distance: number) => (node: Branch) => {
      const shown = [...this.boxes.keys()];
      this.visit(shown[shown.indexOf(node) + distance]);
    };
    const magnify = (factor: number) => () => {
      this.handOver();
      this.camera.magnify(factor);
    };
    const isOpen = (node: Branch) => node.children && !this.folded.has(node);
    return {
      arrowup: moving(0, -1, along(-1)),
      arrowdown: moving(0, 1, along(1)),
      arrowleft: moving(-1, 0, (node) => (isOpen(node) ? this.toggle(node) : this.visit(node.parent))),
      arrowright: moving(1, 0, (node) => (this.folded.has(node) ? this.toggle(node) : this.visit(node.children?.[0]))),
      "+": magnify(1.4),
      "=": magnify(1.4),
      "-": magnify(1 / 1.4),
    };
  }

  private visit(node: Branch | null | undefined): void {
    if (!node) return;
    this.area.setAttribute("aria-activedescendant", `node-${node.data.id}`);
    this.reveal(this.shownFor(node));
  }

  /** Leaves the folds and the view to the user. */
  private handOver(): void {
    [this.follow.checked, this.isPlaced] = [false, true];
  }

  private takeOver(): void {
    [this.revealed, this.isPlaced] = [undefined, false];
    this.draw(true);
  }

  private draw(mustFrame = false): void {
    const { selected, tree } = this.player;
    const before = this.boxes;
    if (tree !== this.tree) {
      if (tree.byId.size > LARGE) this.follow.checked = true;
      [this.tree, this.isPlaced] = [tree, false];
      this.fold(this.follow.checked ? this.foldsOffPath() : []);
    } else if (this.follow.checked) {
      const folds = this.foldsOffPath();
      if (folds.length !== this.folded.size || folds.some((node) => !this.folded.has(node))) this.fold(folds);
    }
    this.scene.paint(this.player, (node) => this.shownFor(node), this.badges);

    if (this.revealed !== selected) this.revealed = undefined;
    if (this.isPlaced) return;
    const nodes = this.revealed ? [this.revealed, ...this.active()] : this.active();
    const wanted = nodes.map((node) => this.boxes.get(this.shownFor(node)) as Box);
    if (mustFrame || before !== this.boxes || !this.camera.shows(wanted))
      this.camera.frame([...this.boxes.values()], wanted);
  }

  /** The nodes to look at in this step, the most important first. */
  private active(): Branch[] {
    const { replay, step, tree } = this.player;
    const notable = [...erredIn(step), ...step.blamed].map((id) => replay.node(step, id));
    return [...replay.tips(step).map(([tip]) => tip), ...notable, tree.root];
  }

  /** Whatever does not lead to the path, to a halted node, to a cause, to an error or to the selected node. */
  private foldsOffPath(): Branch[] {
    const { replay, selected, step, tree } = this.player;
    const involved = step.marks.filter(([, marks]) => isOnPath(marks) || wasHalted(marks));
    const shown = [...involved.map(([id]) => replay.node(step, id)), ...this.active(), selected?.parent ?? tree.root];
    const open = new Set(shown.flatMap((node) => node.ancestors()));
    return [...tree.byId.values()].filter((node) => node.children && !open.has(node));
  }

  /** `node`, or the folded one that hides it. */
  private shownFor(node: Branch): Branch {
    return node.ancestors().findLast((above) => this.folded.has(above)) ?? node;
  }

  private toggle(node: Branch): void {
    this.handOver();
    const before = this.boxes.get(node) as Box;
    this.fold(this.folded.has(node) ? [...this.folded].filter((it) => it !== node) : [...this.folded, node]);
    this.draw();
    // The node stays under the pointer.
    const after = this.boxes.get(node) as Box;
    this.camera.pan(before.x - after.x, before.y - after.y);
  }

  private fold(nodes: Branch[]): void {
    this.folded = new Set(nodes);
    this.boxes = layOut(this.player.tree.root, this.folded);
    this.scene.build([...this.boxes.values()], this.folded);
  }
}
