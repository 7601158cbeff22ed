/** Keeps the two layers of one axes up to date: Plotly's frame, and under it the canvas that shows what the kernel draws. */
import type * as Plotly from "plotly.js";
import type { AxesAddress } from "../../figure/description/messages";
import type { Range } from "../../figure/description/primitives";
import { ask, reportDrawn, reportFailure, setLook } from "./connection";
import { Latest } from "./latest";
import { showing, type Layout } from "./layout";
import { onScreen } from "./next-frames";
import { frameOf, showsFrame } from "./plotly/frame";
import { purge, retire, stillOf, whileLive, type LiveScene } from "./plotly/live-scenes";
import { isPlotlyScene, loadPlotly } from "./plotly/load";
import { changedRanges, withoutRanges } from "./plotly/ranges";
import { plotlyTraces } from "./plotly/traces";

/** What a plain drag does. Turning is for scenes what zooming is for flat axes. */
export type Tool = "zoom" | "pan";

const config = {
  displayModeBar: false,
  doubleClick: false,
  scrollZoom: true,
  showTips: false,
  showAxisRangeEntryBoxes: false,
} as const;

/** The traces that came with the figure, or finer ones if it is zoomed and they leave detail out. */
export async function tracesFor(address: AxesAddress, layout: Layout, isZoomed: boolean) {
  const { axes, viewport } = layout;
  const finer = axes.abridged && isZoomed ? (await ask({ type: "traces", ...address, viewport })).traces : undefined;
  return plotlyTraces(finer ?? axes.traces ?? [], layout);
}

function showOn(canvas: HTMLCanvasElement, bitmap: ImageBitmap): void {
  const { width, height } = bitmap;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("bitmaprenderer", { alpha: false })?.transferFromImageBitmap(bitmap);
}

export class Painter implements LiveScene {
  private readonly frames: Latest;
  private readonly pictures: Latest;
  private readonly frame = document.createElement("div");
  private canvas: HTMLCanvasElement | undefined;
  private plotly: typeof Plotly | undefined;
  private layout: Layout | undefined;
  /** The frame that Plotly shows, less its ranges. It is empty if Plotly draws the marks too. */
  private plotted = "";
  private isFramed = false;
  private replot: (() => Promise<void>) | undefined;
  private still: HTMLElement | undefined;
  /** How the reader had turned a scene when it was parked. */
  private turned: Partial<Plotly.Layout> | undefined;
  private isDisposed = false;

  constructor(
    private readonly address: AxesAddress,
    private readonly host: HTMLElement,
    /** Hears which layout the canvas shows, for the labels to keep in step. */
    private readonly onDrawn: (layout: Layout) => void,
  ) {
    let busy = 0;
    function onBusy(isBusy: boolean) {
      host.setAttribute("aria-busy", String((busy += isBusy ? 1 : -1) > 0));
      if (busy > 0) return;
      host.parentElement!.style.visibility = "";
      reportDrawn(address.figureId);
    }
    const onError = (error: unknown) => reportFailure(address.figureId, error);
    this.frames = new Latest(onError, onBusy);
    this.pictures = new Latest(onError, onBusy);
    this.frame.className = "figure-frame";
    // Plotly's own timer misses a slow double click, and one that closely follows a drag. It still serves a double tap.
    this.frame.addEventListener("click", ({ detail }) => detail === 2 && setLook(address, undefined));
    host.append(this.frame);
  }

