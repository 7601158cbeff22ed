/**
 * Small matrices within scalar code. One is a recipe for its elements, so a chain of operators becomes one loop and
 * allocates nothing. What must be stored goes to scratch memory that belongs to its statement.
 */
import { fewestElements } from "../../backends/cpu/simd/primitives";
import { smallSize } from "../../provider/placement";
import { double, logical, NotScalar, type Scalar, type ScalarLines } from "./scalar-lines";

/** Its extents are known when the code runs, and are at least 1. That of a vector's short side is printed as `one`. */
export interface Matrix {
  readonly rows: string;
  readonly columns: string;
  /** Prints an element, which is a real double or a logical value. Both coordinates count from 0. */
  at(row: string, column: string): Scalar;
  /** An array of doubles that holds all the elements, by columns. */
  readonly array?: string;
}

export type Operand = Scalar | Matrix;

export const one = "1";

/** This many elements take about as long as one turn of a scalar loop. */
const elementsPerTurn = 4;

export const isMatrix = (operand: Operand): operand is Matrix => "rows" in operand;
export const isVector = ({ rows, columns }: Matrix) => rows === one || columns === one;

export const sizeOf = ({ rows, columns }: Matrix) =>
  rows === one ? columns : columns === one ? rows : `(${rows} * ${columns})`;

export function asMatrix(operand: Operand): Matrix {
  if (isMatrix(operand)) return operand;
  if (operand.typed) throw new NotScalar();
  return { rows: one, columns: one, at: () => operand };
}

export const narrowed = (matrix: Matrix): Operand => (sizeOf(matrix) === one ? matrix.at("0", "0") : matrix);

export function inArray(code: ScalarLines, array: string, rows: string, columns: string, kind = double): Matrix {
  const at = (row: string, column: string) => ({ number: code.define(`${array}[${row} + ${column} * ${rows}]`), kind });
  return { rows, columns, at, array: kind === double ? array : undefined };
}

export const transposed = (matrix: Matrix): Matrix => ({
  rows: matrix.columns,
  columns: matrix.rows,
  at: (row, column) => matrix.at(column, row),
  array: isVector(matrix) ? matrix.array : undefined,
});

export const asColumn = (code: ScalarLines, matrix: Matrix): Matrix =>
  matrix.columns === one
    ? matrix
    : matrix.rows === one
      ? transposed(matrix)
      : inArray(code, stored(code, matrix), sizeOf(matrix), one);

export function requireEqual(code: ScalarLines, extent: string, other: string): void {
  if (extent !== other) code.require(`${extent} === ${other}`);
}

/** An element of a double array. What is logical in any case makes the statement general code. */
export function doubleOf(code: ScalarLines, element: Scalar): string {
  if (element.kind === logical) throw new NotScalar();
  code.requireKind(element, double);
  return element.number;
}

/** Each operand is expanded along its short side. */
export function mapped(code: ScalarLines, operands: readonly Operand[], map: (elements: Scalar[]) => Scalar): Operand {
  if (!operands.some(isMatrix)) return map(operands as Scalar[]);
  const matrices = operands.map(asMatrix);
  const [rows, columns] = (["rows", "columns"] as const).map((axis) => {
    const [first = one, ...others] = matrices.map((matrix) => matrix[axis]).filter((extent) => extent !== one);
    for (const other of others) requireEqual(code, first, other);
    return first;
  });
  const at = (row: string, column: string) =>
    map(matrices.map((matrix) => matrix.at(matrix.rows === one ? "0" : row, matrix.columns === one ? "0" : column)));
  return { rows, columns, at };
}

/** For a map of elementary functions. General code takes SIMD routines for a longer one, which may round otherwise. */
export function requireScalarRoutines(code: ScalarLines, operand: Operand): Operand {
  if (isMatrix(operand)) code.require(`${sizeOf(operand)} < ${fewestElements}`);
  return operand;
}

type Storage = Float64ArrayConstructor | Int32ArrayConstructor;

/** Room for a matrix of these extents. */
export function scratchFor(code: ScalarLines, rows: string, columns: string, Elements: Storage = Float64Array): string {
  requireSmall(code, `${rows} * ${columns}`);
  return code.unit.constant(new Elements(Math.min(Number(rows) * Number(columns) || Infinity, smallSize)));
}

/** A longer array repays the set-up of a fused Wasm kernel. */
export function requireSmall(code: ScalarLines, size: string): void {
  code.require(`${size} <= ${smallSize}`);
  code.lines.push(`fuel -= (${size} / ${elementsPerTurn}) | 0;`);
}

/** Prints a loop over the elements, by columns. `body` gives its last statement. */
export function forEach(
  code: ScalarLines,
  { rows, columns }: Pick<Matrix, "rows" | "columns">,
  body: (row: string, column: string) => string,
): void {
  const [column, row] = [columns, rows].map((extent) => {
    const counter = extent === one ? "0" : code.unit.fresh("along");
    code.lines.push(extent === one ? "{" : `for (let ${counter} = 0; ${counter} < ${extent}; ${counter}++) {`);
    return counter;
  });
  const last = body(row, column);
  code.lines.push(`${last} } }`);
}

/** The elements in scratch memory, where no store of this statement can change them. */
export function copied(code: ScalarLines, matrix: Matrix, numberOf = doubleOf, Elements?: Storage): string {
  const scratch = scratchFor(code, matrix.rows, matrix.columns, Elements);
  forEach(code, matrix, (row, column) => {
    return `${scratch}[${row} + ${column} * ${matrix.rows}] = ${numberOf(code, matrix.at(row, column))};`;
  });
  return scratch;
}

export const stored = (code: ScalarLines, matrix: Matrix) => matrix.array ?? copied(code, matrix);

/** An operand for the code `to`. A matrix is copied to scratch memory that no other variable has. */
export function handedOver(from: ScalarLines, to: ScalarLines, operand: Operand): Operand {
  return isMatrix(operand) ? inArray(to, copied(from, operand), operand.rows, operand.columns) : operand;
}
