/** A function's body as scalar code alone. Whatever else it meets makes the call give up: see `runtime/scalar-calls.ts`. */
import type { ScalarBody, ScalarRun } from "../runtime/scalar-calls";
import { kinds } from "../runtime/unboxed";
import type { Block, Branch, Expression, Statement } from "../syntax/tree";
import { FunctionHandle } from "../values/function-handle";
import { methodOf } from "../values/native-object";
import { empty, type Value } from "../values/value";
import { Names } from "./names";
import { double, Guesses, logical, NotScalar, type Scalar } from "./scalar-lines";
import { Entry, heldScalar, type Holder, type ScalarVariables } from "./scalar-variables";
import { ScalarCode } from "./scalars";
import { linkText } from "./support";
import type { Unit } from "./unit";

/** Well within the native stack. A deeper recursion goes on in general code. */
const deepestCall = 1000;

/** An engine inlines no function into itself, so we do: this many levels deep, if the code stays this short. */
const mostLevels = 4;
const longestInlined = 24_000;

const bail = "return;";
const lookAtClock = (depth: string) => `if (--scalarCalls.fuel < 0 && !refuel(engine, ${depth})) ${bail}`;

/** They stand for the inputs that are no scalars while the code is printed. */
const someInputs: Record<string, Value> = {
  h: new FunctionHandle(
    methodOf("", () => undefined),
    "",
  ),
  v: empty,
};

/**
 * The function's own variables are only ever real scalars. It can read its other inputs, which are unpacked for each
 * call, and what it has captured, which is unpacked once for all calls.
 */
class OwnVariables implements ScalarVariables {
  readonly entry: Entry;
  readonly callEntry: Entry;
  /** What is unpacked from the inputs that are no scalars. A recursion that hands them on hands this on too. */
  readonly inputEntry: Entry;
  readonly depth = "depth + 1";
  private readonly own = new Map<string, Scalar>();
  private readonly borrowed = new Map<string, { value: string; entry: Entry; sample: Value | undefined }>();

  private readonly ownCall: string;

  constructor(
    unit: Unit,
    { parameters, signature, captured, body }: Parts,
    private readonly callItself: (inputs: readonly string[], result: string) => string,
  ) {
    this.ownCall = `${unit.options.name} ${signature}`;
    const [entry, callEntry] = [(this.entry = new Entry(unit)), (this.callEntry = new Entry(unit))];
    this.inputEntry = new Entry(unit);
    captured.forEach((name, at) =>
      this.borrowed.set(name, {
        value: entry.local(`captured[${at}]`),
        entry,
        sample: unit.options.samples?.get(name),
      }),
    );
    const { assigned } = new Names().block(body);
    for (const name of unit.options.names.assigned) {
      const at = parameters.lastIndexOf(name);
      const given = at >= 0 ? `input_${at}` : name === "nargin" ? String(parameters.length) : undefined;
      if (given && at >= 0 && signature[at] !== "n") {
        this.borrowed.set(name, { value: given, entry: this.inputEntry, sample: someInputs[signature[at]] });
      } else if (!assigned.has(name) && !this.borrowed.has(name)) {
        this.own.set(name, { number: given ?? "0", kind: given ? double : String(kinds.other) });
      } else if (!this.borrowed.has(name)) {
        const kind = callEntry.local(String(given ? kinds.double : kinds.other), `kind ${name}`);
        this.own.set(name, { number: callEntry.local(given ?? "0", `number ${name}`), kind });
      }
    }
  }

  recursion(name: string, signature: string, inputs: readonly string[], result: string): string | undefined {
    const handsOn = inputs.every((input, at) => signature[at] === "n" || input === `input_${at}`);
    return `${name} ${signature}` === this.ownCall && handsOn ? this.callItself(inputs, result) : undefined;
  }

  isFunction(name: string): boolean {
    return !this.own.has(name) && this.sample(name) === undefined;
  }

  isUndefined(name: string): string {
    const value = this.borrowed.get(name)?.value;
    return value ? `${value} === undefined` : "true";
  }

  scalar(name: string, mayBeComplex: boolean): Scalar {
    return this.own.get(name) ?? heldScalar(this.holder(name)[0], mayBeComplex);
  }

  assign(name: string, value: Scalar): string {
    const own = this.own.get(name);
    if (!own || value.typed) throw new NotScalar();
    return `${own.number} = ${value.number}; ${own.kind} = ${value.kind};`;
  }

  holder(name: string): [Holder, string] {
    const borrowed = this.borrowed.get(name);
    if (!borrowed) throw new NotScalar();
    return [
      { value: borrowed.value, derive: (expression) => borrowed.entry.local(expression), isPrivate: "false" },
      "true",
    ];
  }

  sample(name: string): Value | undefined {
    return this.borrowed.get(name)?.sample;
  }
}

class Body {
  hasLoops = false;
  readonly label: string;
  private loopDepth = 0;

  constructor(
    private readonly unit: Unit,
    private readonly variables: OwnVariables,
  ) {
    this.label = unit.fresh("body");
  }

  attempt(emit: (code: ScalarCode) => string): string {
    return `{ ${new ScalarCode(this.unit, this.variables, new Guesses(), bail).attempt(emit) ?? bail} }`;
  }

  block(block: Block): string {
    return block.map((statement) => this.attempt((code) => this.statement(statement, code))).join("\n");
  }