  paint(layout: Layout, tool: Tool, isZoomed: boolean): void {
    // The layers first show together. An empty frame would cost a painting of the page, ahead of the kernel's own.
    this.host.parentElement!.style.visibility = this.layout || layout.axes.traces ? "" : "hidden";
    if (!this.layout?.axes.sketched !== !layout.axes.sketched) this.removeCanvas();
    this.layout = layout;
    if (layout.axes.traces) {
      this.removeCanvas();
    } else {
      const { left, top, width, height } = layout.plot;
      (this.canvas ??= this.attachCanvas()).style.cssText =
        `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
      this.draw(layout);
    }
    const plot = () => this.plot(layout, tool, isZoomed);
    this.replot = isPlotlyScene(layout.axes) ? () => whileLive(this, plot) : plot;
    if ((this.isFramed ||= showsFrame(layout.axes))) this.frames.run(this.replot);
  }

  park(): void {
    if (this.isDisposed || !this.layout || !isPlotlyScene(this.layout.axes)) return;
    const still = stillOf(this.frame);
    this.turned = (this.frame as Partial<Plotly.PlotlyHTMLElement>).layout;
    purge(this.plotly, this.frame);
    this.plotly = undefined;
    still.addEventListener("pointermove", () => this.replot && this.frames.run(this.replot), { once: true });
    this.frame.replaceWith((this.still = still));
  }

  dispose(): void {
    this.isDisposed = true;
    this.removeCanvas();
    this.frames.run(async () => {
      retire(this);
      purge(this.plotly, this.frame);
    });
    (this.still ?? this.frame).remove();
  }

  private draw(layout: Layout): void {
    const { canvas } = this;
    const { viewport } = layout;
    this.pictures.run(async () => {
      try {
        if (canvas && layout.axes.sketched) await (await import("./sketch")).sketch(canvas, layout, viewport);
        else {
          const { bitmap } = await ask({ type: "draw", ...this.address, viewport });
          if (bitmap && canvas?.isConnected) showOn(canvas, bitmap);
          bitmap?.close();
        }
      } finally {
        if (!this.isDisposed) this.onDrawn(layout);
        if (!this.isFramed && !layout.axes.view) void this.addGestures();
      }
    });
  }

  /** A frame that shows nothing, and serves only to zoom and pan, need not hold up the picture. */
  private async addGestures(): Promise<void> {
    await onScreen();
    // Not within the frame, which would wait for it.
    await new Promise((resolve) => setTimeout(resolve));
    if (!this.isFramed && !this.isDisposed && this.replot) this.frames.run(this.replot);
    this.isFramed = true;
  }

  private attachCanvas(): HTMLCanvasElement {
    const canvas = document.createElement("canvas");
    this.host.prepend(canvas);
    return canvas;
  }

  private removeCanvas(): void {
    // The collector does not see how much a bitmap holds.
    this.canvas?.getContext("bitmaprenderer")?.transferFromImageBitmap(null);
    this.canvas?.remove();
    this.canvas = undefined;
  }

  private async plot(layout: Layout, tool: Tool, isZoomed: boolean): Promise<void> {
    const isScene = isPlotlyScene(layout.axes);
    const frame = frameOf(layout);
    const dragmode = isScene && tool === "zoom" ? "turntable" : tool;
    // Plotly takes tens of milliseconds even to change nothing, which an orbit or an animation cannot afford.
    const fixed = layout.axes.traces ? "" : JSON.stringify([frame.data, withoutRanges(frame.layout), dragmode]);
    if (fixed && fixed === this.plotted) {
      const changes = changedRanges((this.frame as Partial<Plotly.PlotlyHTMLElement>).layout ?? {}, frame.layout);
      if (Object.keys(changes).length > 0) await this.plotly?.relayout(this.frame, changes);
      return;
    }
    const [plotly, traces] = await Promise.all([loadPlotly(isScene), tracesFor(this.address, layout, isZoomed)]);
    if (this.isDisposed) return;

    const isNew = plotly !== this.plotly;
    if (isNew) purge(this.plotly, this.frame);
    this.plotly = plotly;
    this.still?.replaceWith(this.frame);
    this.still = undefined;
    // Plotly keeps a scene's camera for as long as this stays the same.
    const uirevision = isScene ? String(layout.axes.view) : undefined;
    if (this.turned?.scene && this.turned.uirevision === uirevision && frame.layout.scene)
      frame.layout.scene.camera = this.turned.scene.camera;
    const graph = await plotly.react(
      this.frame,
      [...traces, ...frame.data],
      { ...frame.layout, dragmode, uirevision },
      config,
    );
    this.plotted = fixed;
    if (isNew) this.follow(graph);
  }

  private follow(graph: Plotly.PlotlyHTMLElement): void {
    graph.on("plotly_relayouting", (changes) => {
      const ranges = this.rangesAfter(changes);
      // While a zoom's box is being dragged, Plotly reports the box and has moved nothing.
      if (!ranges || !this.layout || !this.canvas || graph.querySelector(".zoombox")) return;
      this.draw(showing(this.layout, [...ranges, this.layout.viewport.ranges[2]]));
    });
    graph.on("plotly_relayout", (changes) => {
      const ranges = this.rangesAfter(changes);
      if (ranges) setLook(this.address, { ranges });
    });
    graph.on("plotly_doubleclick", () => setLook(this.address, undefined));
  }

  private rangesAfter(changes: object): [Range, Range] | undefined {
    const ends = new Map<string, unknown>(Object.entries(changes));
    const before = this.layout?.viewport.ranges;
    if (!before || ![...ends.keys()].some((key) => /^[xy]axis\.range\[/.test(key))) return undefined;
    const [x, y] = ["x", "y"].map((letter, axis): Range => {
      const [from, to] = [0, 1].map((side) => Number(ends.get(`${letter}axis.range[${side}]`) ?? before[axis][side]));
      // Past this, doubles have no digits left to show.
      return Math.abs(to - from) > Math.abs(from) * 1e-14 ? [from, to] : before[axis];
    });
    return [x, y];
  }
}
