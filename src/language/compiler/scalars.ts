/**
 * Expressions as scalar code: unboxed numbers, each with a kind. The code has no lasting effect before its last store,
 * so wherever an assumption fails it can bail out, and general code runs the whole statement instead.
 */
import type { LibraryFunction } from "../runtime/machine";
import { signatureOf } from "../runtime/scalar-calls";
import { kinds, scalarKind } from "../runtime/unboxed";
import type { Expression, Reference } from "../syntax/tree";
import { FunctionHandle } from "../values/function-handle";
import { callBuiltin, hasScalarForm } from "./scalar-builtins";
import { char, complex, double, logical, NotScalar, ScalarLines, type Guesses, type Scalar } from "./scalar-lines";
import { applyBinary, applyUnary } from "./scalar-operators";
import { ScalarPlaces } from "./scalar-places";
import type { Holder, ScalarVariables } from "./scalar-variables";
import type { Unit } from "./unit";

type Of<Kind> = Extract<Expression, { kind: Kind }>;

/** Builtins that only look at a shape, by how many inputs they take. */
const shapeQueries = new Map([
  ["numel", 1],
  ["length", 1],
  ["isempty", 1],
  ["size", 2],
]);

export class ScalarCode extends ScalarLines {
  readonly places: ScalarPlaces;

  constructor(
    unit: Unit,
    readonly variables: ScalarVariables,
    guesses: Guesses,
    bail: string,
  ) {
    super(unit, guesses, bail);
    this.places = new ScalarPlaces(this, variables, (subscript, end) => this.value(subscript, end));
  }

  /** The statements that `emit` adds and then returns, or nothing if it meets what is never scalar. */
  attempt(emit: (code: ScalarCode) => string): string | undefined {
    try {
      const last = emit(this);
      return `${this.lines.join("\n")}\n${last}`;
    } catch (error) {
      if (error instanceof NotScalar) return undefined;
      throw error;
    }
  }

  /** A JavaScript boolean. */
  truth(expression: Expression, end?: string): string {
    return this.truthOf(this.value(expression, end));
  }

  /** The test of an `if` or a `while`, where `|` and `&` also skip their right side. */
  condition(test: Expression): string {
    if (test.kind === "group") return this.condition(test.inner);
    if (test.kind !== "binary" || (test.operator !== "|" && test.operator !== "&")) return this.truth(test);
    return this.shortCircuit(test.operator === "|" ? "||" : "&&", test.left, test.right);
  }

  value(expression: Expression, end?: string): Scalar {
    switch (expression.kind) {
      case "number": {
        const number = `(${expression.value})`;
        const isReal = !expression.imaginary || expression.value === 0;
        return isReal
          ? { number, kind: double }
          : { number: "0", imaginary: number, kind: complex, typed: kinds.complex };
      }
      case "char":
        if (expression.text.length !== 1) break;
        return { number: String(expression.text.charCodeAt(0)), kind: char };
      case "end":
        if (!end) break;
        return { number: end, kind: double };
      case "group":
        return this.value(expression.inner, end);
      case "unary":
        return applyUnary(this, expression.operator, this.value(expression.operand, end));
      case "binary":
        return this.binary(expression, end);
      case "reference":
        return this.reference(expression, end);
    }
    throw new NotScalar();
  }

  /** The statement that stores a value. */
  assignment(target: Reference, value: Expression): string {
    return this.places.store(target, this.value(value));
  }

  /** The start, the step and the count of a range of whole numbers. */
  wholeRange({ from, step, to }: Of<"range">): [string, string, string] {
    const bounds = [from, step, to].map((bound) => (bound ? this.value(bound) : { number: "1", kind: double }));
    if (bounds.some(({ typed }) => typed)) throw new NotScalar();
    const [first, by, last] = bounds.map(({ number }) => number);
    this.requireKind(bounds[0], double);
    this.require(`Number.isInteger(${first}) && Number.isInteger(${by}) && ${by} !== 0 && ${last} === ${last}`);
    return [first, by, `Math.floor((${last} - ${first}) / ${by}) + 1`];
  }

  /** A JavaScript boolean: whether a `case` matches. */
  matches(subject: Scalar, test: Expression): string {
    const candidates = (test.kind === "cell" ? test.rows.flat() : [test]).map((candidate) => this.value(candidate));
    if ([subject, ...candidates].some(({ typed }) => typed === kinds.single)) throw new NotScalar();
    return candidates.map((candidate) => `${this.real(subject)} === ${this.real(candidate)}`).join(" || ") || "false";
  }

  private binary(expression: Of<"binary">, end?: string): Scalar {
    const { operator, left, right } = expression;
    if (operator === "&&" || operator === "||") return this.flag(this.shortCircuit(operator, left, right, end));
    return applyBinary(this, expression, [this.value(left, end), this.value(right, end)]);
  }

  private shortCircuit(operator: "&&" | "||", left: Expression, right: Expression, end?: string): string {
    const outcome = this.unit.fresh("outcome");
    const first = this.truth(left, end);
    this.lines.push(`let ${outcome} = ${first}; if (${operator === "&&" ? "" : "!"}${outcome}) {`);
    const second = this.truth(right, end);
    this.lines.push(`${outcome} = ${second}; }`);
    return outcome;
  }

