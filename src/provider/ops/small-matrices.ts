/** Matrices of doubles so small that describing the work would cost far more than doing it. Others give nothing. */
import { allocateHost, type HostArray } from "../../tensor/dtype";
import { scalarShape } from "../../tensor/shape";
import { fewDoubles } from "../placement";
import { wrapElements, type Tensor } from "../tensor";

/** Past this, packing the operands for the blocked product pays. */
const mostMultiplyAdds = 8192;
/** The blocked product sums longer runs in parts, which keeps them accurate. */
const longestSum = 256;

export const isSmallProduct = (rows: number, inner: number, columns: number) =>
  inner > 0 && inner <= longestSum && rows * inner * columns <= mostMultiplyAdds;

export function multiplyInto(
  result: HostArray,
  left: HostArray,
  right: HostArray,
  rows: number,
  inner: number,
  columns: number,
): void {
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      let total = 0;
      for (let at = 0; at < inner; at++) total += left[row + at * rows] * right[at + column * inner];
      result[row + column * rows] = total;
    }
  }
}

export function smallProduct(a: Tensor, b: Tensor): Tensor | undefined {
  const rows = a.shape[0];
  const inner = a.shape[1];
  const columns = b.shape[1];
  const fits = a.shape.length === 2 && b.shape.length === 2 && b.shape[0] === inner;
  if (!fits || !isSmallProduct(rows, inner, columns)) return undefined;
  const left = fewDoubles(a);
  const right = fewDoubles(b);
  if (!left || !right) return undefined;
  const result = allocateHost("double", rows * columns);
  multiplyInto(result, left, right, rows, inner, columns);
  return wrapElements([rows, columns], "double", result);
}

export function smallTranspose(x: Tensor): Tensor | undefined {
  const source = fewDoubles(x);
  if (!source) return undefined;
  const rows = x.shape[0];
  const columns = x.shape[1];
  const result = allocateHost("double", x.size);
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) result[column + row * columns] = source[row + column * rows];
  }
  return wrapElements([columns, rows], "double", result);
}

/** It is NaN for a long run, and where a square may have overflowed or vanished. */
export function euclideanNormOf(elements: HostArray, count: number): number {
  if (count > longestSum) return NaN;
  let total = 0;
  for (let at = 0; at < count; at++) total += elements[at] * elements[at];
  return total > 2 ** -900 && total < Infinity ? Math.sqrt(total) : NaN;
}

/** Of all the elements. */
export function smallEuclideanNorm(x: Tensor): Tensor | undefined {
  const elements = fewDoubles(x);
  const norm = elements ? euclideanNormOf(elements, x.size) : NaN;
  if (Number.isNaN(norm)) return undefined;
  const result = allocateHost("double", 1);
  result[0] = norm;
  return wrapElements(scalarShape, "double", result);
}
