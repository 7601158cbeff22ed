/** Functions that a script defines. Each is compiled when it is first called. */
import { drive, wait, type Task } from "../../provider/task";
import { fail } from "../../tensor/errors";
import { FunctionSite } from "../runtime/calls";
import type { Frame, Slot } from "../runtime/frame";
import type { Machine, Scope } from "../runtime/machine";
import { ScalarBody, signatureOf } from "../runtime/scalar-calls";
import { tokenize } from "../syntax/lexer";
import { Source } from "../syntax/location";
import type { FunctionDefinition } from "../syntax/tree";
import { FunctionHandle, type Callable, type Eventually, type Outputs } from "../values/function-handle";
import type { Value } from "../values/value";
import { checkArguments } from "./argument-rules";
import { Expressions } from "./expressions";
import type { PlainFunction } from "./inlined-variables";
import { Names } from "./names";
import { scalarFunction, type ScalarFunction } from "./scalar-function";
import { Statements } from "./statements";
import { link, type Body } from "./support";
import { Unit, type FileScope, type Lambda, type UnitOptions } from "./unit";

const deepestRecursion = 10_000;
/** Resuming a chain of generators takes the native stack, so a deep recursion is cut into chains of this many calls. */
const callsPerStack = 100;

function* onFreshStack(machine: Machine, task: Task<Outputs>): Task<Outputs> {
  if (machine.depth >= deepestRecursion) {
    fail("MATLAB:recursionLimit", `Maximum recursion limit of ${deepestRecursion} reached.`);
  }
  const { engine, interruptible } = machine;
  const { temporaries } = engine;
  return yield* wait(Promise.resolve().then(() => drive(engine, temporaries, task, interruptible)));
}

export const enter = (machine: Machine, task: Task<Outputs>) =>
  machine.depth % callsPerStack === 0 ? onFreshStack(machine, task) : task;

const countOf = (names: readonly string[], open: string) => (names.at(-1) === open ? -names.length : names.length);

function checkInputCount({ inputCount }: Callable, inputs: readonly Value[]): void {
  if (inputCount >= 0 && inputs.length > inputCount) fail("MATLAB:TooManyInputs", "Too many input arguments.");
}

function attemptScalar(target: Callable, { engine }: Machine, inputs: readonly Value[], nargout: number) {
  const fits = nargout === 1 && inputs.length === target.inputCount;
  return fits ? target.scalarBody?.(signatureOf(inputs))?.attempt(engine, inputs) : undefined;
}

/** Statements that give each parameter its value from the array `values`. */
function bindParameters(unit: Unit, parameters: readonly string[], values: string): string {
  const stores = parameters.map((name, at) => {
    if (name === "~") return "";
    const isRest = name === "varargin" && at === parameters.length - 1 && values === "inputs";
    return unit.store(name, isRest ? `restOf(inputs, ${at})` : `${values}[${at}]`);
  });
  return stores.join("");
}

/** A name that means nothing yet may turn out to be a script, once the function has changed the search path. */
const needsFrame = ({ machine, scope }: FileScope, name: string) =>
  name !== "ans" && (machine.find(name, scope) ?? { usesFrame: true }).usesFrame;

const samplesOf = (names: readonly string[], values: readonly (Value | undefined)[]) =>
  new Map(names.map((name, at) => [name, values[at]]));

/** A scalar body holds the functions that it calls, so it is bound anew when a name may have changed its meaning. */
class Binding {
  private readonly bodies = new Map<string, ScalarBody>();
  private version = -1;

  constructor(
    private readonly machine: Machine,
    private readonly compile: (signature: string) => ScalarFunction,
    private readonly captured: readonly (Value | undefined)[],
  ) {}

  of(signature: string): ScalarBody {
    const { bodies, machine } = this;
    if (this.version !== machine.functionsVersion) bodies.clear();
    this.version = machine.functionsVersion;
    let body = bodies.get(signature);
    if (body) return body;
    // A function that calls itself finds this body while it is being bound.
    bodies.set(signature, (body = new ScalarBody()));
    const { bind, hasLoops } = this.compile(signature);
    return Object.assign(body, { run: bind(this.captured, body), hasLoops });
  }
}

function remembered<Made>(known: Map<string, Made>, key: string, make: () => Made): Made {
  const made = known.get(key) ?? make();
  known.set(key, made);
  return made;
}

/** An anonymous function, with the values that it has captured. */
export class Closure implements Callable {
  readonly name: string;
  readonly inputCount: number;
  readonly outputCount = -1;
  readonly plainForm: PlainFunction | undefined;
  private binding: Binding | undefined;

