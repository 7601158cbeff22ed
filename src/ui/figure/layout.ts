/** Where everything in one axes goes. Plotly, the kernel's canvas and the labels all follow this, so they line up. */
import type {
  AxesDescription,
  Camera,
  Caption,
  FigureDescription,
  Ruler,
  Viewport,
} from "../../figure/description/figure";
import { rangeOnRight } from "../../figure/description/figure";
import type { Range, Triple } from "../../figure/description/primitives";
import { mapTriple, projectionOf, tickEdges } from "../../figure/description/projection";
import { typeset } from "../../figure/description/tex";
import { textWidth, type Appearance } from "./appearance";
import type { Look } from "./connection";
import { rulerTicks, type Ticks } from "./ticks";

/** In whole CSS pixels. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

export interface Layout {
  readonly axes: AxesDescription;
  readonly appearance: Appearance;
  /** Within the figure. */
  readonly panel: Box;
  /** Within the panel. */
  readonly plot: Box;
  readonly viewport: Viewport;
  readonly ticks: Triple<Ticks>;
  readonly colorTicks: Ticks;
  /** The second y ruler. */
  readonly right?: { readonly ruler: Ruler; readonly range: Range; readonly ticks: Ticks };
  /**
   * From the plot area's edge to the far side of what stands there: tick labels, or at the right the colour bar's.
   * That of the `second` y ruler includes its label.
   */
  readonly reach: { readonly left: number; readonly bottom: number; readonly right: number; readonly second: number };
}

export const colorbarSize = { gap: 16, thickness: 14 };
export const lineHeight = 1.3;
export const captionHeight = ({ text, size }: Caption) => (text ? typeset(text).length * size * lineHeight : 0);

export const homeCamera = ([azimuth, elevation]: readonly number[]): Camera => ({
  azimuth,
  elevation,
  zoom: 1,
  pan: [0, 0],
});

const spanOf = ([from, to]: Range) => Math.abs(to - from);

/** The part of a figure that its axes share: all that is under its title. It grows to suit many rows of them. */
export function areaOf(description: FigureDescription | undefined, width: number): Box {
  const needed = Math.max(0, ...(description?.axes ?? []).map(({ place, view }) => (view ? 230 : 170) / place[3]));
  const title = description ? captionHeight(description.title) : 0;
  const height = Math.round(Math.max(280, width * 0.6, Math.min(1200, needed)));
  return { left: 0, top: title && Math.round(title + 8), width, height };
}

function panelOf([left, bottom, width, height]: readonly number[], area: Box): Box {
  const within = (fraction: number, pixels: number) => Math.round(Math.min(1, Math.max(0, fraction)) * pixels);
  const [x, right] = [left, left + width].map((edge) => within(edge, area.width));
  const [y, under] = [1 - bottom - height, 1 - bottom].map((edge) => within(edge, area.height));
  return { left: x, top: area.top + y, width: Math.max(10, right - x), height: Math.max(10, under - y) };
}

/** The width over the height that a 2-D plot area must have. It goes by the figure's own limits, so a zoom keeps it. */
function proportionOf({ aspect: { data, box }, rulers, view }: AxesDescription): number | undefined {
  if (view) return undefined;
  if (!data) return box && box[0] / box[1];
  const proportion = spanOf(rulers[0].limits) / data[0] / (spanOf(rulers[1].limits) / data[1]);
  return Math.min(8, Math.max(1 / 4, proportion));
}

/** Widens one range about its middle, so that data units have the lengths that the axes asks for. */
function toScale(ranges: Triple<Range>, { aspect: { data }, view }: AxesDescription, size: readonly number[]) {
  if (!data || view) return ranges;
  const densities = size.map((pixels, axis) => spanOf(ranges[axis]) / data[axis] / pixels);
  return mapTriple(ranges, ([from, to], axis): Range => {
    const excess = axis < 2 ? Math.max(...densities) / densities[axis] - 1 : 0;
    // Less than this is only the rounding of the plot area to whole pixels.
    return excess * size[axis] > 2 ? [from - ((to - from) * excess) / 2, to + ((to - from) * excess) / 2] : [from, to];
  });
}

function legendRoom({ legend }: AxesDescription, font: string) {
  const side = /^(north|south)?(east|west)?.*outside$/.exec(legend?.location ?? "");
  if (!legend || !side) return { left: 0, right: 0, top: 0, bottom: 0 };
  const width = 76 + Math.max(0, ...legend.entries.map(({ text }) => textWidth(text, legend.fontSize, font)));
  const edge = side[2] ?? side[1] ?? "east";
  const room = (name: string, size: number) => (edge === name ? size : 0);
  return { left: room("west", width), right: room("east", width), top: room("north", 38), bottom: room("south", 38) };
}

/** The pixels that a tick's label needs, along a ruler that runs across or up. */
const tickRoom = ({ view, fontSize }: AxesDescription, panel: Box, { font }: Appearance) => ({
  across: (label: string) => Math.max(view ? 34 : 52, textWidth(label, fontSize, font) + (view ? 14 : 20)),
  up: () => fontSize * (panel.height < 260 ? 1.8 : 2.6),
});

