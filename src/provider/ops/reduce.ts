/** Reductions. Each takes a list of 0-based axes, which stay with extent 1, and fuses the graph that it reads. */
import * as complex from "../../tensor/complex";
import { convertElement } from "../../tensor/conversion";
import { isFloatClass, isWide, type WideType } from "../../tensor/element-class";
import { fail } from "../../tensor/errors";
import * as exact from "../../tensor/exact";
import * as e from "../../tensor/expression";
import { extent } from "../../tensor/shape";
import * as words from "../../tensor/words";
import { reduce, type Combiner } from "../primitives";
import type { Operand, Tensor } from "../tensor";
import { divide } from "./elementwise/arithmetic";
import { cast, readAs } from "./elementwise/classes";
import { isNan, not } from "./elementwise/comparison";
import * as folds from "./folds";
import type { Accumulation, TotalOptions } from "./folds";
import { folding, foldSmall, type SliceFunction } from "./small-folds";

export type Axes = readonly number[];

export interface ReduceOptions {
  readonly omitNan?: boolean;
}

export const allAxes = (x: Tensor): Axes => [...x.shape.keys()];

export const sliceLength = (x: Tensor, axes: Axes) => axes.reduce((count, axis) => count * extent(x.shape, axis), 1);

/** An axis past the rank is allowed, and has extent 1. */
export function checkAxes(name: string, axes: Axes): Axes {
  if (axes.some((axis, at) => !Number.isInteger(axis) || axis < 0 || axes.indexOf(axis) < at)) {
    fail("MATLAB:getdimarg:invalidDim", `The axes of '${name}' must be distinct nonnegative integers.`);
  }
  return axes;
}

function accumulate(x: Tensor, axes: Axes, { formats, combiner, term, finish }: Accumulation): Tensor {
  return finish(reduce(x.shape, axes, formats, combiner, term));
}

const smallCount = folding(
  0,
  (total, element) => total + Number(element !== 0),
  (a, b) => a + b,
);

/** How many elements are nonzero. */
export const count = (x: Tensor, axes: Axes) =>
  foldSmall(x, checkAxes("nnz", axes), "double", smallCount) ?? accumulate(x, axes, folds.counting(x));

/** Integers give a double unless it is `native`. The total is then saturated once, at the end. */
function total(name: string, small: SliceFunction, accumulation: typeof folds.summing) {
  return (x: Tensor, axes: Axes, options: TotalOptions = {}): Tensor => {
    checkAxes(name, axes);
    const quick = options.omitNan || options.native ? undefined : foldSmall(x, axes, "double", small);
    return quick ?? accumulate(x, axes, accumulation(x, options));
  };
}

export const smallSum = folding(0, (a, b) => a + b);
export const smallProductFold = folding(1, (a, b) => a * b);

export const sum = total("sum", smallSum, folds.summing);
export const product = total("prod", smallProductFold, folds.multiplying);

/** How many elements of each slice take part. */
export const presentCount = (x: Tensor, axes: Axes, omitNan = false): Operand =>
  omitNan && isFloatClass(x.dtype) ? count(not(isNan(x)), axes) : sliceLength(x, axes);

function wideMean(x: Tensor, type: WideType, axes: Axes): Tensor {
  const finish = (totals: Tensor[]) =>
    folds.fromTotals(totals, { dtype: type }, (total, scope) => {
      const negative = words.hasTopBit(total);
      const length = { negative: e.constant("logical", 0), size: [scope.scalar("uint32", sliceLength(x, axes))] };
      return exact.rounded(exact.divide({ negative, size: words.negateIf(negative, total) }, length), type);
    });
  return accumulate(x, checkAxes("mean", axes), { ...folds.summingWide(x, type), finish });
}

export function mean(x: Tensor, axes: Axes, { omitNan, native }: TotalOptions = {}): Tensor {
  if (native && isWide(x.dtype)) return wideMean(x, x.dtype, axes);
  const average = divide(sum(x, axes, { omitNan }), presentCount(x, axes, omitNan));
  return native && x.dtype !== "logical" ? cast(average, x.dtype) : average;
}

/** The mean of `x` and the mean of its square, from one read. Their difference cancels too badly to give a variance. */
export function moments(x: Tensor, axes: Axes): { mean: Tensor; meanSquare: Tensor } {
  const format = folds.accumulatorFormat(x);
  const combiner = folds.addition(x.complex ? 4 : 2);
  const [mean, meanSquare] = reduce(x.shape, checkAxes("moments", axes), [format, format], combiner, (scope) => {
    const [a, b] = readAs(scope, x, format);
    return b ? [a, b, ...complex.multiply([a, b], [a, b])] : [a, e.multiply(a, a)];
  }).map((total) => divide(total, sliceLength(x, axes)));
  return { mean, meanSquare };
}

function truth(name: "any" | "all", x: Tensor, axes: Axes, { omitNan }: ReduceOptions): Tensor {
  const [identity, join] = name === "any" ? [0, e.or] : [1, e.and];
  const decides = (element: number) => Number(element !== 0) !== identity && !(omitNan && Number.isNaN(element));
  const small = folding(identity, (answer, element) => (decides(element) ? 1 - identity : answer));
  const quick = foldSmall(x, checkAxes(name, axes), "logical", small);
  if (quick) return quick;
  const combiner: Combiner = { identity: [identity], combine: ([a], [b]) => [join(a, b)] };
  return reduce(x.shape, axes, [{ dtype: "logical" }], combiner, (scope) =>
    convertElement(folds.readTerm(scope, x, x, [identity, 0], omitNan), x, { dtype: "logical" }),
  )[0];
}

export const any = (x: Tensor, axes: Axes, options: ReduceOptions = {}) => truth("any", x, axes, options);
export const all = (x: Tensor, axes: Axes, options: ReduceOptions = {}) => truth("all", x, axes, options);
