/** The variables of a function whose statements are printed in the place of its call. */
import type { Block, Expression } from "../syntax/tree";
import type { Value } from "../values/value";
import type { Operand } from "./matrix-lines";
import { NotScalar, type Scalar } from "./scalar-lines";
import { heldScalar, type Entry, type Holder, type ScalarVariables } from "./scalar-variables";
import type { FileScope, UnitOptions } from "./unit";

/** A function with a fixed list of inputs, which shares no variables. All closures of one expression have the same. */
export interface PlainFunction {
  readonly file: FileScope;
  readonly options: UnitOptions;
  readonly parameters: readonly string[];
  readonly captured: readonly string[];
  readonly body: Block;
  readonly result: Expression;
}

/** A value of the caller's or a captured one, which is unpacked on entry and only read. */
export interface Borrowed {
  readonly value: string;
  readonly sample: Value | undefined;
}

export class InlinedVariables implements ScalarVariables {
  readonly entry: Entry;
  readonly depth: string;
  /** They hide borrowed values of the same name. Each matrix has scratch memory of its own. */
  readonly own = new Map<string, Operand>();
  readonly borrowed = new Map<string, Borrowed>();

  constructor(
    caller: ScalarVariables,
    private readonly plain: PlainFunction,
  ) {
    this.entry = caller.entry;
    this.depth = caller.depth;
  }

  isFunction(name: string): boolean {
    const { captured, options } = this.plain;
    return captured.includes(name) || !options.names.assigned.has(name);
  }

  isUndefined(name: string): string {
    const value = this.borrowed.get(name)?.value;
    return value ? `${value} === undefined` : "true";
  }

  scalar(name: string, mayBeComplex: boolean): Scalar {
    return heldScalar(this.holder(name)[0], mayBeComplex);
  }

  assign(): never {
    throw new NotScalar();
  }

  holder(name: string): [Holder, string] {
    const borrowed = this.borrowed.get(name);
    if (!borrowed || this.own.has(name)) throw new NotScalar();
    return [
      { value: borrowed.value, derive: (expression) => this.entry.local(expression), isPrivate: "false" },
      "true",
    ];
  }

  sample(name: string): Value | undefined {
    return this.own.has(name) ? undefined : this.borrowed.get(name)?.sample;
  }
}
