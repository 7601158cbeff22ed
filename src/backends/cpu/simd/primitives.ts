/** Map, reduce and scan as Wasm SIMD. What does not suit vectors goes to the JavaScript kernels. */
import { boundedCache } from "../../../tensor/bounded-cache";
import { allocateHost, type DType, type HostArray } from "../../../tensor/dtype";
import { leaf } from "../../../tensor/expression";
import { linearize, type Program } from "../../../tensor/program";
import { elementCount } from "../../../tensor/shape";
import { isShared } from "../../../tensor/shared-memory";
import { denseStrides } from "../../../tensor/view";
import type { Fold, Kernel, MapKernel, ReduceKernel, ScanKernel, Strided } from "../../backend";
import * as scalar from "../primitives";
import { threadCount } from "../threads/pool";
import { unrolled } from "../unrolling";
import { canFold } from "./folding";
import type { Ending } from "./printer";
import { canSchedule } from "./stages";
import { stream } from "./stream";
import { longestAxis, reordered, tile, vectorAxis, type Tiling } from "./tiling";

/** A kernel of fewer takes less time than setting up its tiles. */
export const fewestElements = 1024;
/** The tiles of so many inputs and outputs, and a row for each of so many steps, fit in scratch memory. */
const most = { views: 96, steps: 1024 };
/** A reduction keeps no more partial totals than this, unless its result is larger. */
const mostPartials = 2 ** 22;

const verdicts = new WeakMap<Program, boolean>();

function suitsVectors(program: Program): boolean {
  let verdict = verdicts.get(program);
  if (verdict === undefined)
    verdicts.set(program, (verdict = program.steps.length <= most.steps && canSchedule(program)));
  return verdict;
}

type Outputs = readonly Strided<HostArray>[];

/** The space to tile and the axis for its vectors, if there is one. */
function survey(kernel: Kernel<HostArray>, outputs: Outputs, fold?: Fold) {
  const { shape, inputs } = kernel;
  const program = unrolled(kernel.program);
  if (elementCount(shape) < fewestElements || inputs.length + program.results.length > most.views) return undefined;
  if (!suitsVectors(program) || (fold && !canFold(fold))) return undefined;
  const views = inputs.concat(outputs).map(({ view }) => view);
  const axis = vectorAxis(shape, views);
  return axis === undefined ? undefined : { shape, program, views, axis };
}

function launch(kernel: Kernel<HostArray>, tiling: Tiling, ending: Ending, outputs: Outputs, fold?: Fold): void {
  const { tables, scalars, streams } = kernel;
  const program = unrolled(kernel.program);
  const move = ({ storage, view }: Strided<HostArray>) => ({ storage, view: reordered(tiling, view) });
  const [inputs, positions] = [kernel.inputs.map(move), kernel.positions.map((view) => reordered(tiling, view))];
  stream(
    { program, tables, scalars, streams, inputs, positions, outputs: outputs.map(move), tiling, ending, fold },
    tiling.tasks,
    outputs.map(({ storage }) => storage),
  );
}

export function map(kernel: MapKernel<HostArray>): void {
  const space = survey(kernel, kernel.outputs);
  const tiling = space && tile(space, "map", space.axis);
  if (tiling) launch(kernel, tiling, "map", kernel.outputs);
  else scalar.map(kernel);
}

export function scan(kernel: ScanKernel<HostArray>): void {
  const space = survey(kernel, kernel.outputs, kernel.fold);
  const ending = space?.axis === 0 ? "scanAlong" : "scanAcross";
  const tiling = space && tile(space, ending, space.axis, space.axis === 0 ? undefined : 0);
  if (tiling) launch(kernel, tiling, ending, kernel.outputs, kernel.fold);
  else scalar.scan(kernel);
}

/** Each chunk or band of a slice gives a partial total, and a second reduction folds those. */
export function reduce(kernel: ReduceKernel<HostArray>): void {
  const { shape, program, foldedRank, fold, outputs } = kernel;
  const space = survey(kernel, [], fold);
  if (!space) return scalar.reduce(kernel);
  const isAlong = space.axis < foldedRank;
  const ending = isAlong ? "foldAlong" : "foldAcross";
  const folded = [...shape.keys()].slice(0, foldedRank);
  const tiling = tile(space, ending, space.axis, isAlong ? undefined : longestAxis(shape, folded));
  if (!tiling) return scalar.reduce(kernel);

  const cut = isAlong ? 0 : 1;
  const [parts, kept] = [shape.slice(0, foldedRank).with(tiling.axes[cut], tiling.units[cut]), shape.slice(foldedRank)];
  const [count, slices] = [elementCount(parts), elementCount(kept)];
  if (count > 1 && count * slices > mostPartials) return scalar.reduce(kernel);

  const types = program.results.map((result) => program.steps[result].type);
  const forThreads = (tiling.tasks > 1 && threadCount() > 1) || undefined;
  const isDirect = count === 1 && (!forThreads || outputs.every(isShared));
  const partials = isDirect ? outputs : types.map((type) => allocateHost(type, count * slices, forThreads));
  const strides = [...denseStrides(parts).map((stride) => stride * slices), ...denseStrides(kept)];
  const through = (strides: number[]) => partials.map((storage) => ({ storage, view: { offset: 0, strides } }));
  launch(kernel, tiling, ending, through(strides), fold);

  if (count > 1) {
    reduce({
      ...{ shape: [count, slices], foldedRank: 1, fold, outputs, inputs: through([slices, 1]) },
      ...{ program: reading(types), tables: [], positions: [], scalars: [], streams: [] },
    });
  } else if (!isDirect) outputs.forEach((output, slot) => output.set(partials[slot]));
}

const readings = boundedCache<Program>();

/** The program whose results are its inputs. */
const reading = (types: readonly DType[]) =>
  readings(types.join(), () => linearize(types.map((type, slot) => leaf("input", type, slot))));
