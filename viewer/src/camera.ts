// The pan and zoom of the tree.

import { extent } from "d3-array";
import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { byId } from "./dom";
import type { Box } from "./layout";

/** The camera never zooms out further than this by itself, so that text stays readable. */
const READABLE = 0.85;
const SMALLEST = 0.02;
const LARGEST = 1.15;
const MARGIN = 30;

type Bounds = [[left: number, top: number], [right: number, bottom: number]];

export class Camera {
  private readonly element = byId("tree");
  private readonly area = select(this.element);
  private readonly zoom = zoom<HTMLElement, unknown>().scaleExtent([SMALLEST, 3]).clickDistance(4);
  private size = { width: 1, height: 1 };

  /** Calls `onMove` when the user pans or zooms. */
  constructor(onMove: () => void, onResize: () => void) {
    this.zoom.extent(() => this.view);
    this.zoom.on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
      this.area.select("#scene").attr("transform", transform.toString());
      if (sourceEvent) onMove();
    });
    this.area.call(this.zoom).on("dblclick.zoom", null);
    new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      onResize();
    }).observe(byId("stage"));
  }

  /** Moves the tree by so much of its own length. */
  pan(x: number, y: number): void {
    this.zoom.translateBy(this.area, x, y);
  }

  magnify(factor: number): void {
    this.zoom.scaleBy(this.area, factor);
  }

  fit(all: Box[]): void {
    this.centre(all, boundsOf(all), SMALLEST);
  }

  /** Shows as much of `all` as stays readable, around as many of the `wanted` as fit, from the first on. */
  frame(all: Box[], wanted: Box[]): void {
    this.centre(all, boundsOf(this.fitting(wanted)), READABLE);
  }

  /** Whether `frame` would bring nothing more of the `wanted` into view. */
  shows(wanted: Box[]): boolean {
    const [from, to] = boundsOf(this.fitting(wanted), 0.6).map((corner) => zoomTransform(this.element).apply(corner));
    return from[0] >= 0 && from[1] >= 0 && to[0] <= this.size.width && to[1] <= this.size.height;
  }

  private get view(): Bounds {
    return [
      [0, 0],
      [this.size.width, this.size.height],
    ];
  }

  private scaleFor([[left, top], [right, bottom]]: Bounds): number {
    return Math.min(this.size.width / (right - left), this.size.height / (bottom - top));
  }

  private fitting(wanted: Box[]): Box[] {
    const taken = wanted.slice(0, 1);
    for (const box of wanted.slice(1)) if (this.scaleFor(boundsOf([...taken, box])) >= READABLE) taken.push(box);
    return taken;
  }

  private centre(all: Box[], [from, to]: Bounds, least: number): void {
    const centred = zoomIdentity
      .translate(this.size.width / 2, this.size.height / 2)
      .scale(Math.max(least, Math.min(LARGEST, this.scaleFor(boundsOf(all)))))
      .translate(-(from[0] + to[0]) / 2, -(from[1] + to[1]) / 2);
    this.zoom.transform(this.area, this.zoom.constrain()(centred, this.view, boundsOf(all)));
  }
}

/** The corners of the area that `boxes` take up, with that `share` of a margin. */
function boundsOf(boxes: Box[], share = 1): Bounds {
  const [left = 0, right = 0] = extent(boxes.flatMap((box) => [box.x, box.x + box.width]));
  const [top = 0, bottom = 0] = extent(boxes, (box) => box.y);
  const margin = share * MARGIN;
  return [
    [left - margin, top - 2 * margin],
    [right + margin, bottom + 2 * margin],
  ];
}
