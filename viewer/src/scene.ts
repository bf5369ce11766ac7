// The elements of the unfolded nodes, and how a step colours them.

import { type Selection, select } from "d3-selection";
import { byId, write } from "./dom";
import { BOX_HEIGHT, type Box, CAPTION_FONT, edgeOf, TEXT_LEFT, TITLE_FONT } from "./layout";
import type { Player } from "./player";
import { erredIn, isOnPath, stateOf, ticksOf } from "./recording";
import { type Branch, placeOf } from "./replay";

/** What is on the screen for one box. */
interface Drawn {
  node: Branch;
  group: Element;
  edge: Element;
  /** Its classes and its texts as last painted, since most stay the same from step to step. */
  look?: string;
}

export class Scene {
  private drawn: Drawn[] = [];

  constructor(
    private readonly onSelect: (node: Branch) => void,
    private readonly onFold: (node: Branch) => void,
  ) {}

  /** Keeps the elements of the nodes that stay, so that they can be clicked while others come and go. */
  build(boxes: Box[], folded: Set<Branch>): void {
    const edges = select(byId("edges")).selectChildren().data(boxes).join("path").attr("d", edgeOf);
    const groups = select(byId("nodes"))
      .selectChildren<SVGGElement, Box>()
      .data(boxes, (box) => box.key)
      .join((enter) => enter.append("g").call((groups) => this.furnish(groups)))
      .attr("transform", (box) => `translate(${box.x},${box.y})`)
      .attr("aria-expanded", ({ node }) => (node.children ? !folded.has(node) : null));
    groups.select("rect").attr("width", (box) => box.width);
    groups.select(".right").attr("transform", (box) => `translate(${box.width},0)`);
    groups.select(".fold path").attr("d", (box) => (folded.has(box.node) ? "M-4,0h8M0,-4v8" : "M-4,0h8"));
    const [allGroups, allEdges] = [groups.nodes(), edges.nodes() as Element[]];
    this.drawn = boxes.map(({ node }, nth) => ({ node, group: allGroups[nth], edge: allEdges[nth] }));
  }

  /** `shownFor` gives the node that hides another, or that node itself. */
  paint({ replay, step, selected }: Player, shownFor: (node: Branch) => Branch, badges: Map<Branch, string>): void {
    const [marks, scores] = [new Map(step.marks), new Map(step.scores)];
    const [blamed, erred] = [step.blamed, erredIn(step)].map((ids) => ids.map((id) => shownFor(replay.node(step, id))));
    for (const drawn of this.drawn) {
      const { node, group, edge } = drawn;
      const own = marks.get(node.data.id) ?? 0;
      let classes: string = stateOf(own);
      if (isOnPath(own)) classes += " path";
      if (blamed.includes(node)) classes += " blamed";
      if (erred.includes(node)) classes += " erred";
      if (node === selected) classes += " selected";
      if (own === 0 && ticksOf(node.data) === 0) classes += " never";
      const [score, badge] = [scores.get(node.data.id) ?? "", badges.get(node) ?? ""];
      if (drawn.look === classes + score + badge) continue;

      drawn.look = classes + score + badge;
      for (const element of [group, edge]) element.setAttribute("class", classes);
      group.ariaSelected = String(node === selected);
      const [sign, href] = [group.querySelector("use") as Element, `#${stateOf(own)}`];
      if (sign.getAttribute("href") !== href) sign.setAttribute("href", href);
      write(group.querySelector(".score") as Element, score.length > 6 ? Number(score).toPrecision(3) : score);
      write(group.querySelector(".badge") as Element, badge);
      write(
        group.querySelector(".flag") as Element,
        erred.includes(node) ? "◆ ERROR" : blamed.includes(node) ? "CAUSE" : "",
      );
    }
  }

  private furnish(groups: Selection<SVGGElement, Box, Element, unknown>): void {
    groups.attr("id", ({ node }) => `node-${node.data.id}`).attr("role", "treeitem");
    groups.attr("aria-level", ({ node }) => node.depth + 1);
    groups.on("click", (_, { node }) => this.onSelect(node));
    groups.append("title").text(({ node }) => `${node.data.source}\n${placeOf(node)}`);
    groups
      .append("rect")
      .attr("y", -BOX_HEIGHT / 2)
      .attr("height", BOX_HEIGHT)
      .attr("rx", ({ node }) => (node.data.kind === "cond" ? BOX_HEIGHT / 2 : 5));
    groups.append("use").attr("x", 8).attr("y", -7).attr("width", 14).attr("height", 14);
    const right = groups.append("g").attr("class", "right");
    const text = (parent: typeof groups, name: string, x: number, y: number) =>
      parent.append("text").attr("class", name).attr("x", x).attr("y", y).style("font", CAPTION_FONT);
    text(groups, "title", TEXT_LEFT, 0)
      .attr("y", (box) => (box.caption ? 10 : 4.5))
      .style("font", TITLE_FONT)
      .text((box) => box.title);
    text(groups, "caption", TEXT_LEFT, -4).text((box) => box.caption);
    text(groups, "badge", 8, BOX_HEIGHT / 2 + 7);
    text(right, "score", -12, -4);
    text(right, "flag", -14, -BOX_HEIGHT / 2 + 2);

    const folds = right.filter(({ node }) => node.children !== undefined).append("g");
    folds.attr("class", "fold").on("click", (event: Event, { node }) => {
      event.stopPropagation();
      this.onFold(node);
    });
    folds.append("circle").attr("r", 8);
    folds.append("path");
  }
}
