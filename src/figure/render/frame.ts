/** Collects the draws of one picture of one axes. */
import { fromValues, type Tensor } from "../../provider/tensor";
import { deviceBuffers } from "../../provider/transfer";
import { broadcastView } from "../../tensor/view";
import { legible, rangeOnRight, type AxesDescription, type Viewport } from "../description/figure";
import type { Color, Range, Triple } from "../description/primitives";
import { mapTriple, projectionOf, type Point, type Projection } from "../description/projection";
import type { Drawing } from "../drawing/drawing";
import { within } from "../drawing/narrowing";
import type { Program } from "./program";

/** Singles, and the two of their values that a shader maps to 0 and to 1. */
export interface Channel {
  readonly singles: Tensor;
  readonly range: Range;
}

export interface Draw {
  readonly program: Program;
  readonly uniforms: Float32Array<ArrayBuffer>;
  readonly buffers: readonly GPUBuffer[];
  readonly vertices: number;
  readonly instances: number;
}

interface Geometry<Field extends string> {
  readonly at: Triple<Channel>;
  readonly values?: Channel;
  /** Singles or positions that the program reads as they are. */
  readonly extras?: Tensor;
  readonly style: Record<Field, readonly number[]>;
  readonly vertices: number;
  readonly instances?: number;
}

export const unscaled = (singles: Tensor): Channel => ({ singles, range: [0, 1] });

/** Channels for a few points that are given as places in the box. */
export const placesOf = (points: readonly Point[], shape = [points.length, 1]) =>
  mapTriple([0, 1, 2], (axis) =>
    unscaled(
      fromValues(
        points.map((point) => point[axis]),
        shape,
        "single",
      ),
    ),
  );

export const vertexCount = (at: Triple<Channel>) => at.find(({ singles }) => singles.size !== 1)?.singles.size ?? 1;

export function channelOf(drawing: Drawing, x: Tensor, range: Range): Channel {
  const narrowed = drawing.narrowed(x, range);
  return { singles: narrowed.singles, range: within(narrowed, range) };
}

export class Frame {
  /** Into CSS pixels. */
  readonly projection: Projection;
  /** How far outside the box a vertex may lie. In 2-D the canvas does the clipping. */
  readonly margin: number;
  private readonly colormap: Tensor;
  readonly middle = unscaled(fromValues([0.5], [1, 1], "single"));

  constructor(
    readonly description: AxesDescription,
    readonly viewport: Viewport,
    /** In device pixels. */
    readonly size: readonly number[],
    readonly draws: Draw[] = [],
  ) {
    this.projection = projectionOf(description.aspect, viewport);
    this.margin = viewport.camera ? 1e-4 : 0.25;
    this.colormap = fromValues(description.colormap.flat(), undefined, "single");
  }

  /** The same picture, for what is measured along the second y ruler. */
  onRight(): Frame {
    const [x, y, z] = this.viewport.ranges;
    const ranges = [x, rangeOnRight(this.description, y), z] as const;
    return new Frame(this.description, { ...this.viewport, ranges }, this.size, this.draws);
  }

  channels(drawing: Drawing, at: Triple<Tensor>): Triple<Channel> {
    const { ranges, camera } = this.viewport;
    return mapTriple(at, (x, axis) => (axis === 2 && !camera ? this.middle : channelOf(drawing, x, ranges[axis])));
  }

  ink(color: Color): Color {
    return legible(color, this.viewport.palette);
  }

  add<Field extends string>(program: Program<Field>, geometry: Geometry<Field>): void {
    const { at, values = this.middle, extras = this.middle.singles, style, vertices, instances = 1 } = geometry;
    const channels = [...at, values];
    if (vertices <= 0 || instances <= 0 || channels.some(({ singles }) => singles.size === 0)) return;
    const [across, down, depth] = this.projection;
    const toDevice = (row: readonly number[], axis: number) =>
      row.map((weight) => (weight * this.size[axis]) / this.viewport.size[axis]);
    const strides = channels.map(({ singles }) => broadcastView(singles.shape, [2, 2, 2]).strides);
    const fields = [
      ...[toDevice(across, 0), toDevice(down, 1), depth],
      [...this.size, this.viewport.pixelRatio, this.description.colormap.length],
      // An origin that is a single is subtracted exactly from its neighbours. The offset makes up what rounding it lost.
      channels.map(({ range }) => range[0]),
      channels.map(({ range: [from, to] }) => 1 / (to - from)),
      channels.map(({ range: [from, to] }) => (Math.fround(from) - from) / (to - from)),
      ...[0, 1].map((axis) => strides.map((stride) => stride[axis])),
      ...program.fields.map((field) => style[field]),
    ];
    const uniforms = new Float32Array(4 * fields.length);
    fields.forEach((field, index) => uniforms.set(field, 4 * index));
    const buffers = [...channels.map(({ singles }) => singles), this.colormap, extras].map(
      (x) => deviceBuffers(x)[0].buffer,
    );
    this.draws.push({ program, uniforms, buffers, vertices, instances });
  }
}
