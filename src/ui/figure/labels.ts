/** The text that the page sets itself: titles, axis labels, and the tick labels that follow a scene's camera. */
import { legible, type Caption, type Note } from "../../figure/description/figure";
import { fractionOf, project, projectionOf, tickEdges } from "../../figure/description/projection";
import { typeset, type Run } from "../../figure/description/tex";
import { cssColor, lineWidth, textWidth, type Appearance } from "./appearance";
import { captionHeight, lineHeight, type Box, type Layout } from "./layout";

/** One line of text, by its centre within the panel. It is never read as markup. */
export interface Label {
  readonly runs: readonly Run[];
  /** The same line in LaTeX, and the fraction of its width that lies left of a point `shift` pixels along it. */
  readonly latex?: { readonly source: string; readonly anchor: number; readonly shift: number };
  readonly x: number;
  readonly y: number;
  readonly size: number;
  readonly weight: number;
  readonly color: string;
  /** In degrees, anticlockwise. */
  readonly rotation: number;
  /** Set on the label of a flat ruler's tick. */
  readonly ruler?: string;
}

export function linesOf(
  caption: Caption,
  x: number,
  y: number,
  { appearance }: Pick<Layout, "appearance">,
  rotation = 0,
  anchor: Note["anchor"] = [0.5, 0.5],
): Label[] {
  const { text, size, bold, color = appearance.palette.text } = caption;
  const style = { size, weight: bold ? 600 : 400, color: cssColor(legible(color, appearance.palette)), rotation };
  const [cosine, sine] = [Math.cos, Math.sin].map((part) => part((rotation * Math.PI) / 180));
  return (text ? typeset(text) : []).map((runs, index, { length }) => {
    const along = (0.5 - anchor[0]) * lineWidth(runs, size, appearance.font);
    const down = (index + 0.5 - anchor[1] * length) * size * lineHeight;
    const source = caption.latex?.split("\n")[index];
    const latex = source ? { source, anchor: anchor[0], shift: -along } : undefined;
    return { ...style, runs, latex, x: x + along * cosine + down * sine, y: y - along * sine + down * cosine };
  });
}

function sceneLabels(layout: Layout): Label[] {
  const { axes, viewport, plot, ticks, appearance } = layout;
  const projection = projectionOf(axes.aspect, viewport);
  const centre = project(projection, [0.5, 0.5, 0.5]);
  const sizeOf = (caption: Caption) => [textWidth(caption.text, caption.size, appearance.font), captionHeight(caption)];

  return tickEdges(projection).flatMap(({ start, length }, axis) => {
    if (length < 24) return [];
    const at = (place: number) => project(projection, start.with(axis, place));
    // Labels stand off at a right angle to the edge, on the side away from the box.
    const normal = [-projection[1][axis] / length, projection[0][axis] / length];
    const side = Math.sign(normal[0] * (at(0.5)[0] - centre[0]) + normal[1] * (at(0.5)[1] - centre[1])) || 1;
    const depthOf = ([width, height]: number[]) => Math.abs(normal[0]) * width + Math.abs(normal[1]) * height;
    function beside(caption: Caption, place: number, distance: number, isUpright = false): Label[] {
      const offset = side * (distance + depthOf(isUpright ? sizeOf(caption).reverse() : sizeOf(caption)) / 2);
      const [x, y] = [0, 1].map((part) => at(place)[part] + normal[part] * offset);
      const isInView = x > 0 && x < plot.width && y > 0 && y < plot.height + 8;
      return isInView ? linesOf(caption, plot.left + x, plot.top + y, layout, isUpright ? 90 : 0) : [];
    }
    const numbers = ticks[axis].labels.map((text) => ({
      text,
      size: axes.fontSize,
      bold: false,
      color: appearance.muted,
    }));
    const deepest = Math.max(0, ...numbers.map((caption) => depthOf(sizeOf(caption))));
    const gap = axis === 2 ? 12 : 7;
    return [
      ...numbers.flatMap((caption, index) => {
        const place = fractionOf(ticks[axis].values[index], viewport.ranges[axis]);
        return Math.abs(place - 0.5) < 0.501 ? beside(caption, place, gap) : [];
      }),
      ...beside(axes.rulers[axis].label, 0.5, gap + deepest + 4, Math.abs(normal[0]) > 0.95),
    ];
  });
}

/** Where two rulers meet, their last tick labels may collide. The later one gives way. */
function uncrowded(labels: Label[], { axes, appearance }: Layout): Label[] {
  const width = ({ runs, size }: Label) => lineWidth(runs, size, appearance.font);
  const collide = (a: Label, b: Label) =>
    Math.abs(a.x - b.x) < (width(a) + width(b)) / 2 + 3 && Math.abs(a.y - b.y) < 0.9 * a.size;
  const ticks = labels.filter(({ size }) => size === axes.fontSize);
  const hidden = ticks.filter((label, index) => ticks.slice(0, index).some((earlier) => collide(earlier, label)));
  return labels.filter((label) => !hidden.includes(label));
}

function noteLabels({ caption, at, isRelative, anchor, rotation, onRight }: Note, layout: Layout): Label[] {
  const { axes, viewport, plot, panel } = layout;
  const isFlat = isRelative.every(Boolean) || !axes.view;
  // Plotly places the notes in a scene that it draws.
  if (!isFlat && (axes.traces || isRelative.some(Boolean))) return [];
  const ranges = onRight && layout.right ? viewport.ranges.with(1, layout.right.range) : viewport.ranges;
  const place = at.map((value, axis) =>
    isRelative[axis] || (isFlat && axis === 2) ? value : fractionOf(value, ranges[axis]),
  );
  const [across, down] = project(
    projectionOf(axes.aspect, isFlat ? { ...viewport, camera: undefined } : viewport),
    isFlat ? place.with(2, 0) : place,
  );
  const [x, y] = [plot.left + across, plot.top + down];
  return x >= 0 && x <= panel.width && y >= 0 && y <= panel.height
    ? linesOf(caption, x, y, layout, rotation, anchor)
    : [];
}

/** Within the figure, above the area of its axes. */
export const figureTitle = (title: Caption, area: Box, appearance: Appearance) =>
  linesOf({ ...title, bold: true }, area.width / 2, area.top / 2, { appearance });

export function labelsOf(layout: Layout): Label[] {
  const { axes, plot, reach, right } = layout;
  const [x, y] = [plot.left + plot.width / 2, plot.top + plot.height / 2];
  const half = (caption: Caption) => captionHeight(caption) / 2;
  const [across, up] = axes.rulers.map(({ label }) => label);
  const scale = axes.colorbar?.label;
  const aboveLegend = axes.legend?.location === "northoutside" ? 38 : 0;
  const always = [
    ...axes.notes.flatMap((note) => noteLabels(note, layout)),
    ...linesOf({ ...axes.title, bold: true }, x, plot.top - 8 - aboveLegend - half(axes.title), layout),
    ...(scale ? linesOf(scale, plot.left + plot.width + reach.right + 2 + half(scale), y, layout, 90) : []),
  ];
  if (!axes.visible) return always;
  // Plotly labels the scenes that it draws.
  if (axes.view) return axes.traces ? always : [...always, ...uncrowded(sceneLabels(layout), layout)];
  return [
    ...always,
    ...linesOf(across, x, plot.top + plot.height + reach.bottom + 2 + half(across), layout),
    ...linesOf(up, plot.left - reach.left - 2 - half(up), y, layout, 90),
    ...(right
      ? linesOf(right.ruler.label, plot.left + plot.width + reach.second - half(right.ruler.label), y, layout, 90)
      : []),
  ];
}
