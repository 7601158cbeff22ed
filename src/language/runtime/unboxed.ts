/** Between values and the bare numbers and arrays that scalar code works on. */
import { isExclusive } from "../../provider/ops/indexing/write";
import type { Plane } from "../../provider/plane";
import { allocateTensor, Tensor } from "../../provider/tensor";
import { elementsOf } from "../../provider/transfer";
import type { Format } from "../../tensor/element-class";
import type { Shape } from "../../tensor/shape";
import { scalarShape } from "../../tensor/shape";
import { CellArray, StructArray } from "../values/containers";
import { NativeObject } from "../values/native-object";
import { empty, shapeOf, type Value } from "../values/value";

/**
 * The plain kinds, which behave as doubles in arithmetic, are positive. `empty` is what a loop of no turns leaves. The
 * rest are typed, and code is printed for one of them only once it has been seen. `complex` is of doubles.
 */
export const kinds = {
  ...{ double: 1, logical: 2, char: 3, other: 0, empty: -1, complex: -2, single: -3 },
  ...{ int8: -4, uint8: -5, int16: -6, uint16: -7, int32: -8, uint32: -9 },
} as const;

const classKinds = new Map<string, number>(Object.entries(kinds));

export function kindOfFormat({ dtype, complex }: Format): number {
  if (complex) return dtype === "double" ? kinds.complex : kinds.other;
  return dtype === "double" ? kinds.double : (classKinds.get(dtype) ?? kinds.other);
}

const formats = new Map([...classKinds].map(([dtype, kind]) => [kind, { dtype } as Format]));
formats.set(kinds.complex, { dtype: "double", complex: true });

export const formatOfKind = (kind: number) => formats.get(kind) as Format;

export const noElements = new Float64Array(0);

export function elementKind(value: Value | undefined): number {
  if (!(value instanceof Tensor) || value.pinned || !value.planes[0].host) return kinds.other;
  return value.complex && !value.planes[1].host ? kinds.other : kindOfFormat(value);
}

/** It is 0 unless the value is a host matrix of that kind, with several elements. */
export function matrixRows(value: Value | undefined, kind: number): number {
  const isMatrix = value instanceof Tensor && value.size > 1 && value.shape.length === 2;
  return isMatrix && elementKind(value) === kind ? value.shape[0] : 0;
}

export function scalarKind(value: Value | undefined): number {
  if (typeof value === "number") return kinds.double;
  if (typeof value === "boolean") return kinds.logical;
  if (!(value instanceof Tensor) || value.size !== 1) return kinds.other;
  return value.mayBeReal && imaginaryOf(value) === 0 ? kinds.other : elementKind(value);
}

/** Meaningless unless the value has a scalar kind. */
export function numberOf(value: Value | undefined): number {
  if (typeof value === "number") return value;
  return value instanceof Tensor ? (value.planes[0].host?.[0] ?? 0) : value === true ? 1 : 0;
}

export const imaginaryOf = (value: Value | undefined) =>
  value instanceof Tensor && value.complex ? (value.planes[1].host?.[0] ?? 0) : 0;

export function box(number: number, kind: number, imaginary: number): Value {
  if (kind === kinds.double) return number;
  if (kind === kinds.logical) return number !== 0;
  if (kind === kinds.empty) return empty;
  const result = allocateTensor(scalarShape, formatOfKind(kind));
  result.planes.forEach((plane, part) => (elementsOf(plane)[0] = part === 0 ? number : imaginary));
  return result;
}

const isUnwatched = (plane: Plane) => !plane.readers?.size && !plane.device;

/**
 * Whether a store into the host array is all that a write needs, in which case it forgets what was proven of the
 * elements. One write by general code makes it so.
 */
export function readiedForWriting(x: Tensor): boolean {
  const { planes } = x;
  if (!isExclusive(x) || !isUnwatched(planes[0])) return false;
  if (x.complex && !(x.mayBeReal && isUnwatched(planes[1]) && planes[0] !== planes[1])) return false;
  x.progression = undefined;
  planes[0].nonnegative = planes[planes.length - 1].nonnegative = false;
  return true;
}

const noValues: readonly Value[] = [];

/** A field's value in each element of a struct array. Anything else has none. */
export const fieldValues = (owner: Value | undefined, name: string) =>
  (owner instanceof StructArray && owner.field(name)) || noValues;

export const cellValues = (owner: Value | undefined) => (owner instanceof CellArray ? owner.elements : noValues);

/** Whether scalar code may overwrite it within a container. It keeps nothing of such a value in its locals. */
export const isSlight = (value: Value) => typeof value !== "object" || (value instanceof Tensor && value.size <= 1);

/** An object may have its own idea of its size. */
export function plainShape(value: Value | undefined): Shape | undefined {
  return value === undefined || value instanceof NativeObject ? undefined : shapeOf(value);
}
