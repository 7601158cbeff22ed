/** Products, joins and builtins on small matrices within scalar code. They share their routines with general code. */
import { isSmallOnHost } from "../../provider/ops/create";
import { nextNormal, nextUniform } from "../../provider/ops/random";
import { smallProductFold, smallSum } from "../../provider/ops/reduce";
import { longestFold, valueOfBest, type SliceFunction } from "../../provider/ops/small-folds";
import { euclideanNormOf, isSmallProduct, multiplyInto } from "../../provider/ops/small-matrices";
import {
  asColumn,
  asMatrix,
  copied,
  doubleOf,
  forEach,
  inArray,
  isMatrix,
  isVector,
  mapped,
  narrowed,
  one,
  requireEqual,
  requireSmall,
  scratchFor,
  sizeOf,
  stored,
  transposed,
  type Matrix,
  type Operand,
} from "./matrix-lines";
import { drawing } from "./scalar-builtins";
import { double, NotScalar, type Scalar, type ScalarLines } from "./scalar-lines";

type Printer = (code: ScalarLines, ...inputs: Operand[]) => Operand;

const computed = (code: ScalarLines, number: string): Scalar => ({ number: code.define(number), kind: double });

export function product(code: ScalarLines, a: Matrix, b: Matrix): Operand {
  const { unit } = code;
  const extents = [a.rows, a.columns, b.columns].join();
  requireEqual(code, a.columns, b.rows);
  // A factor that turns out to be a scalar keeps the sign of a zero, which a sum does not.
  code.require(`${sizeOf(a)} > 1 && ${sizeOf(b)} > 1 && ${unit.shared(isSmallProduct)}(${extents})`);
  const [left, right, result] = [stored(code, a), stored(code, b), scratchFor(code, a.rows, b.columns)];
  code.lines.push(`fuel -= ${sizeOf(a)}; ${unit.shared(multiplyInto)}(${result}, ${left}, ${right}, ${extents});`);
  return narrowed(inArray(code, result, a.rows, b.columns));
}

/** `[a, b; c, d]` */
export function joined(code: ScalarLines, lines: readonly (readonly Operand[])[]): Operand {
  if (lines.length === 0 || lines.some((line) => line.length === 0)) throw new NotScalar();
  if (lines.flat().length === 1) return lines[0][0];
  const total = (extents: string[]) => extents.reduce((a, b) => sum(code, a, b));
  const blocks = lines.map((line) => line.map(asMatrix));
  const rows = total(blocks.map(([first]) => first.rows));
  const [columns, ...otherWidths] = blocks.map((line) => total(line.map((block) => block.columns)));
  for (const width of otherWidths) requireEqual(code, columns, width);
  const scratch = scratchFor(code, rows, columns);
  let top = "0";
  for (const line of blocks) {
    let left = "0";
    for (const block of line) {
      requireEqual(code, line[0].rows, block.rows);
      forEach(code, block, (row, column) => {
        const number = doubleOf(code, block.at(row, column));
        return `${scratch}[${top} + ${row} + (${left} + ${column}) * ${rows}] = ${number};`;
      });
      left = sum(code, left, block.columns);
    }
    top = sum(code, top, line[0].rows);
  }
  return inArray(code, scratch, rows, otherWidths.includes(one) ? one : columns);
}

function sum(code: ScalarLines, a: string, b: string): string {
  const known = Number(a) + Number(b);
  return Number.isNaN(known) ? code.define(`${a} + ${b}`) : String(known);
}

function vector(code: ScalarLines, operand: Operand): Matrix {
  const matrix = asMatrix(operand);
  if (!isVector(matrix)) throw new NotScalar();
  return asColumn(code, matrix);
}

/** `takesLogical` says that logical elements count as the doubles 0 and 1. */
function folded(fold: SliceFunction, takesLogical = true) {
  return (code: ScalarLines, x: Operand): Scalar => {
    const column = vector(code, x);
    code.require(`${column.rows} <= ${longestFold}`);
    if (column.array) requireSmall(code, column.rows);
    const elements = column.array ?? copied(code, column, takesLogical ? (_, { number }) => number : doubleOf);
    return computed(code, `${code.unit.shared(fold)}(${elements}, 0, 1, ${column.rows})`);
  };
}

const total = folded(smallSum);

/** Whether some element decides. NaN never does. */
function deciding(code: ScalarLines, x: Operand, decides: (number: string) => string): string {
  const [column, found] = [vector(code, x), code.unit.fresh("found")];
  requireSmall(code, column.rows);
  code.lines.push(`let ${found} = false;`);
  forEach(code, column, (row) => `if (${decides(column.at(row, "0").number)}) ${found} = true;`);
  return found;
}

function norm(code: ScalarLines, x: Operand): Scalar {
  const column = vector(code, x);
  const elements = stored(code, column);
  requireSmall(code, column.rows);
  const result = computed(code, `${code.unit.shared(euclideanNormOf)}(${elements}, ${column.rows})`);
  code.require(`${result.number} === ${result.number}`);
  return result;
}

