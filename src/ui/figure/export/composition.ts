/** A figure as a list of layers, from which a bitmap or an SVG is made. */
import type { AxesAddress } from "../../../figure/description/messages";
import { cssColor, type Appearance } from "../appearance";
import { ask, figureStore } from "../connection";
import { figureTitle, labelsOf } from "../labels";
import { areaOf, layoutOf, type Box, type Layout } from "../layout";
import { rulersOf, type Lettering } from "../rulers";
import { tracesFor } from "../painter";
import { frameOf, showsFrame } from "../plotly/frame";
import { isPlotlyScene, loadPlotly } from "../plotly/load";

/** What the kernel draws, what Plotly draws, or what the page does. */
export type Layer = { readonly box: Box } & ({ readonly picture: Blob } | { readonly svg: string } | Lettering);

export interface Composition {
  readonly width: number;
  readonly height: number;
  readonly scale: number;
  readonly background: string;
  readonly font: string;
  /** From the bottom up. */
  readonly layers: readonly Layer[];
}

/** A file's picture does not depend on the window that it was saved from. */
const width = 760;

/** In pixels. Every device can draw this much. */
const longestSide = 8192;

async function frameSvg(address: AxesAddress, layout: Layout, isZoomed: boolean): Promise<string> {
  const frame = frameOf(layout);
  const [plotly, traces] = await Promise.all([
    loadPlotly(isPlotlyScene(layout.axes)),
    tracesFor(address, layout, isZoomed),
  ]);
  const { width, height } = layout.panel;
  const url = await plotly.toImage(
    { data: [...traces, ...frame.data], layout: frame.layout },
    { format: "svg", width, height },
  );
  return decodeURIComponent(url.slice(url.indexOf(",") + 1));
}

/** As it is zoomed and turned now. */
export async function compose(figureId: string, wantedScale: number, theme: Appearance): Promise<Composition> {
  const gone = new Error("The kernel no longer holds it.");
  const { description, looks } = figureStore.getState()[figureId] ?? {};
  if (!description) throw gone;
  const area = areaOf(description, width);
  const height = area.top + area.height;
  const scale = Math.min(wantedScale, longestSide / Math.max(width, height));
  const appearance = { ...theme, pixelRatio: scale };
  const layers: Layer[] = [];
  for (const [index, axes] of description.axes.entries()) {
    const address = { figureId, axes: index };
    const layout = layoutOf(axes, area, appearance, looks?.[index]);
    const { panel, plot, viewport } = layout;
    const svg = showsFrame(axes) && (await frameSvg(address, layout, looks?.[index]?.ranges !== undefined));
    if (!axes.traces) {
      const picture = axes.sketched
        ? await (await import("../sketch")).sketchedPicture(layout)
        : (await ask({ type: "picture", ...address, viewport })).picture;
      if (!picture) throw gone;
      layers.push({ picture, box: { ...plot, left: panel.left + plot.left, top: panel.top + plot.top } });
    }
    layers.push({ ...rulersOf(layout), box: panel });
    if (svg) layers.push({ svg, box: panel });
    layers.push({ labels: labelsOf(layout), box: panel });
  }
  layers.push({ labels: figureTitle(description.title, area, appearance), box: { ...area, top: 0 } });
  return { width, height, scale, layers, font: theme.font, background: cssColor(theme.palette.background) };
}
