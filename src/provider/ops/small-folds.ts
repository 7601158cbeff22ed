/** Reductions of arrays so small that describing a kernel would cost far more than running it. */
import type { HostArray } from "../../tensor/dtype";
import { canonical } from "../../tensor/shape";
import { runsOnDevice } from "../placement";
import { allocateTensor, type Tensor } from "../tensor";
import { hostValues } from "../transfer";

export const longestFold = 1024;

/** The elements of a slice are `count` of them from `start`, `step` apart. */
export type SliceFunction = (elements: HostArray, start: number, step: number, count: number) => number;

/** Gives nothing unless `x` is a small host array of real doubles or logical values, and the axes lie side by side. */
export function foldSmall(x: Tensor, axes: readonly number[], dtype: Tensor["dtype"], ofSlice: SliceFunction) {
  const isPlain = (x.dtype === "double" && !x.complex) || x.dtype === "logical";
  if (!isPlain || x.size === 0 || x.size > longestFold || runsOnDevice([x], x, x.size)) return undefined;
  let [step, count, stride] = [1, 1, 1];
  for (let axis = 0; axis < x.shape.length; axis++) {
    const length = x.shape[axis];
    if (length > 1 && axes.includes(axis)) {
      if (count === 1) step = stride;
      else if (step * count !== stride) return undefined;
      count *= length;
    }
    stride *= length;
  }
  const shape = canonical(x.shape.map((length, axis) => (axes.includes(axis) ? 1 : length)));
  const result = allocateTensor(shape, { dtype, pinned: x.pinned });
  const [elements, results] = [hostValues(x), hostValues(result)];
  for (let slice = 0; slice < results.length; slice++) {
    const inner = slice % step;
    results[slice] = ofSlice(elements, inner + (slice - inner) * count, step, count);
  }
  return result;
}

/** Folding blocks of this many elements first keeps a long sum accurate. */
const blockLength = 128;

type Combine = (total: number, element: number) => number;

/** `merge` joins the results of two blocks. */
export function folding(identity: number, combine: Combine, merge = combine): SliceFunction {
  return (elements, start, step, count) => {
    let total = identity;
    for (let turn = 0; turn < count;) {
      let block = identity;
      for (const end = Math.min(turn + blockLength, count); turn < end; turn++)
        block = combine(block, elements[start + turn * step]);
      total = merge(total, block);
    }
    return total;
  };
}

/** The 1-based index of the first greatest element, or of the first least one if `sign` is -1. NaN loses. */
export function indexOfBest(sign: number): SliceFunction {
  return (elements, start, step, count) => {
    let [best, index] = [NaN, 1];
    for (let turn = 0; turn < count; turn++) {
      const value = sign * elements[start + turn * step];
      if (value > best || (best !== best && value === value)) [best, index] = [value, turn + 1];
    }
    return index;
  };
}

export function valueOfBest(sign: number): SliceFunction {
  const indexOf = indexOfBest(sign);
  return (elements, start, step, count) => elements[start + (indexOf(elements, start, step, count) - 1) * step];
}
