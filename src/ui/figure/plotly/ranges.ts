/** Over a canvas a zoom changes only Plotly's ranges, which it can do in a fraction of the time of a whole frame. */
import type { Layout, LayoutUpdate } from "plotly.js";

const rulers = ["xaxis", "yaxis", "yaxis2"] as const;

export const withoutRanges = (layout: Partial<Layout>): object => ({
  ...layout,
  ...Object.fromEntries(rulers.map((ruler) => [ruler, { ...layout[ruler], range: undefined }])),
});

/** What `relayout` must be told for `shown` to have the ranges of `wanted`. */
export function changedRanges(shown: Partial<Layout>, wanted: Partial<Layout>): LayoutUpdate {
  const ranges: Record<`${string}.${string}`, unknown> = {};
  for (const ruler of rulers)
    if (String(shown[ruler]?.range) !== String(wanted[ruler]?.range)) ranges[`${ruler}.range`] = wanted[ruler]?.range;
  return ranges;
}
