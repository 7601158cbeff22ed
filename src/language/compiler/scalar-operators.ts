/** The operators within scalar code, on operands that have been evaluated. */
import type { ElementwiseOp } from "../../provider/ops/elementwise/apply";
import * as ops from "../../provider/ops/elementwise/arithmetic";
import * as comparison from "../../provider/ops/elementwise/comparison";
import type { BinaryOperator, Expression, UnaryOperator } from "../syntax/tree";
import { isLiteral } from "./expressions";
import { conjugate } from "./scalar-builtins";
import { double, type Scalar, type ScalarLines } from "./scalar-lines";
import { applyOp } from "./scalar-programs";

/** Each as JavaScript on plain operands, and as an op for the typed ones. */
const operators: Partial<Record<BinaryOperator, readonly [string, ElementwiseOp]>> = {
  "+": ["+", ops.add],
  "-": ["-", ops.subtract],
  "*": ["*", ops.multiply],
  ".*": ["*", ops.multiply],
  "/": ["/", ops.divide],
  "./": ["/", ops.divide],
  "<": ["<", comparison.less],
  "<=": ["<=", comparison.lessOrEqual],
  ">": [">", comparison.greater],
  ">=": [">=", comparison.greaterOrEqual],
  "==": ["===", comparison.equal],
  "~=": ["!==", comparison.notEqual],
};

export function applyUnary(code: ScalarLines, operator: UnaryOperator, x: Scalar): Scalar {
  if (operator === "~") return code.flag(`!(${code.truthOf(x)})`);
  if (operator.endsWith("'")) return operator === "'" ? conjugate(code, x) : x;
  if (x.typed) return applyOp(code, (operator === "-" ? ops.negate : ops.promote).definition, [x]);
  return { number: code.define(operator + x.number), kind: double };
}

/** Any but `&&` and `||`, which may leave their right side unevaluated. */
export function applyBinary(
  code: ScalarLines,
  { operator, right }: Extract<Expression, { kind: "binary" }>,
  sides: readonly Scalar[],
): Scalar {
  if (operator === "&" || operator === "|")
    return code.flag(`(${sides.map((side) => code.truthOf(side)).join(` ${operator}${operator} `)})`);
  const isReversed = operator.endsWith("\\");
  const operands = isReversed ? [sides[1], sides[0]] : sides;
  const [a, b] = operands.map(({ number }) => number);
  const isTyped = operands.some(({ typed }) => typed);
  const [symbol, op] = operators[isReversed ? "/" : operator] ?? [];
  if (op && isTyped) return applyOp(code, op.definition, operands);
  if (op?.definition.classes === "comparison") return code.flag(`${a} ${symbol} ${b}`);
  if (op) return { number: code.define(`${a} ${symbol} ${b}`), kind: double };

  if (operator === ".^" && isLiteral(right, 2) && isTyped) return applyOp(code, ops.square.definition, [operands[0]]);
  if (!operands.some(({ imaginary }) => imaginary)) code.require(`${a} >= 0 || Number.isInteger(${b})`);
  if (isTyped) return applyOp(code, ops.power.definition, operands);
  return { number: code.define(isLiteral(right, 2) ? `${a} * ${a}` : `pow(${a}, ${b})`), kind: double };
}
