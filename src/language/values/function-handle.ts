import type { Task } from "../../provider/task";
import type { PlainFunction } from "../compiler/inlined-variables";
import type { Machine, Scope } from "../runtime/machine";
import type { ScalarBody } from "../runtime/scalar-calls";
import { Counted } from "./counted";
import type { Value } from "./value";

/** What a call gives: one value, a list of them, or nothing. */
export type Outputs = Value | Value[] | undefined;

/** A result that is at hand, or the task that will give it. Code that needs no wait then pays for none. */
export type Eventually<Result> = Result | Task<Result>;

/** What every generator is an instance of. */
function AnyTask(): void {}
AnyTask.prototype = Object.getPrototypeOf(function* () {}).prototype;

export function isTask<Result>(result: Eventually<Result>): result is Task<Result> {
  return typeof result === "object" && result instanceof AnyTask;
}

export function* awaited<Result>(result: Eventually<Result>): Task<Result> {
  return isTask(result) ? yield* result : result;
}

/** Goes on with a result: at once if it is at hand. */
export function andThen<First, Second>(
  result: Eventually<First>,
  next: (first: First) => Eventually<Second>,
): Eventually<Second> {
  return isTask(result) ? followedBy(result, next) : next(result);
}

function* followedBy<First, Second>(task: Task<First>, next: (first: First) => Eventually<Second>): Task<Second> {
  const second = next(yield* task);
  return isTask(second) ? yield* second : second;
}

export interface Callable {
  readonly name: string;
  /** As `nargin` and `nargout` report them: negative if the last takes any number. */
  readonly inputCount: number;
  readonly outputCount: number;
  /** It reads or changes its caller's variables, so a function that names it keeps them in a frame. */
  readonly usesFrame?: boolean;
  /** It asks `inputNamesOf` which variables it was given. */
  readonly usesInputNames?: boolean;
  /** It is a constant, so parentheses after it are an index. */
  readonly isValue?: boolean;
  /** Of its code, unless it is a builtin. */
  readonly scope?: Scope;
  /** Its scalar code for the inputs that a signature describes, if it can have any. */
  scalarBody?(signature: string): ScalarBody | undefined;
  /** Set if a loop may print its statements in the place of a call. */
  readonly plainForm?: PlainFunction;
  /** Of an anonymous function, in the order of the names in its plain form. */
  readonly capturedValues?: readonly (Value | undefined)[];
  /** Forgets what it keeps between calls. */
  reset?(): void;
  /** What follows the name of a package or a class, after a dot. */
  member?(name: string): Callable | undefined;
  /** Borrows the inputs. The outputs live until the caller's statement ends. */
  call(machine: Machine, inputs: Value[], nargout: number): Eventually<Outputs>;
}

export class FunctionHandle extends Counted {
  readonly className: string = "function_handle";

  /** `text` is what `func2str` gives: a name, or the source of an anonymous function. */
  constructor(
    readonly target: Callable,
    readonly text: string,
    readonly captured: readonly (Value | undefined)[] = [],
  ) {
    super();
  }

  protected override contents() {
    return this.captured;
  }
}
