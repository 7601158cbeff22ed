/** Where scalar code reads and writes small matrices: whole arrays, and slices of arrays of any size. */
import { kinds } from "../runtime/unboxed";
import type { Expression, Reference } from "../syntax/tree";
import { forms, MatrixArrays } from "./matrix-arrays";
import {
  asColumn,
  copied,
  doubleOf,
  forEach,
  inArray,
  isMatrix,
  isVector,
  mapped,
  one,
  requireEqual,
  requireSmall,
  sizeOf,
  transposed,
  type Matrix,
  type Operand,
} from "./matrix-lines";
import { double, NotScalar, type Scalar, type ScalarLines } from "./scalar-lines";
import type { IndexedArray, ScalarPlaces } from "./scalar-places";

/** What the places ask of the printer of expressions. */
interface Subscripts {
  operand(expression: Expression, end: string): Operand;
}

const numberIn = (_: ScalarLines, { number }: Scalar) => number;

export class MatrixPlaces {
  private readonly arrays: MatrixArrays;

  /** `own` has the variables of an inlined function. */
  constructor(
    private readonly code: ScalarLines & Subscripts,
    private readonly places: ScalarPlaces,
    own: ReadonlyMap<string, Operand>,
  ) {
    this.arrays = new MatrixArrays(code, places, own);
  }

  read(reference: Reference): Operand {
    const { code, places, arrays } = this;
    const last = reference.steps.at(-1);
    if (last?.kind !== "()") return arrays.whole(reference);
    const array = arrays.indexed(reference);
    const positions = this.positions(reference, array, last.inputs);
    if (!isMatrix(positions)) return places.readElement(array, positions.number);
    const [kind, elements] = [arrays.kindOf(reference), array.plane(0)];
    requireEqual(code, array.kind, kind);
    return mapped(code, [positions], ([{ number }]) => ({ number: code.define(`${elements}[${number}]`), kind }));
  }

  /** Prints all but the last statement of a store, and gives that. */
  store(target: Reference, value: Operand): string {
    const { code, places } = this;
    const last = target.steps.at(-1);
    if (last?.kind !== "()") return isMatrix(value) ? this.overwrite(target, value) : places.store(target, value);
    const array = this.arrays.indexed(target);
    const positions = this.positions(target, array, last.inputs);
    if (!isMatrix(positions)) {
      if (isMatrix(value)) throw new NotScalar();
      return places.storeElement(array, value)(positions.number);
    }
    requireSmall(code, sizeOf(positions));
    const storeAt = isMatrix(value)
      ? this.blockStore(array, positions, value, last.inputs.length === 1)
      : places.storeElement(array, value);
    forEach(code, positions, (row, column) =>
      storeAt(positions.at(row, column).number, `${row} + ${column} * ${positions.rows}`),
    );
    return "";
  }

  private blockStore(array: IndexedArray, positions: Matrix, value: Matrix, isLinear: boolean) {
    const { code } = this;
    if (array.guess !== kinds.double) throw new NotScalar();
    if (isLinear || (isVector(positions) && isVector(value))) requireEqual(code, sizeOf(positions), sizeOf(value));
    else for (const axis of ["rows", "columns"] as const) requireEqual(code, positions[axis], value[axis]);
    code.require(`${array.kind} === ${double} && ${array.isWritable()}`);
    const [elements, source] = [array.plane(0), copied(code, value, numberIn)];
    return (position: string, turn: string) => `${elements}[${position}] = ${source}[${turn}];`;
  }

  /** `x = value` writes into the array that x has from an earlier turn, if that has the same shape and no other holder. */
  private overwrite({ name, steps }: Reference, value: Matrix): string {
    const { code } = this;
    const { names, owners } = code.unit.options;
    // A caller that shares the variable may be amid an expression that has already taken its value.
    if (names.shared.has(name) || owners?.(name)) throw new NotScalar();
    const { holder, rows, columns, elements } = this.arrays.unpacked(name, steps, double);
    code.require(holder.derive(`${rows} > 0 && ${holder.isPrivate} && readiedForWriting(${holder.value})`));
    code.require(`${rows} === ${value.rows} && ${columns} === ${value.columns}`);
    const source = copied(code, value);
    return `for (let at = 0; at < ${sizeOf(value)}; at++) ${elements}[at] = ${source}[at];`;
  }

  /** The 0-based positions that the subscripts select, in the shape of the result. All have been checked. */
  private positions(reference: Reference, array: IndexedArray, subscripts: readonly Expression[]): Operand {
    const { code } = this;
    const { extents } = array;
    const offsets = subscripts.map((subscript, axis) => this.offsets(subscript, extents[axis]));
    const [first] = offsets;
    if (offsets.length === 1)
      return isMatrix(first) && subscripts[0].kind !== "colon" ? this.oriented(reference, array, first) : first;
    if (offsets.slice(2).some(isMatrix)) throw new NotScalar();
    const laidOut = offsets.map((offset, axis) => {
      if (!isMatrix(offset)) return offset;
      if (!isVector(offset)) throw new NotScalar();
      return axis === 0 ? asColumn(code, offset) : transposed(asColumn(code, offset));
    });
    return mapped(code, laidOut, (elements) => ({
      number: this.places.position(
        extents,
        elements.map(({ number }) => number),
      ),
      kind: double,
    }));
  }

  /** A vector indexed by a vector keeps its own direction. Otherwise the result has the shape of the index. */
  private oriented(reference: Reference, array: IndexedArray, index: Matrix): Matrix {
    const { code } = this;
    const form = this.arrays.indexedForm(reference, array);
    if (form !== forms.matrix && !isVector(index)) throw new NotScalar();
    if (form === forms.matrix) return index;
    return form === forms.column ? asColumn(code, index) : transposed(asColumn(code, index));
  }

  private offsets(subscript: Expression, extent: string): Operand {
    const { code, places } = this;
    if (subscript.kind === "colon") {
      code.require(`${extent} > 0`);
      return { rows: code.define(extent), columns: one, at: (row) => ({ number: row, kind: double }) };
    }
    const index = code.operand(subscript, extent);
    const offsetOf = (element: Scalar) => ({ number: `(${places.offset(element, extent)})`, kind: double });
    if (!isMatrix(index)) return offsetOf(index);
    if (subscript.kind === "range") {
      for (const end of ["0", `(${index.columns} - 1)`]) offsetOf(index.at("0", end));
      return mapped(code, [index], ([{ number }]) => ({ number: `((${number} | 0) - 1)`, kind: double }));
    }
    const checked = (_: ScalarLines, element: Scalar) =>
      places.offset({ number: doubleOf(code, element), kind: double }, extent);
    const listed = inArray(code, copied(code, index, checked, Int32Array), index.rows, index.columns);
    return { ...listed, array: undefined };
  }
}
