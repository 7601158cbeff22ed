/** What Plotly draws around the data: legend and colour bar, and the rulers of the marks that it draws itself. */
import type { Data, Layout as PlotlyLayout } from "plotly.js";
import { legible, type AxesDescription, type LegendDescription } from "../../../figure/description/figure";
import type { Range } from "../../../figure/description/primitives";
import { basisOf, fractionOf, sidesOf } from "../../../figure/description/projection";
import { cssColor, textWidth } from "../appearance";
import { captionHeight, colorbarSize, type Layout } from "../layout";
import { inkOf, rulerOf, tickLength } from "../rulers";
import { isPlotlyScene } from "./load";
import { fitScene } from "./scene-fit";
import { colorscaleOf, lineStyle, markerStyle, plotlyText, transparent } from "./styles";

export interface Frame {
  /** Traces with no points, which exist to give a legend its entries and a colour bar its scale. */
  readonly data: Data[];
  readonly layout: Partial<PlotlyLayout>;
}

const noPoints = { type: "scatter" as const, x: [null], y: [null], hoverinfo: "skip" as const };

function legendTraces({ axes, appearance: { palette } }: Layout): Data[] {
  return (axes.legend?.entries ?? []).map(({ text, stroke, marker }) => ({
    ...noPoints,
    name: plotlyText(text),
    showlegend: true,
    mode: stroke && marker ? "lines+markers" : stroke ? "lines" : "markers",
    line: stroke && lineStyle(stroke, palette),
    ...(marker && { marker: markerStyle(marker, palette) }),
  }));
}

function colorbarTraces({ axes, plot, reach, colorTicks, appearance }: Layout): Data[] {
  if (!axes.colorbar) return [];
  const [cmin, cmax] = axes.colorLimits;
  const colorbar = {
    ...{
      x: 1 + (reach.second + colorbarSize.gap) / plot.width,
      xpad: 0,
      ypad: 0,
      thickness: colorbarSize.thickness,
      outlinewidth: 0,
    },
    ...{
      tickvals: [...colorTicks.values],
      ticktext: colorTicks.labels.map(plotlyText),
      ticklabeloverflow: "allow" as const,
    },
    ...{ ticks: "outside" as const, ticklen: tickLength, tickcolor: cssColor(appearance.palette.frame) },
  };
  const marker = { color: [cmin], cmin, cmax, colorscale: colorscaleOf(axes.colormap), showscale: true, colorbar };
  return [{ ...noPoints, mode: "markers", showlegend: false, marker }];
}

function legendPlace(
  { location, isHorizontal }: LegendDescription,
  { axes, plot, reach }: Layout,
): PlotlyLayout["legend"] {
  const compass = location.replace("best", "northeast");
  const isOutside = compass.endsWith("outside");
  const across = compass.includes("east") ? 1 : compass.includes("west") ? -1 : 0;
  const up = compass.includes("north") ? 1 : compass.includes("south") ? -1 : 0;
  const [xLabel, yLabel] = axes.rulers.map(({ label }) => captionHeight(label));
  const barLabel = axes.colorbar ? captionHeight(axes.colorbar.label) : 0;
  const [isBeside, isAboveOrBelow] = [isOutside && across !== 0, isOutside && across === 0];
  const shifts = [
    isBeside ? 12 + (across > 0 ? reach.right + barLabel : reach.left + yLabel) : -8,
    isAboveOrBelow ? 6 + (up > 0 ? 0 : reach.bottom + xLabel) : isBeside ? 0 : -8,
  ];
  return {
    x: 0.5 + across * (0.5 + shifts[0] / plot.width),
    y: 0.5 + up * (0.5 + shifts[1] / plot.height),
    xanchor: (["left", "center", "right"] as const)[1 + (isBeside ? -across : across)],
    yanchor: (["bottom", "middle", "top"] as const)[1 + (isAboveOrBelow ? -up : up)],
    orientation: isAboveOrBelow || isHorizontal ? "h" : "v",
  };
}

const spanning = (range: Range) => ({
  type: "linear" as const,
  range: [...range] satisfies [number, number],
  autorange: false,
});

function ruler(layout: Layout, axis: number, onRight = false) {
  const { axes, appearance } = layout;
  const { palette } = appearance;
  const { ruler, range, ticks } = rulerOf(layout, axis, onRight);
  const ink = inkOf(ruler, palette);
  return {
    ...spanning(range),
    visible: axes.visible,
    tickvals: [...ticks.values],
    ticktext: ticks.labels.map(plotlyText),
    ticks: "outside" as const,
    ticklen: tickLength,
    tickangle: -(ruler.tickAngle ?? 0),
    tickcolor: ink,
    ...(ruler.color && { tickfont: { color: ink } }),
    showline: true,
    linecolor: ink,
    zeroline: false,
    showgrid: ruler.grid && !onRight,
    gridcolor: cssColor(palette.grid),
  };
}

function flatRuler(layout: Layout, axis: number, onRight = false) {
  // Over a canvas it serves only to zoom and pan.
  if (!layout.axes.traces) return { ...spanning(rulerOf(layout, axis, onRight).range), visible: false };
  return {
    ...ruler(layout, axis, onRight),
    mirror: layout.axes.boxed && !(axis === 1 && layout.right),
    scaleanchor: false as const,
    ticklabelstandoff: 3,
    ticklabeloverflow: "allow" as const,
  };
}