  protected isFunction(name: string): boolean {
    const { variables, guesses } = this;
    return guesses.ask(() => Number(variables.isFunction(name) && variables.sample(name) === undefined)) === 1;
  }

  private reference(reference: Reference, end?: string): Scalar {
    const { name, steps } = reference;
    const last = steps.at(-1);
    if (this.isFunction(name)) {
      if (steps.length > 1 || (last && last.kind !== "()")) throw new NotScalar();
      return this.call(name, last?.inputs ?? [], end);
    }
    if (last?.kind !== "()" || !this.callsHandle(reference)) return this.places.read(reference);
    return this.callScalarBody(this.places.holder(name, steps.slice(0, -1)), last.inputs, end);
  }

  protected callsHandle({ name, steps }: Reference): boolean {
    const isHandle = () => {
      const sample = this.places.sample(name, steps.slice(0, -1));
      return sample === undefined
        ? steps.length === 1 && this.unit.options.names.handles.has(name)
        : sample instanceof FunctionHandle;
    };
    return steps.at(-1)?.kind === "()" && this.guesses.ask(() => Number(isHandle())) === 1;
  }

  /** The function that a name means on entry, unless it is a variable. */
  protected target(name: string): string {
    const { unit, variables } = this;
    if (unit.options.nested?.(name)) throw new NotScalar();
    return variables.entry.local(`${variables.isUndefined(name)} ? ${unit.site(name)}.target : undefined`);
  }

  protected requireBuiltin(builtin: LibraryFunction, name: string): void {
    this.require(this.variables.entry.local(`${this.target(name)} === ${this.unit.shared(builtin)}`));
  }

  private call(name: string, inputs: readonly Expression[], end?: string): Scalar {
    const { machine, scope } = this.unit.file;
    const derive = (code: string) => this.variables.entry.local(code);
    if (this.guesses.ask(() => Number(machine.find(name, scope)?.scalarBody !== undefined)))
      return this.callScalarBody({ value: this.target(name), derive }, inputs, end, name);
    const builtin = machine.library.get(name);
    const isQuery = shapeQueries.get(name) === inputs.length;
    // The library can grow between two printings, and both must take the same course.
    const isTaken = this.guesses.ask(() => builtin !== undefined && (isQuery || hasScalarForm(builtin, inputs.length)));
    if (!builtin || !isTaken) throw new NotScalar();
    this.requireBuiltin(builtin, name);
    if (isQuery) return this.shapeQuery(name, inputs, end);
    const scalars = inputs.map((input) => this.value(input, end));
    return callBuiltin(this, builtin, scalars);
  }

  /** Its letter of a signature, and its code. A variable that is no scalar is passed as the value that it is. */
  private input(input: Expression, end?: string): [string, string] {
    if (input.kind === "reference" && input.steps.length === 0) {
      const sample = this.variables.sample(input.name);
      const isValue = sample !== undefined && scalarKind(sample) === kinds.other;
      const letter = String.fromCharCode(this.guesses.ask(() => signatureOf([isValue ? sample : 0]).charCodeAt(0)));
      if (letter !== "n") {
        const { value } = this.places.holder(input.name, []);
        this.require(`${value} !== undefined`);
        return [letter, value];
      }
    }
    const scalar = this.value(input, end);
    this.requireKind(scalar, double);
    return ["n", scalar.number];
  }

  /** `callee` is a handle, or the function that `name` means. */
  private callScalarBody(
    callee: Omit<Holder, "isPrivate">,
    inputs: readonly Expression[],
    end?: string,
    name = "",
  ): Scalar {
    const given = inputs.map((input) => this.input(input, end));
    const [signature, list] = [given.map(([letter]) => letter).join(""), given.map(([, code]) => code)];
    const body = callee.derive(`scalarBodyOf(${callee.value}, "${signature}")`);
    const result = this.unit.fresh("scalar");
    const recursion = this.variables.recursion?.(name, signature, list, result);
    if (recursion) this.require(callee.derive(`${body} === ownBody`));
    this.mayDraw = true;
    this.lines.push(recursion ?? `const ${result} = ${body}.run(${[this.variables.depth, ...list].join()});`);
    this.require(`${result} !== undefined`);
    return { number: `(+${result})`, kind: `(typeof ${result} === "number" ? ${double} : ${logical})` };
  }

  private shapeQuery(name: string, [subject, dimension]: readonly Expression[], end?: string): Scalar {
    if (subject.kind !== "reference" || this.isFunction(subject.name)) throw new NotScalar();
    const holder = this.places.holder(subject.name, subject.steps);
    const { value } = holder;
    // An empty field may be replaced as the code runs.
    if (subject.steps.length > 0) this.require(holder.derive(`${value} !== undefined && sizeOf(${value}) > 0`));
    const extents = holder.derive(`plainShape(${value})`);
    this.require(`${extents} !== undefined`);
    const size = holder.derive(`${extents} ? sizeOf(${value}) : 0`);
    if (name === "isempty") return this.flag(`${size} === 0`);
    if (name === "numel") return { number: size, kind: double };
    if (name === "length") return { number: holder.derive(`${size} && Math.max(...${extents})`), kind: double };
    const number = this.real(this.value(dimension, end));
    this.require(`Number.isInteger(${number}) && ${number} >= 1`);
    return { number: this.define(`${extents}[${number} - 1] ?? 1`), kind: double };
  }
}
