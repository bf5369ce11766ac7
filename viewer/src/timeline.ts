// Which steps the timeline shows, and what the pointer does there. `chart.ts` draws them.

import { pointer } from "d3-selection";
import { Chart, NAMES } from "./chart";
import { byId, whenChanged } from "./dom";
import type { Player } from "./player";
import type { Replay } from "./replay";

const WIDEST_TICK = 40;
/** The steps in view of a running game, at first. */
const LIVE_SPAN = 600;

export class Timeline {
  private readonly canvas = byId<HTMLCanvasElement>("timeline");
  private readonly chart = new Chart(this.canvas);
  private replay: Replay | undefined;
  /** The left of the view, counted from the first step that there ever was, and the steps that it is to span. */
  private start = 0;
  private wanted = Number.POSITIVE_INFINITY;
  /** While only the playhead moves, the chart stays as it is. */
  private readonly drawChart = whenChanged((replay: Replay, from: number, span: number, ..._others: unknown[]) =>
    this.chart.draw(replay, from, span),
  );

  constructor(private readonly player: Player) {
    const { canvas } = this;
    const isScrubbing = (event: PointerEvent) => canvas.hasPointerCapture(event.pointerId);
    const scrub = (event: PointerEvent) => player.seek(Math.floor(this.chart.stepAt(pointer(event)[0])));
    canvas.onpointerdown = (event) => {
      if (event.offsetX < NAMES) return;
      canvas.setPointerCapture(event.pointerId);
      scrub(event);
    };
    canvas.onpointermove = (event) => {
      if (isScrubbing(event)) scrub(event);
      else canvas.title = this.chart.nameAt(event.offsetY);
    };
    canvas.addEventListener("wheel", (event) => this.turnWheel(event), { passive: false });

    const redraw = () => player.isBlank || this.draw();
    new ResizeObserver(([{ contentRect }]) => {
      this.chart.resize(contentRect.width);
      requestAnimationFrame(redraw);
    }).observe(canvas.parentElement as Element);
    DARK.onchange = redraw;
    player.watch(() => this.keepUp());
  }

  /** Zooms in by `factor`, on the position `at`. */
  magnify(factor: number, at = this.player.at + 0.5): void {
    if (this.player.isBlank) return;
    const [share, wanted] = [(at - this.from) / this.span, this.span / factor];
    this.wanted = wanted < this.length ? Math.max(wanted, this.chart.width / WIDEST_TICK) : Number.POSITIVE_INFINITY;
    this.from = at - share * this.span;
    this.draw();
  }

  private get length(): number {
    return Math.max(this.player.replay.steps.length, this.player.isLive ? LIVE_SPAN : 1);
  }

  private get span(): number {
    return Math.min(this.wanted, this.length);
  }

  private get from(): number {
    return Math.max(0, Math.min(this.start - this.player.replay.dropped, this.length - this.span));
  }

  private set from(from: number) {
    this.start = from + this.player.replay.dropped;
  }

  /** Over the names, the wheel is left to scroll. */
  private turnWheel(event: WheelEvent): void {
    if (event.offsetX <= NAMES) return;
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 25;
    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      this.from += ((event.deltaX || event.deltaY) * pixels * this.span) / this.chart.width;
      this.draw();
    } else this.magnify(2 ** ((-event.deltaY * pixels) / 500), this.chart.stepAt(event.offsetX));
  }

  private readonly bringIntoView = whenChanged((position: number, _replay: Replay) => {
    const at = position - this.player.replay.dropped;
    const overshoot = Math.min(at - this.from, 0) + Math.max(at + 1 - this.from - this.span, 0);
    // A jump centres its target. Stepping or dragging past the edge only nudges the view.
    this.from = Math.abs(overshoot) > this.span / 10 ? at - this.span / 2 : this.from + overshoot;
  });

  private keepUp(): void {
    const { at, isLive, last, replay, step } = this.player;
    if (replay !== this.replay) [this.replay, this.wanted] = [replay, isLive ? LIVE_SPAN : Number.POSITIVE_INFINITY];
    Object.assign(this.canvas, { ariaValueNow: at, ariaValueMax: last, ariaValueText: `tick ${step.tick}` });
    this.bringIntoView(at + replay.dropped, replay);
    this.draw();
  }

  private draw(): void {
    const { at, replay } = this.player;
    this.drawChart(replay, this.from, this.span, replay.steps.length, this.chart.width, DARK.matches);
    const { style } = byId("playhead");
    style.transform = `translateX(${this.chart.xOf(at)}px)`;
    style.width = `${this.chart.width / this.span}px`;
    style.visibility = at + 1 > this.from && at < this.from + this.span ? "" : "hidden";
  }
}

const DARK = matchMedia("(prefers-color-scheme: dark)");
