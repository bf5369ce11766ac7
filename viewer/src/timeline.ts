// All the steps side by side: changes, flickers, errors, a lane for each branch and a plot for each number.

import { bisectLeft, bisectRight, extent, group, ticks } from "d3-array";
import { pointer, select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import { byId, count, fitted, widthOf } from "./dom";
import type { Player } from "./player";
import type { Branch, Lane, Series } from "./replay";

const FONT = "11px system-ui, sans-serif";
/** The widths of the column of names, and of the margin on the right. */
const NAMES = 170;
const RIGHT = 16;
const AXIS = 20;
const ROW = 17;
const PLOT = 32;
const MOST_LANES = 10;
/** Anything that lasts one tick is drawn this wide at least, however far out the view is. */
const THINNEST = 1.5;
const WIDEST_TICK = 40;

/** One or more lanes under one name. */
interface Row {
  node: Branch;
  lanes: Lane[];
}

export class Timeline {
  private readonly canvas = byId<HTMLCanvasElement>("timeline");
  private readonly pen = this.canvas.getContext("2d") as CanvasRenderingContext2D;
  private readonly zoom = zoom<HTMLCanvasElement, unknown>();
  private readonly lanesTop: number;
  private readonly plotsTop: number;
  private view = zoomIdentity;
  /** The width of the area in which steps are drawn. */
  private width = 1;

  constructor(private readonly player: Player) {
    const { errors, lanes, series } = player.replay;
    this.lanesTop = AXIS + (errors.length > 0 ? 2 : 1) * ROW + 4;
    this.plotsTop = this.lanesTop + Math.min(lanes.length, MOST_LANES) * ROW + 4;
    this.canvas.style.height = `${this.plotsTop + series.length * PLOT + 4}px`;
    this.canvas.setAttribute("aria-valuemax", String(player.last));

    // Dragging scrubs, so only the wheel is left to zoom; over the names, it scrolls the page.
    this.zoom.filter((event: MouseEvent) => event.type === "wheel" && event.offsetX > NAMES);
    this.zoom.on("zoom", ({ transform }: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
      this.view = transform;
      this.draw();
    });
    const scrub = (event: PointerEvent) => player.seek(Math.floor(this.stepAt(pointer(event)[0])));
    select(this.canvas)
      .on("wheel", (event: WheelEvent) => this.panByWheel(event))
      .call(this.zoom)
      .on("pointerdown", (event: PointerEvent) => {
        if (event.offsetX < NAMES) return;
        this.canvas.setPointerCapture(event.pointerId);
        scrub(event);
      })
      .on("pointermove", (event: PointerEvent) => this.canvas.hasPointerCapture(event.pointerId) && scrub(event));

    new ResizeObserver(() => this.resize()).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.draw();
    this.resize();
    player.watch(() => this.keepUp());
  }

  /** Zooms in on the step on show by `factor`. */
  magnify(factor: number): void {
    this.zoom.scaleBy(select(this.canvas), factor, [this.xOf(this.player.at + 0.5), 0]);
  }

  private panByWheel(event: WheelEvent): void {
    if (!event.shiftKey && Math.abs(event.deltaX) <= Math.abs(event.deltaY)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    this.zoom.translateBy(select(this.canvas), -(event.deltaX || event.deltaY) / this.view.k, 0);
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.canvas.width = clientWidth * devicePixelRatio;
    this.canvas.height = clientHeight * devicePixelRatio;
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.width = Math.max(1, clientWidth - NAMES - RIGHT);
    const area: [[number, number], [number, number]] = [
      [NAMES, 0],
      [NAMES + this.width, 0],
    ];
    const closest = Math.max(1, (WIDEST_TICK * this.player.replay.steps.length) / this.width);
    this.zoom.extent(area).translateExtent(area).scaleExtent([1, closest]);
    this.magnify(1);
  }

  private keepUp(): void {
    const { at, step } = this.player;
    this.canvas.setAttribute("aria-valuenow", String(at));
    this.canvas.setAttribute("aria-valuetext", `tick ${step.tick}`);
    const x = this.xOf(at + 0.5);
    const overshoot = Math.min(x - NAMES, 0) + Math.max(x - NAMES - this.width, 0);
    if (overshoot === 0) this.draw();
    // A jump centres its target. Stepping or dragging past the edge only nudges the view.
    else if (Math.abs(overshoot) > WIDEST_TICK) this.zoom.translateTo(select(this.canvas), this.view.invertX(x), 0);
    else this.zoom.translateBy(select(this.canvas), -(overshoot + Math.sign(overshoot) * WIDEST_TICK) / this.view.k, 0);
  }

  private xOf(at: number): number {
    return this.view.applyX(NAMES + (at * this.width) / this.player.replay.steps.length);
  }

  private stepAt(x: number): number {
    return ((this.view.invertX(x) - NAMES) * this.player.replay.steps.length) / this.width;
  }

  private draw(): void {
    const { replay, last } = this.player;
    const from = Math.max(0, Math.floor(this.stepAt(NAMES)));
    const to = Math.min(last, Math.floor(this.stepAt(NAMES + this.width)));
    const style = getComputedStyle(this.canvas);
    const ink = (name: string) => {
      this.pen.fillStyle = this.pen.strokeStyle = style.getPropertyValue(`--${name}`);
    };
    this.pen.clearRect(0, 0, this.canvas.clientWidth, this.canvas.clientHeight);
    this.pen.font = FONT;
    this.pen.textBaseline = "middle";

    this.drawAxis(from, to, ink);
    this.drawChanges(from, to, ink);
    if (replay.errors.length > 0) this.drawErrors(from, to, ink);
    this.drawLanes(from, to, ink);
    for (const [nth, series] of replay.series.entries())
      this.drawPlot(series, this.plotsTop + nth * PLOT, from, to, ink);
    this.drawPlayhead(ink);
  }

  private drawAxis(from: number, to: number, ink: Ink): void {
    const { steps } = this.player.replay;
    ink("faint");
    this.pen.textAlign = "center";
    for (const tick of ticks(steps[from].tick, steps[to].tick, this.width / 110).filter(Number.isInteger)) {
      const x = this.xOf(steps.findLastIndex((step) => step.tick <= tick) + 0.5);
      this.pen.fillText(
        count(tick),
        Math.min(x, NAMES + this.width + RIGHT - 4 - widthOf(count(tick), FONT) / 2),
        AXIS / 2 + 1,
      );
    }
  }

  private drawChanges(from: number, to: number, ink: Ink): void {
    const { changes, flickers } = this.player.replay;
    this.drawName("changes", AXIS, ROW, ink);
    ink("faint");
    for (const at of within(changes, from, to)) this.bar(at + 0.5, at + 0.5, AXIS + ROW / 2, ROW / 2 - 1);
    ink("flicker");
    for (const at of within(flickers, from, to))
      this.pen.fill(new Path2D(`M${this.xOf(at + 0.5)},${AXIS + 11}l-5,-10h10z`));
  }

  private drawErrors(from: number, to: number, ink: Ink): void {
    this.drawName("errors", AXIS + ROW, ROW, ink);
    ink("failure");
    for (const at of within(this.player.replay.errors, from, to))
      this.pen.fill(new Path2D(`M${this.xOf(at + 0.5)},${AXIS + ROW + 2}l6,6l-6,6l-6,-6z`));
  }

  private drawLanes(from: number, to: number, ink: Ink): void {
    const lanes = this.player.replay.lanes
      .map(({ node, runs }) => ({ node, runs: runs.filter((run) => run.to > from && run.from <= to) }))
      .filter(({ runs }) => runs.length > 0);
    const rows = rowsOf(lanes);
    const height = Math.min(ROW, (this.plotsTop - 4 - this.lanesTop) / rows.length);
    rows.forEach((row, nth) => {
      const top = this.lanesTop + nth * height;
      if (height >= 11) this.drawName(nameOf(row, rows), top, height, ink);
      const share = Math.max(height - 3, 1) / row.lanes.length;
      row.lanes.forEach(({ runs }, lane) => {
        for (const run of runs) {
          ink(run.state);
          // A failure is half as tall, so that colour is not the only sign.
          const thickness = Math.max(share * (run.state === "failure" ? 0.5 : 1), 2);
          this.bar(run.from, run.to, top + 1 + (lane + 0.5) * share - thickness / 2, thickness);
        }
      });
    });
  }

  private drawPlot({ name, numbers }: Series, top: number, from: number, to: number, ink: Ink): void {
    this.drawName(name, top, PLOT, ink);
    const [low = 0, high = 0] = extent(numbers.slice(from, to + 1).filter(Number.isFinite));
    const yOf = (value: number) => top + PLOT - 5 - (high > low ? (value - low) / (high - low) : 0.5) * (PLOT - 9);
    const line = new Path2D();
    for (let at = from; at <= to; at++) {
      if (!Number.isFinite(numbers[at])) continue;
      const [left, right] = this.span(at, at + 1);
      line[at > from && Number.isFinite(numbers[at - 1]) ? "lineTo" : "moveTo"](left, yOf(numbers[at]));
      line.lineTo(Number.isFinite(numbers[at + 1]) ? right : Math.max(right, left + THINNEST), yOf(numbers[at]));
    }
    ink("text");
    this.pen.stroke(line);
  }

  private drawPlayhead(ink: Ink): void {
    const { at } = this.player;
    ink("text");
    this.pen.globalAlpha = 0.12;
    this.bar(at, at + 1, AXIS, this.canvas.clientHeight);
    this.pen.globalAlpha = 1;
    this.bar(at + 0.5, at + 0.5, AXIS - 3, this.canvas.clientHeight);
  }

  private drawName(name: string, top: number, height: number, ink: Ink): void {
    ink("line");
    this.pen.fillRect(NAMES, Math.round(top + height) - 1, this.width, 1);
    ink("text");
    this.pen.textAlign = "right";
    this.pen.fillText(fitted(name, FONT, NAMES - 16), NAMES - 8, top + height / 2);
  }

  /** The left and right of the steps from `from` up to `to`, within the view. */
  private span(from: number, to: number): [number, number] {
    return [Math.max(NAMES, this.xOf(from)), Math.min(NAMES + this.width, this.xOf(to))];
  }

  private bar(from: number, to: number, top: number, height: number): void {
    const [left, right] = this.span(from, to);
    if (right >= left) this.pen.fillRect(left, top, Math.max(right - left, THINNEST), height);
  }
}

/** Takes up the colour of a CSS variable. */
type Ink = (name: string) => void;

function within(positions: number[], from: number, to: number): number[] {
  return positions.slice(bisectLeft(positions, from), bisectRight(positions, to));
}

/** A row for each lane, or for their ancestors at the greatest depth at which there are few enough. */
function rowsOf(lanes: Lane[]): Row[] {
  const groupedAt = (depth: number): Row[] => {
    const groups = group(lanes, ({ node }) => node.ancestors().find((above) => above.depth <= depth) as Branch);
    return [...groups].map(([node, lanes]) => ({ node: lanes.length === 1 ? lanes[0].node : named(node), lanes }));
  };
  for (let depth = Math.max(0, ...lanes.map(({ node }) => node.depth)); depth > 1; depth--) {
    const rows = groupedAt(depth);
    if (rows.length <= MOST_LANES) return rows;
  }
  return groupedAt(1);
}

const hasName = ({ data }: Branch): boolean => data.kind === "tree" || data.title.startsWith('"');

/** A bare `selector` says less than the subtree or the label just above it. */
function named(node: Branch): Branch {
  return node.ancestors().find(hasName) ?? node;
}

/** The row's title, after that of the branch it is in if another row has the same. */
function nameOf({ node }: Row, rows: Row[]): string {
  const twins = rows.filter((row) => row.node !== node && row.node.data.title === node.data.title);
  const isOwn = (above: Branch) => twins.some((twin) => !twin.node.ancestors().includes(above));
  const branch = node.ancestors().slice(1).filter(isOwn).findLast(hasName);
  return branch ? `${branch.data.title} › ${node.data.title}` : node.data.title;
}