  constructor(
    readonly source: AnonymousFunction,
    readonly capturedValues: readonly (Value | undefined)[],
  ) {
    this.name = source.text;
    this.inputCount = countOf(source.lambda.parameters, "varargin");
    this.plainForm = this.inputCount >= 0 ? source.plainForm : undefined;
  }

  get captured(): ReadonlyMap<string, Value | undefined> {
    return samplesOf(this.source.captured, this.capturedValues);
  }

  scalarBody(signature: string): ScalarBody {
    const { source, capturedValues: values } = this;
    this.binding ??= new Binding(source.file.machine, (letters) => source.scalarForm(letters, values), values);
    return this.binding.of(signature);
  }

  call(machine: Machine, inputs: Value[], nargout: number): Eventually<Outputs> {
    checkInputCount(this, inputs);
    const scalar = attemptScalar(this, machine, inputs, nargout);
    if (scalar !== undefined) return scalar;
    return enter(machine, this.source.body(inputs, nargout, this.capturedValues));
  }
}

export class AnonymousFunction {
  readonly text: string;
  readonly plainForm: PlainFunction;
  private compiled: Body<readonly (Value | undefined)[]> | undefined;
  private readonly scalars = new Map<string, ScalarFunction>();

  constructor(
    readonly file: FileScope,
    readonly lambda: Lambda,
    readonly captured: readonly string[],
  ) {
    const source = new Source("", file.source.text.slice(lambda.start, lambda.end));
    const spellings = tokenize(source).map(({ kind, text, start, end }) =>
      kind === "symbol" ? text : source.text.slice(start, end),
    );
    this.text = spellings.join("");
    const { parameters, body: result } = lambda;
    const names = new Names().assign(...parameters, ...captured);
    const options = { name: this.text, names, framed: false, lambda: lambdasOf(file) };
    this.plainForm = { file, options, parameters, captured, body: [], result };
  }

  get body(): Body<readonly (Value | undefined)[]> {
    return (this.compiled ??= this.compile());
  }

  scalarForm(signature: string, values: readonly (Value | undefined)[]): ScalarFunction {
    const { captured } = this;
    const parts = { ...this.plainForm, signature };
    return remembered(this.scalars, signature, () => scalarFunction(this.unit(samplesOf(captured, values)), parts));
  }

  close(values: readonly (Value | undefined)[]): FunctionHandle {
    return new FunctionHandle(new Closure(this, values), this.text, values);
  }

  private unit(samples?: UnitOptions["samples"]): Unit {
    return new Unit(this.file, { ...this.plainForm.options, samples });
  }

  private compile(): Body<readonly (Value | undefined)[]> {
    const [{ lambda, captured }, unit] = [this, this.unit()];
    const bindings = bindParameters(unit, lambda.parameters, "inputs") + bindParameters(unit, captured, "environment");
    return link(
      unit,
      lambda,
      `${bindings} return holdOutputs(${new Expressions(unit).outputs(lambda.body, "nargout")});`,
    );
  }
}

export const lambdasOf = (file: FileScope) => (lambda: Lambda, captured: readonly string[]) =>
  new AnonymousFunction(file, lambda, captured);

function plainFormOf(
  file: FileScope,
  { name, parameters, outputs, body, start, end }: FunctionDefinition,
): PlainFunction {
  const names = new Names().assign(...parameters, ...outputs, "nargin", "nargout").block(body);
  const result = { kind: "reference", start, end, name: outputs[0], steps: [] } as const;
  const options = { name, names, framed: false, lambda: lambdasOf(file) };
  return { file, options, parameters, captured: [], body, result };
}

export class UserFunction implements Callable {
  readonly name: string;
  readonly inputCount: number;
  readonly outputCount: number;
  readonly usesFrame: boolean;
  readonly usesInputNames: boolean;
  readonly plainForm: PlainFunction | undefined;
  private readonly names: Names;
  private readonly children: readonly UserFunction[];
  private body: Body<Frame | undefined> | undefined;
  private readonly scalars = new Map<string, ScalarFunction>();
  private binding: Binding | undefined;
  private persistents: ReadonlyMap<string, Slot> = new Map();

  constructor(
    readonly file: FileScope,
    readonly definition: FunctionDefinition,
    private readonly parent?: UserFunction,
  ) {
    const { name, parameters, outputs, body, rules, nested } = definition;
    this.name = name;
    const isOpen = rules.some(({ field, block }) => field !== undefined || block === "repeating");
    this.inputCount = isOpen ? -parameters.length : countOf(parameters, "varargin");
    this.outputCount = countOf(outputs, "varargout");
    this.names = new Names().assign(...parameters, ...outputs).block(body);
    this.usesFrame = this.names.mentioned.has("evalin") || this.names.mentioned.has("assignin");
    this.usesInputNames = this.names.mentioned.has("inputname");
    this.children = nested.map((child) => new UserFunction(file, child, this));
    const isPlain = !parent && nested.length + rules.length === 0 && this.inputCount >= 0 && this.outputCount >= 1;
    this.plainForm = isPlain ? plainFormOf(file, definition) : undefined;
  }