function dot(code: ScalarLines, ...inputs: Operand[]): Scalar {
  const [a, b] = inputs.map((input) => vector(code, input));
  requireEqual(code, a.rows, b.rows);
  const terms = mapped(code, [a, b], (factors) =>
    computed(code, factors.map((factor) => doubleOf(code, factor)).join(" * ")),
  );
  return total(code, terms);
}

function cross(code: ScalarLines, ...inputs: Operand[]): Matrix {
  const [a, b] = inputs.map(asMatrix);
  if (!isVector(a) || !isVector(b) || (a.rows === one) !== (b.rows === one)) throw new NotScalar();
  code.require(`${sizeOf(a)} === 3 && ${sizeOf(b)} === 3`);
  const [left, right, result] = [stored(code, a), stored(code, b), scratchFor(code, "3", one)];
  const term = (first: number, second: number) => `${left}[${first % 3}] * ${right}[${second % 3}]`;
  for (const at of [0, 1, 2]) code.lines.push(`${result}[${at}] = ${term(at + 1, at + 2)} - ${term(at + 2, at + 1)};`);
  return inArray(code, result, a.rows, a.columns);
}

/** The rows and columns that `zeros` and its kin are asked for. */
function extentsOf(code: ScalarLines, sizes: readonly Operand[]): [string, string] {
  const [first] = sizes;
  const isPair = sizes.length === 1 && isMatrix(first) && first.rows === one;
  if (isPair) requireEqual(code, first.columns, "2");
  const [rows, columns = rows] = (isPair ? ["0", "1"].map((at) => first.at("0", at)) : sizes).map((size) => {
    if (isMatrix(size)) throw new NotScalar();
    const number = doubleOf(code, size);
    code.require(`(${number} | 0) === ${number} && ${number} >= 1`);
    return /^\(?(\d+)\)?$/.exec(number)?.[1] ?? code.define(`${number} | 0`);
  });
  return [rows, columns];
}

const filled =
  (element: (row: string, column: string) => string): Printer =>
  (code, ...sizes) => {
    const [rows, columns] = extentsOf(code, sizes);
    return narrowed({ rows, columns, at: (row, column) => computed(code, element(row, column)) });
  };

/** Each number is drawn once, and before those of any later call. */
const drawn =
  (next: () => number): Printer =>
  (code, ...sizes) => {
    const [rows, columns] = extentsOf(code, sizes);
    code.require(`${code.unit.shared(isSmallOnHost)}(${rows} * ${columns}, {})`);
    const array = copied(code, { rows, columns, at: () => drawing(code, next) });
    return narrowed(inArray(code, array, rows, columns));
  };

const makers = {
  zeros: filled(() => "0"),
  ones: filled(() => "1"),
  eye: filled((row, column) => `+(${row} === ${column})`),
  rand: drawn(nextUniform),
  randn: drawn(nextNormal),
};

const extent = (number: string): Scalar => ({ number, kind: double });

/** Its elements stay what they are printed as, so that `zeros(size(x))` is known to be a vector if x is. */
function size(code: ScalarLines, x: Operand): Matrix {
  const { rows, columns } = asMatrix(x);
  const at = (_: string, axis: string) =>
    axis === "0" ? extent(rows) : axis === "1" ? extent(columns) : computed(code, `${axis} ? ${columns} : ${rows}`);
  return { rows: one, columns: "2", at };
}

function sizeAlong(code: ScalarLines, x: Operand, dimension: Operand): Scalar {
  if (isMatrix(dimension)) throw new NotScalar();
  const [{ rows, columns }, number] = [asMatrix(x), doubleOf(code, dimension)];
  code.require(`${number} === 1 || ${number} === 2`);
  return computed(code, `${number} === 1 ? ${rows} : ${columns}`);
}

/** For the variables of an inlined function, which are no values that could be asked. */
export const shapeQueries: ReadonlyMap<string, Printer> = new Map<string, Printer>([
  ["numel 1", (_, x) => extent(sizeOf(asMatrix(x)))],
  ["length 1", (code, x) => computed(code, `Math.max(${asMatrix(x).rows}, ${asMatrix(x).columns})`)],
  ["size 2", sizeAlong],
]);

/** By name and count of inputs. */
export const matrixBuiltins: ReadonlyMap<string, Printer> = new Map<string, Printer>([
  ["sum 1", total],
  ["prod 1", folded(smallProductFold)],
  ["mean 1", (code, x) => computed(code, `${total(code, x).number} / ${sizeOf(asMatrix(x))}`)],
  ["max 1", folded(valueOfBest(1), false)],
  ["min 1", folded(valueOfBest(-1), false)],
  ["any 1", (code, x) => code.flag(deciding(code, x, (number) => `Math.abs(${number}) > 0`))],
  ["all 1", (code, x) => code.flag(`!${deciding(code, x, (number) => `${number} === 0`)}`)],
  ["transpose 1", (_, x) => (isMatrix(x) ? transposed(x) : x)],
  ["size 1", size],
  ["norm 1", norm],
  ["dot 2", dot],
  ["cross 2", cross],
  ...Object.entries(makers).flatMap(([name, maker]) => [1, 2].map((count) => [`${name} ${count}`, maker] as const)),
]);
