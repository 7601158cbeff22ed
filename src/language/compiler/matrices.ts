/** Scalar code that also takes expressions on small matrices of real doubles. Only a loop nest has such code. */
import type { Expression, Reference } from "../syntax/tree";
import { isLiteral } from "./expressions";
import { InlinedVariables, type PlainFunction } from "./inlined-variables";
import { joined, matrixBuiltins, product, shapeQueries } from "./matrix-builtins";
import { inlineCall, plainFormOf } from "./matrix-calls";
import {
  doubleOf,
  isMatrix,
  mapped,
  one,
  requireScalarRoutines,
  transposed,
  type Matrix,
  type Operand,
} from "./matrix-lines";
import { MatrixPlaces } from "./matrix-places";
import { callBuiltin } from "./scalar-builtins";
import { double, Guesses, NotScalar, type Scalar } from "./scalar-lines";
import { applyBinary, applyUnary } from "./scalar-operators";
import { ScalarCode } from "./scalars";
import { Unit } from "./unit";

type Of<Kind> = Extract<Expression, { kind: Kind }>;

/** Calls within calls are inlined this deep. */
const mostLevels = 3;

export class MatrixCode extends ScalarCode {
  private readonly own = this.variables instanceof InlinedVariables ? this.variables.own : new Map<string, Operand>();
  private readonly matrixPlaces = new MatrixPlaces(this, this.places, this.own);
  private level = 0;
  /** Whether it has printed anything that plain scalar code could not. */
  hasMatrices = false;

  override value(expression: Expression, end?: string): Scalar {
    const operand = this.operand(expression, end);
    if (isMatrix(operand)) throw new NotScalar();
    return operand;
  }

  override assignment(target: Reference, value: Expression): string {
    const last = this.matrixPlaces.store(target, this.operand(value));
    // A slice is stored by the lines before.
    this.hasMatrices ||= last === "";
    return last;
  }

  operand(expression: Expression, end?: string): Operand {
    const operand = this.evaluate(expression, end);
    this.hasMatrices ||= isMatrix(operand);
    return operand;
  }

  /** The printer for the body of a function that this code calls. */
  within({ file, options }: PlainFunction, variables: InlinedVariables): MatrixCode {
    if (this.level === mostLevels) throw new NotScalar();
    const code = new MatrixCode(new Unit(file, options, this.unit), variables, this.guesses, this.bail);
    code.level = this.level + 1;
    return code;
  }

  private evaluate(expression: Expression, end?: string): Operand {
    switch (expression.kind) {
      case "group":
        return this.operand(expression.inner, end);
      case "unary": {
        const [{ operator }, x] = [expression, this.operand(expression.operand, end)];
        if (isMatrix(x) && operator.endsWith("'")) return transposed(x);
        return mapped(this, [x], ([element]) => applyUnary(this, operator, element));
      }
      case "binary":
        return this.operation(expression, end);
      case "range":
        return this.range(expression, end);
      case "matrix":
        return joined(
          this,
          expression.rows.map((row) => row.map((block) => this.operand(block, end))),
        );
      case "reference":
        if (this.isFunction(expression.name))
          return this.builtinCall(expression, end) ?? this.callOf(expression, true, end);
        return this.callsHandle(expression) ? this.callOf(expression, false, end) : this.matrixPlaces.read(expression);
      default:
        return super.value(expression, end);
    }
  }

  private operation(expression: Of<"binary">, end?: string): Operand {
    const { operator, left, right } = expression;
    if (operator === "&&" || operator === "||") return super.value(expression, end);
    const [a, b] = [left, right].map((side) => this.operand(side, end));
    if (operator === "*" && isMatrix(a) && isMatrix(b)) return product(this, a, b);
    const wholes = { "/": [b], "\\": [a], "^": [a, b] }[operator as string];
    if (wholes?.some(isMatrix)) throw new NotScalar();
    const result = mapped(this, [a, b], (sides) => applyBinary(this, expression, sides));
    return operator === ".^" && !isLiteral(right, 2) ? requireScalarRoutines(this, result) : result;
  }

  private range({ from, step, to }: Of<"range">, end?: string): Matrix {
    const [first, by, last] = [from, step, to].map((bound) => {
      if (!bound) return "1";
      const number = doubleOf(this, this.value(bound, end));
      this.require(`Object.is(${number} | 0, ${number})`);
      return this.define(`${number} | 0`);
    });
    const count = this.define(`Math.floor((${last} - ${first}) / ${by}) + 1`);
    this.require(`${count} >= 1 && ${count} < ${2 ** 31}`);
    const at = (_: string, column: string) => ({
      number: this.define(`${first} + ${column}${step ? ` * ${by}` : ""}`),
      kind: double,
    });
    return { rows: one, columns: this.define(`${count} | 0`), at };
  }

  /** Of a function or a handle. It is inlined if a trial shows that it can be, and that it meets a matrix. */
  private callOf(reference: Reference, isFunction: boolean, end?: string): Operand {
    const { name, steps } = reference;
    const [path, last] = [steps.slice(0, -1), steps.at(-1)];
    const { machine, scope } = this.unit.file;
    if (last?.kind !== "()" || path.some((step) => isFunction || step.kind !== ".")) return super.value(reference, end);
    const sample = isFunction ? machine.find(name, scope) : this.places.sample(name, path);
    const inline = (code: MatrixCode, plain: PlainFunction) => {
      const value = isFunction ? code.target(name) : code.places.holder(name, path).value;
      return inlineCall(code, plain, { value, sample }, last.inputs, end);
    };
    const chosen = this.guesses.ask(() => {
      const [plain, trial] = [plainFormOf(sample), new MatrixCode(this.unit, this.variables, new Guesses(), "")];
      trial.level = this.level;
      const fits = plain?.parameters.length === last.inputs.length && trial.attempt(() => (inline(trial, plain), ""));
      return fits && trial.hasMatrices ? plain : undefined;
    });
    return chosen ? inline(this, chosen) : super.value(reference, end);
  }

  /** It gives nothing for a function that takes no matrix here. */
  private builtinCall({ name, steps }: Reference, end?: string): Operand | undefined {
    const { machine, scope } = this.unit.file;
    const [step] = steps;
    const builtin = machine.library.get(name);
    if (steps.length !== 1 || step.kind !== "()") return undefined;
    if (!this.guesses.ask(() => Number(builtin !== undefined && machine.find(name, scope) === builtin)) || !builtin)
      return undefined;
    const [first] = step.inputs;
    const key = `${name} ${step.inputs.length}`;
    const isOwn = first?.kind === "reference" && first.steps.length === 0 && this.own.has(first.name);
    const printer = matrixBuiltins.get(key) ?? (isOwn ? shapeQueries.get(key) : undefined);
    const isElementwise = builtin.scalar?.definition !== undefined && builtin.scalar.arity === step.inputs.length;
    if (!printer && !isElementwise) return undefined;
    this.requireBuiltin(builtin, name);
    const inputs = step.inputs.map((input) => this.operand(input, end));
    this.hasMatrices ||= printer !== undefined;
    if (printer) return printer(this, ...inputs);
    return requireScalarRoutines(
      this,
      mapped(this, inputs, (elements) => callBuiltin(this, builtin, elements)),
    );
  }
}
