/** What the parts of scalar code's printer share: the statements so far, and the guesses that they rest on. */
import { kinds } from "../runtime/unboxed";
import type { Unit } from "./unit";

/** Each part is a JavaScript expression that is cheap to repeat. */
export interface Scalar {
  readonly number: string;
  readonly kind: string;
  /** Set unless the kind is plain. A complex one may still turn out a `double`, whose imaginary part is then 0. */
  readonly typed?: number;
  readonly imaginary?: string;
  /** A logical one as a JavaScript boolean. */
  readonly truth?: string;
}

export const [double, logical, char, complex] = [kinds.double, kinds.logical, kinds.char, kinds.complex].map(String);

/** Thrown while compiling what can never be scalar code. */
export class NotScalar {}

/**
 * What some code was seen to work on, such as the kind of each operand, in the order in which its printer asks. Printing
 * the code again gets the same answers.
 */
export class Guesses {
  private asked = 0;

  constructor(readonly answers: unknown[] = []) {}

  ask<Answer>(look: () => Answer): Answer {
    if (this.asked === this.answers.length) this.answers.push(look());
    return this.answers[this.asked++] as Answer;
  }
}

export class ScalarLines {
  readonly lines: string[] = [];
  /** Whether the code may draw random numbers, which must be put back if it bails out. */
  mayDraw = false;

  constructor(
    readonly unit: Unit,
    readonly guesses: Guesses,
    protected readonly bail: string,
  ) {}

  require(condition: string): void {
    if (condition !== "true") this.lines.push(`if (!(${condition})) ${this.bail}`);
  }

  readonly define = (expression: string): string => {
    const name = this.unit.fresh("scalar");
    this.lines.push(`const ${name} = ${expression};`);
    return name;
  };

  requireKind({ kind }: Scalar, wanted: string): void {
    if (kind !== wanted) this.require(`${kind} === ${wanted}`);
  }

  /** A logical value, from a JavaScript boolean. */
  flag(condition: string): Scalar {
    const truth = this.define(condition);
    return { number: `(${truth} ? 1 : 0)`, kind: logical, truth };
  }

  /** A JavaScript boolean. */
  truthOf(scalar: Scalar): string {
    if (scalar.truth) return scalar.truth;
    const number = this.real(scalar);
    if (scalar.kind !== logical) this.require(`${number} === ${number}`);
    return `${number} !== 0`;
  }

  /** The number of a scalar of any class, which must be real. */
  real(scalar: Scalar): string {
    if (scalar.imaginary) this.requireKind(scalar, double);
    return scalar.number;
  }
}
