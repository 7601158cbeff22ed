/**
 * The box, ticks and tick labels around a flat canvas. The page draws them, since Plotly would take longer over them than
 * the kernel does over a million points, and could not keep them in step with the canvas.
 */
import { legible, type Palette, type Ruler } from "../../figure/description/figure";
import { fractionOf } from "../../figure/description/projection";
import { cssColor } from "./appearance";
import { linesOf, type Label } from "./labels";
import type { Layout } from "./layout";

/** Lines one pixel wide, as an SVG path within the panel. */
export interface Outline {
  readonly path: string;
  readonly color: string;
}

/** What the page itself draws, on the screen and in a file. */
export interface Lettering {
  readonly labels: readonly Label[];
  readonly outlines?: readonly Outline[];
}

export const tickLength = 4;
/** From the plot area to a tick's label. */
const labelGap = { across: 8, up: 9 };

export const rulerOf = ({ axes, viewport, ticks, right }: Layout, axis: number, onRight = false) =>
  (onRight && right) || { ruler: axes.rulers[axis], range: viewport.ranges[axis], ticks: ticks[axis] };

export const inkOf = ({ color }: Ruler, palette: Palette) => cssColor(color ? legible(color, palette) : palette.frame);

function drawRuler(layout: Layout, name: "x" | "y" | "y2"): { outline: Outline; labels: Label[] } {
  const { axes, plot, appearance } = layout;
  const { ruler, range, ticks } = rulerOf(layout, name === "x" ? 0 : 1, name === "y2");
  const [left, right, top, bottom] = [plot.left, plot.left + plot.width, plot.top, plot.top + plot.height];
  const marks = ticks.values
    .map((value, at) => ({ place: fractionOf(value, range), text: ticks.labels[at] }))
    .filter(({ place }) => Math.abs(place - 0.5) < 0.501)
    .map(({ place, text }) => ({
      text,
      along: name === "x" ? left + place * plot.width : bottom - place * plot.height,
    }));

  // Lines lie just outside the canvas, on the middles of pixels.
  const crisp = (along: number) => Math.floor(along) + 0.5;
  const [near, far, outward] = name === "x" ? [bottom, top, 1] : name === "y" ? [left, right, -1] : [right, left, 1];
  const side = (at: number) => (name === "x" ? `M${left - 1} ${at}H${right + 1}` : `M${at} ${top}V${bottom}`);
  const tick = (along: number, from = near + outward) =>
    name === "x" ? `M${crisp(along)} ${from}v${tickLength}` : `M${from} ${crisp(along)}h${outward * tickLength}`;
  const isMirrored = axes.boxed && (name === "x" || !layout.right);
  const sides = [side(near + outward / 2), isMirrored ? side(far - outward / 2) : ""];
  const path = [...sides, ...marks.map(({ along }) => tick(along))].join("");

  const angle = ruler.tickAngle ?? 0;
  const style = { size: axes.fontSize, bold: false, color: ruler.color ?? appearance.muted };
  const labels = marks.flatMap(({ text, along }) => {
    const caption = { ...style, text };
    if (name !== "x")
      return linesOf(caption, near + outward * labelGap.up, along, layout, angle, [outward < 0 ? 1 : 0, 0.5]);
    // A tilted label hangs from its upper end.
    return angle === 0
      ? linesOf(caption, along, near + labelGap.across, layout, 0, [0.5, 0])
      : linesOf(caption, along, near + labelGap.across + tickLength, layout, angle, [angle > 0 ? 1 : 0, 0.5]);
  });
  const outline = { path, color: inkOf(ruler, appearance.palette) };
  return { outline, labels: labels.map((label) => ({ ...label, ruler: name })) };
}

export function rulersOf(layout: Layout): Lettering {
  const { visible, view, traces } = layout.axes;
  const names = visible && !view && !traces ? (["x", "y", "y2"] as const).slice(0, layout.right ? 3 : 2) : [];
  const drawn = names.map((name) => drawRuler(layout, name));
  return { outlines: drawn.map(({ outline }) => outline), labels: drawn.flatMap(({ labels }) => labels) };
}