  private statement(statement: Statement, code: ScalarCode): string {
    switch (statement.kind) {
      case "assign": {
        const [target] = statement.targets;
        return target && !statement.isList && !statement.shows ? code.assignment(target, statement.value) : bail;
      }
      case "if":
        return this.branches(statement.branches, statement.otherwise, (inner, test) => inner.condition(test));
      case "switch": {
        const subject = code.value(statement.subject);
        return this.branches(statement.branches, statement.otherwise, (inner, test) => inner.matches(subject, test));
      }
      case "while": {
        const test = this.attempt((inner) => `if (!(${inner.condition(statement.test)})) break;`);
        return `for (;;) { ${lookAtClock("1")} ${test} ${this.loopBody(statement.body)} }`;
      }
      case "for":
        return this.counting(statement.name, statement.values, statement.body, code);
      case "break":
      case "continue":
        return this.loopDepth > 0 ? `${statement.kind};` : bail;
      default:
        return statement.kind === "return" ? `break ${this.label};` : bail;
    }
  }

  private branches(
    [first, ...others]: readonly Branch[],
    otherwise: Block,
    holds: (code: ScalarCode, test: Expression) => string,
  ): string {
    if (!first) return this.block(otherwise);
    const rest = this.branches(others, otherwise, holds);
    return this.attempt((code) => `if (${holds(code, first.test)}) { ${this.block(first.body)} } else { ${rest} }`);
  }

  private loopBody(body: Block): string {
    this.hasLoops = true;
    this.loopDepth++;
    const code = this.block(body);
    this.loopDepth--;
    return code;
  }

  private counting(name: string, values: Expression, body: Block, code: ScalarCode): string {
    if (values.kind !== "range") return bail;
    const [start, step, count] = code.wholeRange(values).map((bound) => code.define(bound));
    const turn = this.unit.fresh("turn");
    const set = (number: string, kind: number) => this.variables.assign(name, { number, kind: String(kind) });
    return `${set("0", kinds.empty)} for (let ${turn} = 0; ${turn} < ${count}; ${turn}++) {
      ${lookAtClock("1")} ${set(`${start} + ${turn} * ${step}`, kinds.double)} ${this.loopBody(body)} }`;
  }
}

export interface ScalarFunction {
  readonly hasLoops: boolean;
  /** Takes the captured values, and looks up the functions that it calls. */
  bind(captured: readonly (Value | undefined)[], ownBody: ScalarBody): ScalarRun;
}

interface Parts {
  readonly parameters: readonly string[];
  readonly signature: string;
  readonly captured: readonly string[];
  readonly body: Block;
  readonly result: Expression;
}

class Printer {
  hasLoops = false;
  private readonly variables: OwnVariables;
  private readonly parameters: readonly string[];
  private levelsToInline = 0;
  private ownCalls = 0;

  constructor(
    private readonly unit: Unit,
    private readonly parts: Parts,
  ) {
    this.variables = new OwnVariables(unit, parts, (inputs, result) => this.callItself(inputs, result));
    this.parameters = ["depth", ...parts.parameters.map((_, at) => `input_${at}`)];
  }

  print(): string {
    const { entry, inputEntry } = this.variables;
    let body = this.body("return");
    const unpacked = inputEntry.names.map((name) => `${name},`).join("");
    if (this.ownCalls > 0) {
      this.levelsToInline = levelsThatFit(body.length, this.ownCalls);
      body = this.body("return");
    }
    const parameters = this.parameters.join();
    const start = unpacked ? `(${parameters}) => { ${inputEntry.code} return own(${unpacked}${parameters}); }` : "own";
    return `return (captured, ownBody) => { ${entry.code}
      const own = (${unpacked}${parameters}) => { if (depth > ${deepestCall}) ${bail} ${lookAtClock("depth")} ${body} };
      return ${start}; };`;
  }

  /** `deliver` stands before the result. */
  private body(deliver: string): string {
    const statements = new Body(this.unit, this.variables);
    const code = statements.block(this.parts.body);
    const ending = statements.attempt((inner) => {
      const { number, kind } = inner.value(this.parts.result);
      return `${deliver} ${kind} === ${double} ? ${number} : ${kind} === ${logical} ? ${number} !== 0 : undefined;`;
    });
    this.hasLoops ||= statements.hasLoops;
    return `${this.variables.callEntry.code} ${statements.label}: { ${code} } ${ending}`;
  }

  private callItself(inputs: readonly string[], result: string): string {
    const given = [this.variables.depth, ...inputs];
    this.ownCalls++;
    if (this.levelsToInline === 0)
      return `const ${result} = own(${[...this.variables.inputEntry.names, ...given].join()});`;
    this.levelsToInline--;
    const body = this.body(`${result} =`);
    this.levelsToInline++;
    // The inner block's names hide the caller's, so the inputs are worked out in a block around it.
    const passed = given.map((input, at) => `passed_${at} = ${input}`);
    const taken = this.parameters.map((parameter, at) => `${parameter} = passed_${at}`);
    return `let ${result}; { const ${passed.join()}; { const ${taken.join()}; ${body} } }`;
  }
}

function levelsThatFit(length: number, ownCalls: number): number {
  let [levels, total] = [0, length];
  while (levels < mostLevels && (total += length * ownCalls ** (levels + 1)) <= longestInlined) levels++;
  return levels;
}

export function scalarFunction(unit: Unit, parts: Parts): ScalarFunction {
  const printer = new Printer(unit, parts);
  const bind = linkText<ScalarFunction["bind"]>(unit, printer.print());
  return { hasLoops: printer.hasLoops, bind };
}
