/**
 * What is gathered while one script or function is turned into JavaScript. Nothing that a user wrote enters that
 * text: variables are numbered, and names and literals travel beside the code as constants.
 */
import { FunctionSite } from "../runtime/calls";
import type { Slot } from "../runtime/frame";
import type { Machine, Scope } from "../runtime/machine";
import type { Source, Span } from "../syntax/location";
import { syntaxError } from "../syntax/tokens";
import type { Expression, Reference } from "../syntax/tree";
import type { Callable } from "../values/function-handle";
import type { Value } from "../values/value";
import type { Names } from "./names";

/** What the functions of one file or cell share. */
export interface FileScope {
  readonly machine: Machine;
  readonly source: Source;
  readonly scope: Scope;
}

export type Lambda = Extract<Expression, { kind: "lambda" }>;

export interface UnitOptions {
  readonly name: string;
  readonly names: Names;
  /** Whether variables live in a `Frame`, where they can appear and vanish at run time, or are JavaScript locals. */
  readonly framed: boolean;
  /** What the captured variables hold at the first call. */
  readonly samples?: ReadonlyMap<string, Value | undefined>;
  /** How many functions out a name belongs, where that is an enclosing function. */
  readonly owners?: (name: string) => number;
  /** A nested function that can be seen from here, and how many functions out its parent is. */
  readonly nested?: (name: string) => readonly [target: object, levels: number] | undefined;
  /** Compiles an anonymous function. `captured` names the values that it will be given. */
  readonly lambda: (lambda: Lambda, captured: readonly string[]) => object;
}

export class Unit {
  readonly constants: unknown[];
  /** The places that errors can name. The code keeps the number of the current one in `at`. */
  readonly spans: Span[] = [];
  readonly persistents = new Map<string, Slot>();
  /** Run on entry. */
  readonly declarations: string[] = [];
  /** JavaScript locals that hold a value, and must release it on exit. */
  readonly holders: string[] = [];
  private readonly variables = new Map<string, string>();
  private readonly sites = new Map<string, string>();
  private count = 0;

  /** The code of an inlined function is part of its `caller`'s. */
  constructor(
    readonly file: FileScope,
    readonly options: UnitOptions,
    private readonly caller?: Unit,
  ) {
    this.constants = caller?.constants ?? [];
  }

  fresh(stem: string): string {
    return this.caller?.fresh(stem) ?? `${stem}_${this.count++}`;
  }

  constant(value: unknown): string {
    return `constant_${this.constants.push(value) - 1}`;
  }

  /** One constant for all equal values, so that code which names them is equal too. */
  shared(value: unknown): string {
    const known = this.constants.indexOf(value);
    return known < 0 ? this.constant(value) : `constant_${known}`;
  }

  temporary(): string {
    const name = this.fresh("temporary");
    this.declarations.push(`let ${name};`);
    return name;
  }

  /** Passed as a last argument, it notes the place once the other arguments have been evaluated. */
  at(span: Span): string {
    return `at = ${this.spans.push(span) - 1}`;
  }

  /** A variable of the compiler's own, under a name that no script can spell. */
  hiddenVariable(): string {
    const name = this.fresh("_hidden");
    this.options.names.assign(name);
    return name;
  }

  /** Whether a name can have a value here. */
  mayBeVariable(name: string): boolean {
    return this.options.framed || this.options.names.assigned.has(name);
  }

  /** An assignable expression for the variable's value. */
  variable(name: string): string {
    let place = this.variables.get(name);
    if (place) return place;
    place = this.fresh("variable");
    if (this.options.framed && !name.startsWith("_")) {
      this.declarations.push(
        `const ${place} = ${this.frame(this.options.owners?.(name))}.variable(${this.constant(name)});`,
      );
      place += ".slot.value";
    } else {
      this.declarations.push(`let ${place};`);
      this.holders.push(place);
    }
    this.variables.set(name, place);
    return place;
  }

  frame(levels = 0): string {
    return `frame${".parent".repeat(levels)}`;
  }

  /** Statements that give a variable a value. The value is computed first, because that may change the variable. */
  store(name: string, value: string): string {
    const place = this.variable(name);
    return `result = ${value}; ${place} = replace(${place}, result);`;
  }

  /** An expression for the `FunctionSite` that a name means when it is no variable. */
  site(name: string): string {
    const nested = this.options.nested?.(name);
    if (nested) return `${this.constant(nested[0])}.within(${this.frame(nested[1])})`;
    const { machine, scope } = this.file;
    const site = this.sites.get(name) ?? this.constant(new FunctionSite(machine, name, scope));
    this.sites.set(name, site);
    return site;
  }

  /** What a name means as this is compiled, if it is a function. That may change before it is called. */
  expectedFunction(name: string): Callable | undefined {
    return this.options.names.assigned.has(name) ? undefined : this.file.machine.find(name, this.file.scope);
  }

  /** Takes a builtin's dotted name, such as `gpuArray.zeros`, as one name. */
  joinDottedName(reference: Reference): Reference {
    if (this.options.names.assigned.has(reference.name)) return reference;
    let { name } = reference;
    for (const [at, step] of reference.steps.entries()) {
      if (step.kind !== "." || typeof step.name !== "string") break;
      name += `.${step.name}`;
      if (this.file.machine.library.has(name))
        return { ...reference, name, steps: reference.steps.slice(at + 1), end: step.end };
    }
    return reference;
  }

  fail(span: Span, message: string): never {
    return syntaxError(this.file.source, span, message);
  }
}

/** Waits for a result only if it is a task. */
export const settled = (call: string) => `(isTask(result = ${call}) ? yield* result : result)`;

/** Runs the destructors of what has just lost its last holder. */
export const finalize = "if (finalizers.length > 0) yield* runFinalizers(machine);";

/** Notes the statement's place if it took device data to the host. */
const placeFallbacks =
  "if (engine.hostFallbacks !== machine.fallbacks.seen) machine.fallbacks.report(engine.hostFallbacks, places, at);";

/** Releases what the statement has made. */
export const drain = `if (temporaries.length > mark) engine.drain(mark); ${placeFallbacks} ${finalize}`;