/** The same boxes with other ranges in them. A drag uses it, since the plot area must not move under the pointer. */
export function showing(placed: Omit<Layout, "viewport" | "ticks">, ranges: Triple<Range>, camera?: Camera): Layout {
  const { axes, appearance, panel, plot } = placed;
  const size = [plot.width, plot.height] as const;
  const room = tickRoom(axes, panel, appearance);
  const edges = tickEdges(projectionOf(axes.aspect, { size, ranges, camera }));
  // Plotly turns and pans what it draws without asking, so those ticks must suit any angle and reach past the ends.
  const lengths = edges.map(({ length }) => (camera && axes.traces ? size[1] / 2 : length));
  const beyond = axes.traces && !camera ? 2 : 0;
  const ticks = mapTriple(ranges, (range, axis) =>
    rulerTicks(axes.rulers[axis], range, lengths[axis], axis === (camera ? 2 : 1) ? room.up : room.across, beyond),
  );
  const { palette, pixelRatio } = appearance;
  const viewport = { size, pixelRatio, ranges, camera, palette, ticks: mapTriple(ticks, ({ values }) => values) };
  const range = rangeOnRight(axes, ranges[1]);
  const right = axes.right && {
    ruler: axes.right,
    range,
    ticks: rulerTicks(axes.right, range, size[1], room.up, beyond),
  };
  return { ...placed, viewport, ticks, right };
}

export function layoutOf(axes: AxesDescription, area: Box, appearance: Appearance, look: Look = {}): Layout {
  const { rulers, fontSize, view, colorbar } = axes;
  const panel = panelOf(axes.place, area);
  const widest = ({ labels }: Ticks) =>
    Math.max(0, ...labels.map((label) => textWidth(label, fontSize, appearance.font)));
  const room = tickRoom(axes, panel, appearance);
  const hasRulers = axes.visible && !view;
  const wanted = mapTriple(rulers, ({ limits: [low, high], reversed }, axis): Range => {
    return (view ? undefined : look.ranges?.[axis]) ?? (reversed ? [high, low] : [low, high]);
  });

  const legend = legendRoom(axes, appearance.font);
  const [xLabel, yLabel] = rulers.map(({ label }) => (hasRulers ? captionHeight(label) : 0));
  const tilt = Math.abs(Math.sin(((rulers[0].tickAngle ?? 0) * Math.PI) / 180));
  const tilted = tilt && tilt * widest(rulerTicks(rulers[0], wanted[0], panel.width, room.across));
  const reachBelow = hasRulers ? 10 + fontSize * lineHeight + Math.min(tilted, panel.height / 3) : 0;
  const top = Math.max(28, captionHeight(axes.title) + 14) + legend.top;
  const tallest = Math.max(40, panel.height - top - reachBelow - xLabel - 10 - legend.bottom);
  const colorTicks = rulerTicks({ ...colorbar, isLogarithmic: false }, axes.colorLimits, tallest, room.up);
  const second = hasRulers ? axes.right : undefined;
  const secondReach = second
    ? 16 + widest(rulerTicks(second, rangeOnRight(axes, wanted[1]), tallest, room.up)) + captionHeight(second.label)
    : 0;
  const reach = {
    left: hasRulers ? 14 + widest(rulerTicks(rulers[1], wanted[1], tallest, room.up)) : 0,
    bottom: reachBelow,
    second: secondReach,
    right: secondReach + (colorbar ? colorbarSize.gap + colorbarSize.thickness + 12 + widest(colorTicks) : 0),
  };
  const left = (hasRulers ? Math.max(56, reach.left + yLabel + 8) : 8) + legend.left;
  const right = Math.max(24, reach.right + (colorbar ? captionHeight(colorbar.label) + 8 : 0)) + legend.right;
  const broadest = Math.max(40, panel.width - left - right);
  const proportion = proportionOf(axes) ?? broadest / tallest;
  const fitted = [Math.min(broadest, tallest * proportion), Math.min(tallest, broadest / proportion)].map(Math.round);
  const plot = axes.isOverlay
    ? { ...panel, left: 0, top: 0 }
    : {
        left: Math.round(left + (broadest - fitted[0]) / 2),
        top: Math.round(top + (tallest - fitted[1]) / 2),
        width: fitted[0],
        height: fitted[1],
      };
  const size = [plot.width, plot.height] as const;

  const inset = mapTriple(wanted, ([from, to], axis): Range => {
    const pixels = view || look.ranges || axis === 2 ? 0 : Math.min(rulers[axis].inset, size[axis] / 4);
    const extra = pixels && ((to - from) * pixels) / (size[axis] - 2 * pixels);
    return [from - extra, to + extra];
  });
  const camera = view && (look.camera ?? homeCamera(view));
  const placed = { axes, appearance, panel, plot, colorTicks, reach };
  return showing(placed, toScale(inset, axes, size), camera);
}
