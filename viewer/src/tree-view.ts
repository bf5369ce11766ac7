// The tree, coloured by what each node did in the step on show.

import { extent } from "d3-array";
import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import { byId } from "./dom";
import { BOX_HEIGHT, type Box, CAPTION_FONT, edgeOf, layOut, TEXT_LEFT, TITLE_FONT } from "./layout";
import type { Player } from "./player";
import { erredIn, isOnPath, stateOf, ticksOf, wasHalted } from "./recording";
import type { Branch, Tree } from "./replay";

/** A tree with more nodes than this starts with all but its active branch folded. */
const LARGE = 50;
/** Following never zooms out further than this, so that text stays readable. */
const READABLE = 0.8;
const SMALLEST = 0.02;
const LARGEST = 1.15;
const MARGIN = 30;

export class TreeView {
  private readonly svg = select(byId<SVGSVGElement>("tree"));
  private readonly follow = byId<HTMLInputElement>("follow");
  private readonly zoom = zoom<SVGSVGElement, unknown>().scaleExtent([SMALLEST, 3]).clickDistance(4);
  private tree: Tree;
  private folded = new Set<Branch>();
  private boxes: Box[] = [];

  constructor(private readonly player: Player) {
    this.tree = player.replay.trees[player.step.tree];
    this.zoom.on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      this.svg.select("#scene").attr("transform", transform.toString());
      if (sourceEvent) this.follow.checked = false;
    });
    this.svg.call(this.zoom).on("dblclick.zoom", null);

    this.follow.checked = player.replay.trees.some((tree) => tree.byId.size > LARGE);
    this.follow.onchange = () => this.followPath();
    byId("fit").onclick = () => {
      this.follow.checked = false;
      this.frameAll();
    };
    byId("unfold").onclick = () => this.unfoldAll();
    new ResizeObserver(() => (this.follow.checked ? this.followPath() : this.frameAll())).observe(byId("stage"));

    this.build();
    player.watch(() => this.draw());
  }

  /** Selects `node`, and brings it into view. */
  reveal(node: Branch): void {
    this.follow.checked = false;
    for (const above of node.ancestors().slice(1)) this.folded.delete(above);
    this.build();
    this.player.select(node);
    this.frame(
      this.boxes.filter((box) => box.node === node),
      READABLE,
    );
  }

  private draw(): void {
    const tree = this.player.replay.trees[this.player.step.tree];
    if (tree !== this.tree) {
      this.tree = tree;
      this.build();
      this.frameAll();
    }
    if (this.follow.checked) this.followPath();
    else this.paint();
  }

  /** Folds whatever does not lead to the path, to a halted node, to a cause or to an error. */
  private followPath(): void {
    if (!this.follow.checked) return;
    const { replay, step } = this.player;
    const involved = step.marks.filter(([, marks]) => isOnPath(marks) || wasHalted(marks)).map(([id]) => id);
    const shown = [0, ...involved, ...step.blamed, ...erredIn(step)];
    const open = new Set(shown.flatMap((id) => replay.node(step, id).ancestors()));
    const folded = this.tree.root.descendants().filter((node) => node.children && !open.has(node));
    if (folded.length !== this.folded.size || folded.some((node) => !this.folded.has(node))) {
      this.folded = new Set(folded);
      this.build();
    }
    this.paint();
    this.frameActive();
  }

  private toggle(node: Branch): void {
    this.follow.checked = false;
    const boxOf = () => this.boxes.find((box) => box.node === node) as Box;
    const before = boxOf();
    if (!this.folded.delete(node)) this.folded.add(node);
    this.build();
    this.paint();
    // The node stays under the pointer.
    this.zoom.translateBy(this.svg, before.x - boxOf().x, before.y - boxOf().y);
  }

  private unfoldAll(): void {
    this.follow.checked = false;
    this.folded.clear();
    this.build();
    this.paint();
    this.frameActive();
  }

  private frameAll(): void {
    this.frame(this.boxes, SMALLEST);
  }

  private frameActive(): void {
    const { replay, step } = this.player;
    const active = new Set([0, ...replay.tips(step).map(([tip]) => tip.data.id), ...step.blamed, ...erredIn(step)]);
    // The root counts only when there is nothing else.
    if (active.size > 1) active.delete(0);
    this.frame(
      this.boxes.filter((box) => active.has(box.node.data.id)),
      READABLE,
    );
  }

  /** Shows as much of the tree as fits at a scale of `least` or more, with `focus` as near the middle as that allows. */
  private frame(focus: Box[], least: number): void {
    const { width, height } = byId("stage").getBoundingClientRect();
    const [[left, top], [right, bottom]] = boundsOf(this.boxes);
    const scale = Math.max(least, Math.min(LARGEST, width / (right - left), height / (bottom - top)));
    const [from, to] = boundsOf(focus);
    const centred = zoomIdentity
      .translate(width / 2, height / 2)
      .scale(scale)
      .translate(-(from[0] + to[0]) / 2, -(from[1] + to[1]) / 2);
    this.zoom.transform(
      this.svg,
      this.zoom.constrain()(
        centred,
        [
          [0, 0],
          [width, height],
        ],
        boundsOf(this.boxes),
      ),
    );
  }

  /** Makes the elements of the unfolded nodes. */
  private build(): void {
    this.boxes = layOut(this.tree.root, this.folded);
    this.svg.select("#edges").selectAll("path").data(this.boxes).join("path").attr("d", edgeOf);

    const nodes = this.svg.select("#nodes").text("").selectAll("g").data(this.boxes).join("g");
    nodes.attr("transform", (box) => `translate(${box.x},${box.y})`).attr("data-id", (box) => box.node.data.id);
    nodes.on("click", (_, box) => this.player.select(box.node));
    nodes.append("title").text(({ node: { data } }) => `${data.source}\n${data.file}:${data.line}`);
    nodes
      .append("rect")
      .attr("y", -BOX_HEIGHT / 2)
      .attr("height", BOX_HEIGHT)
      .attr("width", (box) => box.width)
      .attr("rx", (box) => (box.node.data.kind === "cond" ? BOX_HEIGHT / 2 : 5));
    nodes.append("use").attr("x", 8).attr("y", -7).attr("width", 14).attr("height", 14);
    const text = (name: string, font: string) => nodes.append("text").attr("class", name).style("font", font);
    text("title", TITLE_FONT)
      .attr("x", TEXT_LEFT)
      .attr("y", (box) => (box.caption ? 10 : 4.5))
      .text((box) => box.title);
    text("caption", CAPTION_FONT)
      .attr("x", TEXT_LEFT)
      .attr("y", -4)
      .text((box) => box.caption);
    text("score", CAPTION_FONT)
      .attr("x", (box) => box.width - 12)
      .attr("y", -4);
    text("blame", CAPTION_FONT)
      .attr("x", (box) => box.width - 14)
      .attr("y", -BOX_HEIGHT / 2 + 2)
      .text("CAUSE");
    text("error", CAPTION_FONT)
      .attr("x", (box) => box.width - 14)
      .attr("y", -BOX_HEIGHT / 2 + 2)
      .text("◆ ERROR");

    const folds = nodes.filter((box) => box.node.children !== undefined).append("g");
    folds.attr("class", "fold").attr("transform", (box) => `translate(${box.width},0)`);
    folds.on("click", (_, box) => this.toggle(box.node));
    folds.append("circle").attr("r", 8);
    folds.append("path").attr("d", (box) => (this.folded.has(box.node) ? "M-4,0h8M0,-4v8" : "M-4,0h8"));
  }

  private paint(): void {
    const { replay, step, selected } = this.player;
    const marks = new Map(step.marks);
    const scores = new Map(step.scores);
    const marksOf = (box: Box) => marks.get(box.node.data.id) ?? 0;
    // A cause or an error that is folded away shows on the node that hides it.
    const shownFor = (node: Branch) => node.ancestors().findLast((above) => this.folded.has(above)) ?? node;
    const blamed = new Set(step.blamed.map((id) => shownFor(replay.node(step, id))));
    const erred = new Set(erredIn(step).map((id) => shownFor(replay.node(step, id))));
    const classOf = (box: Box) => {
      const flags = {
        path: isOnPath(marksOf(box)),
        blamed: blamed.has(box.node),
        erred: erred.has(box.node),
        selected: box.node === selected,
        never: ticksOf(box.node.data) === 0,
      };
      const set = Object.entries(flags).filter(([, on]) => on);
      return [stateOf(marksOf(box)), ...set.map(([name]) => name)].join(" ");
    };

    this.svg.selectAll<SVGPathElement, Box>("#edges > path").attr("class", classOf);
    const nodes = this.svg.selectAll<SVGGElement, Box>("#nodes > g");
    const stale = nodes.filter((box, at, all) => all[at].getAttribute("class") !== classOf(box));
    stale.attr("class", classOf);
    stale.select("use").attr("href", (box) => `#${stateOf(marksOf(box))}`);
    nodes
      .filter((box) => box.node.parent?.data.kind === "utility")
      .select(".score")
      .text((box) => brief(scores.get(box.node.data.id) ?? ""));
  }
}

/** The corners of the area that `boxes` take up, with a margin. */
function boundsOf(boxes: Box[]): [[number, number], [number, number]] {
  const [left = 0, right = 0] = extent(boxes.flatMap((box) => [box.x, box.x + box.width]));
  const [top = 0, bottom = 0] = extent(boxes, (box) => box.y);
  return [
    [left - MARGIN, top - 2 * MARGIN],
    [right + MARGIN, bottom + 2 * MARGIN],
  ];
}

function brief(score: string): string {
  return score.length > 6 ? Number(score).toPrecision(3) : score;
}
