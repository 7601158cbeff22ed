/** Calls of builtins within scalar code. */
import { remainder } from "../../backends/cpu/routines";
import { nextInteger, nextNormal, nextUniform } from "../../provider/ops/random";
import { integerRanges, isInteger, type IntegerType } from "../../tensor/dtype";
import type { LibraryFunction } from "../runtime/machine";
import { formatOfKind, kinds } from "../runtime/unboxed";
import { complex, double, logical, NotScalar, type Scalar, type ScalarLines } from "./scalar-lines";
import { applyOp, convertScalar, narrowing, scalarOfKind } from "./scalar-programs";

type Printer = (code: ScalarLines, ...inputs: Scalar[]) => Scalar;

const conversion =
  (kind: number): Printer =>
  (code, x) =>
    convertScalar(code, x, kind);

/** What stays of a real number in arithmetic. */
const promoted = ({ number, typed, imaginary }: Scalar) =>
  scalarOfKind(imaginary ? kinds.double : (typed ?? kinds.double), number);

export function drawing(code: ScalarLines, next: (...bounds: number[]) => number, ...bounds: string[]): Scalar {
  code.mayDraw = true;
  // The twister cannot be wound back.
  code.require("engine.twister === undefined");
  return { number: code.define(`${code.unit.constant(next)}(${bounds.join()})`), kind: double };
}

export function conjugate(code: ScalarLines, x: Scalar): Scalar {
  if (!x.imaginary) return x;
  code.require(`${x.imaginary} !== 0 || ${x.kind} === ${double}`);
  return narrowing(code, x.number, `-${x.imaginary}`);
}

const imaginaryUnit: Printer = () => ({ number: "0", imaginary: "1", kind: complex, typed: kinds.complex });

const commonDivisor = (a: number, b: number): number => (b === 0 ? Math.abs(a) : commonDivisor(b, remainder(a, b)));

const integerClasses = Object.keys(integerRanges) as IntegerType[];

/** By name and count of inputs: those that are no elementwise op. */
const printers = new Map<string, Printer>([
  ...([...integerClasses, "single", "logical"] as const).map((name) => [`${name} 1`, conversion(kinds[name])] as const),
  ["double 1", (code, x) => (x.imaginary ? x : convertScalar(code, x, kinds.double))],
  ["real 1", (_, x) => promoted(x)],
  ["imag 1", (_, x) => promoted({ ...x, number: x.imaginary ?? "0" })],
  ["conj 1", conjugate],
  [
    "complex 2",
    (code, a, b) => {
      for (const part of [a, b]) code.requireKind(part, double);
      return { number: a.number, imaginary: b.number, kind: complex, typed: kinds.complex };
    },
  ],
  [
    "gcd 2",
    (code, a, b) => {
      for (const { kind, number } of [a, b]) code.require(`${kind} === ${double} && Number.isSafeInteger(${number})`);
      return { number: code.define(`${code.unit.shared(commonDivisor)}(${a.number}, ${b.number})`), kind: double };
    },
  ],
  ["i 0", imaginaryUnit],
  ["j 0", imaginaryUnit],
  ["rand 0", (code) => drawing(code, nextUniform)],
  ["randn 0", (code) => drawing(code, nextNormal)],
  ...(["rand", "randn"] as const).map((name): [string, Printer] => [
    `${name} 1`,
    (code, size) => {
      code.require(`${size.kind} === ${double} && ${size.number} === 1`);
      return drawing(code, name === "rand" ? nextUniform : nextNormal);
    },
  ]),
  [
    "randi 1",
    (code, { kind, number }) => {
      code.require(`${kind} === ${double} && (${number} | 0) === ${number} && ${number} >= 1`);
      return drawing(code, nextInteger, number);
    },
  ],
]);

export const hasScalarForm = ({ name, scalar }: LibraryFunction, count: number) =>
  printers.has(`${name} ${count}`) || scalar?.arity === count;

/** Longer programs are called, which keeps a loop short enough for the engine to optimise. */
const mostInlinedSteps = 40;

/** A double beside an integer must be one that its class can hold. Bit positions are left to general code. */
function checkBitOperands(code: ScalarLines, name: string, inputs: readonly Scalar[]): void {
  const { dtype } = formatOfKind(inputs[0].typed ?? inputs[1].typed ?? kinds.double);
  const isShiftOfDouble = name === "bitshift" && !inputs[0].typed;
  if (
    name === "bitget" ||
    isShiftOfDouble ||
    inputs.some(({ typed }) => typed === kinds.single) ||
    dtype === "char" ||
    dtype === "int64" ||
    dtype === "uint64" ||
    !isInteger(dtype)
  )
    throw new NotScalar();
  for (const { typed, number } of inputs) if (!typed) code.require(`${number} <= ${integerRanges[dtype][1]}`);
}

export function callBuiltin(code: ScalarLines, { name, scalar: form }: LibraryFunction, inputs: Scalar[]): Scalar {
  const printer = printers.get(`${name} ${inputs.length}`);
  if (printer) return printer(code, ...inputs);
  if (!form) throw new NotScalar();
  const { definition, isOutside, compute, isLogical, steps = Infinity } = form;
  const list = inputs.map(({ number }) => number).join();
  const isTyped = inputs.some(({ typed }) => typed);
  for (const input of inputs) if (!input.typed) code.requireKind(input, double);
  if (isOutside && !inputs.some(({ imaginary }) => imaginary))
    code.require(`${code.unit.constant(isOutside)}(${list}) === 0`);
  if (isTyped && definition?.classes === "bits") checkBitOperands(code, name, inputs);
  if (definition && (isTyped || steps <= mostInlinedSteps)) {
    if (definition.classes === "logical") inputs.forEach((input) => code.real(input));
    return applyOp(code, definition, inputs);
  }
  if (isTyped) throw new NotScalar();
  return { number: code.define(`${code.unit.constant(compute)}(${list})`), kind: isLogical ? logical : double };
}
