// Steps side by side: changes, flickers, errors, a lane for each branch and a plot for each number.

import { bisectLeft, bisector, bisectRight, extent, ticks } from "d3-array";
import { count, fitted, whenChanged, widthOf } from "./dom";
import type { Lane, Replay, Run, Series } from "./replay";
import { type Row, rowsOf } from "./rows";

const FONT = "11px system-ui, sans-serif";
/** The widths of the column of names, and of the margin on the right. */
export const NAMES = 170;
const RIGHT = 16;
const AXIS = 20;
const ROW = 17;
const TIGHT_ROW = 13;
const PLOT = 32;
/** More lanes than this are grouped, except for those that run side by side. */
const MOST_LANES = 10;
/** Anything that lasts one tick is drawn this wide at least, however far out the view is. */
const THINNEST = 1.5;

const byEnd = bisector((run: Run) => run.to);
const byStart = bisector((run: Run) => run.from);

export class Chart {
  /** The width of the area in which steps are drawn. */
  width = 1;
  private readonly pen: CanvasRenderingContext2D;
  private readonly style: CSSStyleDeclaration;
  private from = 0;
  private span = 1;
  /** The first and last step in view. */
  private first = 0;
  private last = 0;
  /** Each name, with the bottom of its row. */
  private names: [bottom: number, name: string][] = [];
  private readonly groupAll = grouping();
  private readonly groupInView = grouping();

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.style = getComputedStyle(canvas);
  }

  resize(width: number): void {
    this.width = Math.max(1, Math.floor(width) - NAMES - RIGHT);
  }

  xOf(at: number): number {
    return NAMES + ((at - this.from) * this.width) / this.span;
  }

  stepAt(x: number): number {
    return this.from + ((x - NAMES) * this.span) / this.width;
  }

  nameAt(y: number): string {
    return y < AXIS ? "" : (this.names.find(([bottom]) => y < bottom)?.[1] ?? "");
  }

  /** Draws `span` steps, from the position `from`. */
  draw(replay: Replay, from: number, span: number): void {
    [this.from, this.span, this.names] = [from, span, []];
    [this.first, this.last] = [Math.floor(from), Math.min(replay.steps.length, Math.ceil(from + span)) - 1];
    const all = this.groupAll(replay.lanes, MOST_LANES + replay.widest - 1);
    // There is room for any stretch, so that the page does not jump as the view moves.
    const room = Math.max(Math.min(replay.lanes.length, MOST_LANES), replay.widest, all.length);
    const isInView = ({ runs }: Lane) => runs[byEnd.right(runs, this.first)]?.from <= this.last;
    const rows = this.groupInView(replay.lanes.filter(isInView), room);
    const height = room > MOST_LANES ? TIGHT_ROW : ROW;
    const lanesTop = AXIS + (replay.errors.length > 0 ? 2 : 1) * ROW + 4;
    const plotsTop = lanesTop + room * height + 4;
    this.clear(plotsTop + replay.series.length * PLOT + 4);

    this.drawAxis(replay);
    this.drawChanges(replay);
    if (replay.errors.length > 0) this.drawErrors(replay);
    for (const [nth, row] of rows.entries()) this.drawRow(row, lanesTop + nth * height, height);
    for (const [nth, series] of replay.series.entries()) this.drawPlot(series, plotsTop + nth * PLOT);
  }

  private clear(height: number): void {
    const { canvas, pen } = this;
    const width = NAMES + this.width + RIGHT;
    const size = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
    if (canvas.width !== size.width || canvas.height !== size.height) {
      Object.assign(canvas, size);
      canvas.style.height = `${height}px`;
    }
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width, height);
    pen.font = FONT;
    pen.textBaseline = "middle";
  }

  /** Takes up the colour of a CSS variable. */
  private ink(name: string): void {
    this.pen.fillStyle = this.pen.strokeStyle = this.style.getPropertyValue(`--${name}`);
  }

  private drawAxis(replay: Replay): void {
    const [first, last] = [this.first, this.last].map((at) => replay.steps[at]?.tick);
    this.ink("faint");
    this.pen.textAlign = "center";
    for (const tick of ticks(first, last, (this.xOf(this.last) - NAMES) / 110).filter(Number.isInteger)) {
      const at = replay.positionOf(tick);
      const rightmost = NAMES + this.width + RIGHT - 4 - widthOf(count(tick), FONT) / 2;
      if (replay.steps[at].tick === tick)
        this.pen.fillText(count(tick), Math.min(this.xOf(at + 0.5), rightmost), AXIS / 2 + 1);
    }
  }

  private drawChanges({ changes, flickers }: Replay): void {
    this.drawName("changes", AXIS, ROW);
    this.ink("faint");
    for (const x of this.placesOf(changes)) this.pen.fillRect(x, AXIS + ROW / 2, THINNEST, ROW / 2 - 1);
    this.ink("flicker");
    for (const x of this.placesOf(flickers)) this.pen.fill(new Path2D(`M${x},${AXIS + 11}l-5,-10h10z`));
  }

  private drawErrors({ errors }: Replay): void {
    this.drawName("errors", AXIS + ROW, ROW);
    this.ink("failure");
    for (const x of this.placesOf(errors)) this.pen.fill(new Path2D(`M${x},${AXIS + ROW + 2}l6,6l-6,6l-6,-6z`));
  }

  /** The middles of those of the steps at `positions` that are in view, but only one in each pixel. */
  private placesOf(positions: number[]): number[] {
    const inView = positions.slice(bisectLeft(positions, this.first), bisectRight(positions, this.last));
    const places = inView.map((at) => this.xOf(at + 0.5)).filter((x) => x >= NAMES);
    return places.filter((x, nth) => Math.floor(x) !== Math.floor(places[nth - 1]));
  }

  private drawRow({ name, lanes }: Row, top: number, height: number): void {
    this.drawName(name, top, height);
    const share = (height - 3) / lanes.length;
    const bars = new Map<string, Path2D>();
    for (const [lane, { runs }] of lanes.entries()) {
      for (const { from, to, state } of runs.slice(byEnd.right(runs, this.first), byStart.right(runs, this.last))) {
        // A failure is half as tall, so that colour is not the only sign.
        const thickness = Math.max(share * (state === "failure" ? 0.5 : 1), 2);
        const [left, right] = this.ends(from, to);
        const path = bars.get(state) ?? new Path2D();
        path.rect(left, top + 1 + (lane + 0.5) * share - thickness / 2, Math.max(right - left, THINNEST), thickness);
        bars.set(state, path);
      }
    }
    for (const [state, path] of bars) {
      this.ink(state === "idle" ? "faint" : state);
      this.pen.fill(path);
    }
  }

  private drawPlot({ name, numbers }: Series, top: number): void {
    this.drawName(name, top, PLOT);
    const inView = (from: number, to: number) => extent(numbers.slice(from, to).filter(Number.isFinite));
    const [low = 0, high = 0] = inView(this.first, this.last + 1);
    const yOf = (value: number) => top + PLOT - 5 - (high > low ? (value - low) / (high - low) : 0.5) * (PLOT - 9);
    // The steps that share a pixel are drawn as one upright stroke.
    const stride = Math.ceil(this.span / this.width);
    const line = new Path2D();
    for (let at = this.first, isBroken = true; at <= this.last; at += stride) {
      const [least, greatest] = inView(at, at + stride);
      if (least !== undefined) {
        const [left, right] = this.ends(at, at + stride);
        line[isBroken ? "moveTo" : "lineTo"](left, yOf(least));
        line.lineTo(isBroken ? Math.max(right, left + THINNEST) : right, yOf(greatest));
      }
      isBroken = least === undefined;
    }
    this.ink("text");
    this.pen.stroke(line);
  }

  private drawName(name: string, top: number, height: number): void {
    this.names.push([top + height, name]);
    this.ink("line");
    this.pen.fillRect(NAMES, Math.round(top + height) - 1, this.width, 1);
    this.ink("text");
    this.pen.textAlign = "right";
    this.pen.fillText(
      fitted(name, FONT, NAMES - 16, name.includes(" › ") ? "start" : "end"),
      NAMES - 8,
      top + height / 2,
    );
  }

  /** The left and right of the steps from `from` up to `to`, within the view. */
  private ends(from: number, to: number): [number, number] {
    return [Math.max(NAMES, this.xOf(from)), Math.min(NAMES + this.width, this.xOf(to))];
  }
}

/** `rowsOf`, which remembers its last answer, since the lanes seldom change from one frame to the next. */
function grouping(): typeof rowsOf {
  let rows: Row[] = [];
  const group = whenChanged((most: number, ...lanes: Lane[]) => {
    rows = rowsOf(lanes, most);
  });
  return (lanes, most) => {
    group(most, ...lanes);
    return rows;
  };
}