function scene(layout: Layout, [azimuth, elevation]: readonly number[]): PlotlyLayout["scene"] {
  const { axes, viewport, appearance } = layout;
  const [xaxis, yaxis, zaxis] = axes.rulers.map(({ label }, axis) => ({
    ...ruler(layout, axis),
    title: { text: plotlyText(label.text), font: { color: cssColor(appearance.palette.text) } },
    // At the foot of the z ruler, a label would lie on top of another ruler's last.
    ...(axis === 2 && {
      ticktext: layout.ticks[2].labels.map((text, at) =>
        fractionOf(layout.ticks[2].values[at], viewport.ranges[2]) < 0.05 ? " " : plotlyText(text),
      ),
    }),
    showbackground: true,
    backgroundcolor: cssColor(appearance.palette.wall),
    showspikes: false,
    mirror: axes.boxed,
  }));
  const vector = (parts: readonly number[], scale: number) => ({
    x: parts[0] * scale,
    y: parts[1] * scale,
    z: parts[2] * scale,
  });
  // Lowering the eye and its target together makes room for the labels under the box.
  const drop = 0.1;
  const [right, , toward] = basisOf({ azimuth, elevation: Math.min(89.9, Math.max(-89.9, elevation)) });
  const sides = sidesOf(axes.aspect, viewport.ranges);
  const widths = layout.ticks[2].labels.map((label) => textWidth(label, axes.fontSize, appearance.font));
  const room = axes.visible ? Math.max(0, ...widths) + 8 + captionHeight(axes.rulers[2].label) : 0;
  const { scale, shift } = fitScene(layout.plot, sides, room);
  const target = [-shift * right[0], -shift * right[1], -drop];
  return {
    ...{ xaxis, yaxis, zaxis },
    annotations: axes.notes
      .filter(({ isRelative }) => !isRelative.some(Boolean))
      .map(({ caption: { text, size, color = appearance.palette.text }, at, anchor, rotation }) => ({
        ...vector(at, 1),
        text: plotlyText(text),
        font: { size, color: cssColor(legible(color, appearance.palette)) },
        xanchor: (["left", "center", "right"] as const)[Math.round(2 * anchor[0])],
        yanchor: (["top", "middle", "bottom"] as const)[Math.round(2 * anchor[1])],
        textangle: -rotation,
        showarrow: false,
      })),
    // Its labels would show logarithms as if they were the data.
    hovermode: axes.rulers.some(({ isLogarithmic }) => isLogarithmic) ? false : "closest",
    aspectmode: "manual",
    aspectratio: vector(sides, scale),
    camera: {
      eye: vector(
        target.map((part, axis) => part + 2 * toward[axis]),
        1,
      ),
      center: vector(target, 1),
      projection: { type: "orthographic" },
    },
  };
}

/** Whether the picture of an axes has any part of Plotly's. */
export const showsFrame = ({ traces, legend, colorbar, rules, view }: AxesDescription) =>
  Boolean(traces || legend || colorbar || (!view && rules.length > 0));

export function frameOf(layout: Layout): Frame {
  const { axes, panel, plot, appearance } = layout;
  const { palette, font, muted } = appearance;
  const [xaxis, yaxis] = [0, 1].map((axis) =>
    axes.view ? { visible: false, fixedrange: true } : flatRuler(layout, axis),
  );
  const [background, border] = [cssColor(palette.background), cssColor(palette.grid)];
  return {
    // Plotly shows a ruler only if some trace uses it.
    data: [
      ...legendTraces(layout),
      ...colorbarTraces(layout),
      ...(layout.right ? ["y", "y2"] : []).map((yaxis) => ({ ...noPoints, yaxis, showlegend: false })),
    ],
    layout: {
      width: panel.width,
      height: panel.height,
      margin: {
        ...{
          l: plot.left,
          t: plot.top,
          r: panel.width - plot.left - plot.width,
          b: panel.height - plot.top - plot.height,
        },
        autoexpand: false,
      },
      paper_bgcolor: transparent,
      plot_bgcolor: transparent,
      font: { family: font, size: axes.fontSize, color: cssColor(muted) },
      ...{ xaxis, yaxis },
      ...(layout.right && { yaxis2: { ...flatRuler(layout, 1, true), overlaying: "y", side: "right" } }),
      ...(axes.view && isPlotlyScene(axes) && { scene: scene(layout, axes.view) }),
      shapes: (axes.view ? [] : axes.rules).map(({ axis, value, stroke, onRight }) => ({
        type: "line",
        line: lineStyle(stroke, palette),
        ...(axis === 0
          ? { x0: value, x1: value, yref: "paper", y0: 0, y1: 1 }
          : { y0: value, y1: value, yref: onRight ? "y2" : "y", xref: "paper", x0: 0, x1: 1 }),
      })),
      hovermode: axes.traces ? "closest" : false,
      hoverlabel: { bgcolor: background, bordercolor: border, font: { family: font, color: cssColor(palette.text) } },
      showlegend: axes.legend !== undefined,
      legend: axes.legend && {
        ...legendPlace(axes.legend, layout),
        bgcolor: axes.legend.boxed ? background : transparent,
        bordercolor: border,
        borderwidth: axes.legend.boxed ? 1 : 0,
        font: { color: cssColor(palette.text), size: axes.legend.fontSize },
        itemclick: false,
        itemdoubleclick: false,
      },
    },
  };
}
