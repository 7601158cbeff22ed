/** Variables as scalar code sees them: unpacked into locals on entry, and written back on exit. */
import { kinds } from "../runtime/unboxed";
import type { Value } from "../values/value";
import type { Scalar } from "./scalar-lines";
import type { Unit } from "./unit";

/** Statements that run before some scalar code, and define locals that it can count on. */
export class Entry {
  private readonly locals = new Map<string, { readonly name: string; readonly initial: string }>();

  constructor(private readonly unit: Unit) {}

  get names(): string[] {
    return Array.from(this.locals.values(), ({ name }) => name);
  }

  get code(): string {
    const lines = Array.from(
      this.locals,
      ([key, { name, initial }]) => `${key === initial ? "const" : "let"} ${name} = ${initial};`,
    );
    return lines.join("\n");
  }

  /** A local that the code changes needs a `key`, since others may start from the same value. */
  local(initial: string, key = initial): string {
    const local = this.locals.get(key) ?? { name: this.unit.fresh("local"), initial };
    this.locals.set(key, local);
    return local.name;
  }
}

/** A value that scalar code looks into. */
export interface Holder {
  readonly value: string;
  /** Names something that is computed from the value: once, on entry, if the value cannot change. */
  readonly derive: (expression: string) => string;
  /** A condition under which no one else can see the containers that it lies in. */
  readonly isPrivate: string;
}

/** The parts of a value that does not change, whose kind may be any. */
export function heldScalar({ value, derive }: Holder, mayBeComplex: boolean): Scalar {
  const imaginary = mayBeComplex ? derive(`imaginaryOf(${value})`) : undefined;
  return { number: derive(`+numberOf(${value})`), kind: derive(`scalarKind(${value}) | 0`), imaginary };
}

export interface ScalarVariables {
  /** Holds what depends on no variable. */
  readonly entry: Entry;
  /** How many calls of scalar code are under way. */
  readonly depth: string;
  /** If the function is calling itself: the statements that do so, and define `result`. */
  recursion?(name: string, signature: string, inputs: readonly string[], result: string): string | undefined;
  /** A guess, which the code checks when it runs. */
  isFunction(name: string): boolean;
  /** A condition that makes sure of it. */
  isUndefined(name: string): string;
  /** The variable's locals, whose kind may be any. */
  scalar(name: string, mayBeComplex: boolean): Scalar;
  assign(name: string, value: Scalar): string;
  /** Of what the variable held on entry, and a condition under which it still does. */
  holder(name: string): [Holder, string];
  /** What it holds as the code is printed, if that is known. */
  sample(name: string): Value | undefined;
}

/** The variables of a loop nest, which general code lends through the functions `read` and `write`. */
export class LoopVariables implements ScalarVariables {
  readonly entry: Entry;
  readonly depth = "0";
  private readonly assigned = new Set<string>();
  private readonly complex = new Set<string>();

  constructor(
    private readonly unit: Unit,
    private readonly names: readonly string[],
    private readonly read?: (index: number) => Value | undefined,
  ) {
    this.entry = new Entry(unit);
  }

  get exit(): string {
    const writes = [...this.assigned].map((name) => {
      const { number, kind, imaginary = "0" } = this.scalar(name, this.complex.has(name));
      const boxed = `${kind} === ${kinds.double} ? ${number} : box(${number}, ${kind}, ${imaginary})`;
      return `if (${this.changed(name)}) write(${this.names.indexOf(name)}, ${boxed});`;
    });
    return writes.join("\n");
  }

  isFunction(name: string): boolean {
    const { names, owners } = this.unit.options;
    if (!this.names.includes(name)) return true;
    return !names.assigned.has(name) && !owners?.(name) && this.unit.expectedFunction(name) !== undefined;
  }

  isUndefined(name: string): string {
    return this.names.includes(name) ? `${this.value(name)} === undefined` : "true";
  }

  scalar(name: string, mayBeComplex: boolean): Scalar {
    const local = (part: string) => this.entry.local(part, `own ${part}`);
    const value = this.value(name);
    if (mayBeComplex) this.complex.add(name);
    return {
      number: local(`+numberOf(${value})`),
      kind: local(`scalarKind(${value}) | 0`),
      imaginary: mayBeComplex ? local(`+imaginaryOf(${value})`) : undefined,
    };
  }

  assign(name: string, value: Scalar): string {
    const { number, kind, imaginary } = this.scalar(name, value.imaginary !== undefined);
    this.assigned.add(name);
    const rest = imaginary ? `${imaginary} = ${value.imaginary};` : "";
    return `${number} = ${value.number}; ${kind} = ${value.kind}; ${rest} ${this.changed(name)} = true;`;
  }

  holder(name: string): [Holder, string] {
    const derive = (expression: string) => this.entry.local(expression);
    return [{ value: this.value(name), derive, isPrivate: "true" }, `!${this.changed(name)}`];
  }

  sample(name: string): Value | undefined {
    return this.names.includes(name) ? this.read?.(this.names.indexOf(name)) : undefined;
  }

  /** As it was on entry. */
  value(name: string): string {
    return this.entry.local(`read(${this.names.indexOf(name)})`);
  }

  private changed(name: string): string {
    return this.entry.local("false", `changed ${name}`);
  }
}