  call(machine: Machine, inputs: Value[], nargout: number, parentFrame?: Frame): Eventually<Outputs> {
    checkInputCount(this, inputs);
    if (this.outputCount >= 0 && nargout > this.outputCount)
      fail("MATLAB:TooManyOutputs", "Too many output arguments.");
    return (
      attemptScalar(this, machine, inputs, nargout) ??
      enter(machine, (this.body ??= this.compile())(inputs, nargout, parentFrame))
    );
  }

  scalarBody(signature: string): ScalarBody | undefined {
    const { plainForm, file } = this;
    if (!plainForm) return undefined;
    const compile = (letters: string) =>
      scalarFunction(new Unit(file, plainForm.options), { ...plainForm, signature: letters });
    this.binding ??= new Binding(
      file.machine,
      (letters) => remembered(this.scalars, letters, () => compile(letters)),
      [],
    );
    return this.binding.of(signature);
  }

  get scope(): Scope {
    return this.file.scope;
  }

  /** A nested function, together with the variables of the call that it belongs to. */
  within(frame: Frame): FunctionSite {
    const { name, inputCount, outputCount, file } = this;
    const bound: Callable = {
      name,
      inputCount,
      outputCount,
      call: (machine, inputs, count) => this.call(machine, inputs, count, frame),
    };
    return new FunctionSite(file.machine, name, new Map([[name, bound]]), frame);
  }

  reset(): void {
    for (const slot of this.persistents.values()) slot.set(undefined);
    for (const child of this.children) child.reset();
  }

  /** This function and those around it, innermost first. */
  private get lineage(): UserFunction[] {
    return [this, ...(this.parent?.lineage ?? [])];
  }

  private compile(): Body<Frame | undefined> {
    const { file, definition, names, lineage } = this;
    const { parameters, outputs, rules } = definition;
    const counts = ["nargin", "nargout"].filter((name) => names.mentioned.has(name));
    const framed =
      lineage.length > 1 ||
      this.children.length > 0 ||
      names.shared.size > 0 ||
      counts.some((name) => names.called.has(name)) ||
      [...names.mentioned].some((name) => !names.assigned.has(name) && needsFrame(file, name));
    if (!framed) names.assign(...counts, ...(names.mentioned.has("ans") ? ["ans"] : []));

    const unit = new Unit(file, {
      name: this.name,
      names,
      framed,
      lambda: lambdasOf(file),
      owners: (name) => this.ownerOf(name),
      nested(name) {
        const levels = lineage.findIndex(({ children }) => children.some((child) => child.name === name));
        const target = lineage[levels]?.children.find((child) => child.name === name);
        return target && [target, levels];
      },
    });
    this.persistents = unit.persistents;
    const statements = new Statements(unit);
    const sorted = `const sorted = sortInputs(inputs, ${unit.constant(parameters)}, ${unit.constant(rules)});`;
    const hasRules = rules.some(({ block }) => block !== "output");
    const code = `${framed ? "" : counts.map((name) => unit.store(name, name === "nargin" ? "inputs.length" : "nargout")).join("")}
      ${hasRules ? sorted + bindParameters(unit, parameters, "sorted") : bindParameters(unit, parameters, "inputs")}
      ${checkArguments(
        statements,
        rules.filter(({ block }) => block === "input"),
      )}
      body: { ${statements.block(definition.body)} }
      ${checkArguments(
        statements,
        rules.filter(({ block }) => block === "output"),
      )}
      ${unit.at(definition)};
      return collectOutputs([${outputs.map((name) => unit.variable(name)).join()}], ${unit.constant(outputs)}, nargout, ${unit.constant(this.name)});`;
    if (!framed) return link(unit, definition, code);
    const before = `const frame = (machine.frame = new Frame(machine.frame, environment));
      frame.call = { inputs, nargin: inputs.length, nargout }; frame.retain();`;
    return link(unit, definition, code, { before, after: "machine.frame = frame.caller; frame.release();" });
  }

  /** A variable belongs to the outermost function that mentions it, unless one further in has it in its header. */
  private ownerOf(name: string): number {
    let owner = 0;
    for (const [level, { definition, names }] of this.lineage.entries()) {
      if (names.mentioned.has(name)) owner = level;
      if (definition.parameters.includes(name) || definition.outputs.includes(name)) break;
    }
    return owner;
  }
}
