/**
 * The scalar code of a loop nest. It is printed when the loop first runs, for what the variables then hold. A piece
 * that keeps bailing out is looked at again, and if it now meets other kinds or small matrices, the code gains a
 * variant for those.
 */
import { keepsSmallWork } from "../../provider/placement";
import type { Value } from "../values/value";
import { bailOut, LoopControl, type Line } from "./loop-control";
import { MatrixCode } from "./matrices";
import { Guesses } from "./scalar-lines";
import { LoopVariables } from "./scalar-variables";
import { ScalarCode } from "./scalars";
import { linkText } from "./support";
import { Unit } from "./unit";

export interface Piece {
  /** Gives the last statement of its scalar code. */
  readonly scalar?: (code: ScalarCode) => string;
}

interface Nest {
  readonly plan: Line;
  readonly pieces: readonly Piece[];
  /** The variables, by the index that `read` and `write` take. */
  readonly names: readonly string[];
  readonly stateLength: number;
}

interface Variant {
  /** Those of its guesses. */
  readonly answers: unknown[];
  /** Of its code, if that has matrices. */
  readonly matrixLength: number;
}

type Read = (index: number) => Value | undefined;
type Write = (index: number, value: Value | undefined) => void;
type Run = (resume: number, read: Read, write: Write, state: unknown[]) => number;

/** Turns of scalar code between two looks at the clock: a millisecond or so. */
const turnsPerLook = 100_000;
const mostVariants = 3;
/** After bailing out this often, a piece is taken to be general code. */
const habitualBails = 16;
/** Code for small matrices is slower than general code until the engine has optimised it, so a short loop has none. */
const bailsBeforeMatrices = 1024;
/** In characters, for a whole nest. An engine does not optimise a longer function, and its loops would be slow. */
const longestMatrixCode = 60_000;

export class ScalarLoop {
  private run: Run | undefined;
  /** By piece, the latest first. */
  private readonly variants: Variant[][];
  /** By piece, since the code was printed. */
  private readonly bails: Float64Array;
  /** While there are new variants: how many more bails come before the code is printed again. */
  private patience = Infinity;

  constructor(
    private readonly owner: Unit,
    private readonly nest: Nest,
  ) {
    this.variants = Array.from({ length: nest.pieces.length + 1 }, () => []);
    this.bails = new Float64Array(nest.pieces.length + 1);
  }

  /** What outlasts a call of `next`. It starts with no number, so that whole numbers in it stay small integers. */
  newState(): unknown[] {
    const state: unknown[] = [undefined];
    while (state.length < this.nest.stateLength) state.push(0);
    return state;
  }

  /** Whether general code should run a piece without asking `next`. Now and then it says no, so that it is looked at. */
  isGeneral(piece: number): boolean {
    if (!this.nest.pieces[piece - 1].scalar) return true;
    const count = this.bails[piece] + 1;
    if (count <= habitualBails || isTimeToLook(count)) return false;
    this.bails[piece] = count;
    return true;
  }

  next(resume: number, read: Read, write: Write, state: unknown[]): number {
    if (!this.run) this.nest.pieces.forEach((_, index) => this.observe(index + 1, read));
    if (!this.run || --this.patience <= 0) this.run = this.print();
    const piece = this.run(resume, read, write, state);
    if (piece !== 0 && isTimeToLook(++this.bails[piece])) this.observe(piece, read);
    return piece;
  }

  private newUnit(): Unit {
    return new Unit(this.owner.file, this.owner.options);
  }

  private observe(piece: number, read: Read): void {
    const known = this.variants[piece];
    if (known.length === mostVariants) return;
    const variant = this.matrixVariant(piece, read) ?? this.variantFor(piece, read, ScalarCode);
    if (!variant || known.some((other) => areAlike(other, variant))) return;
    known.unshift(variant);
    // The other pieces get time to show what is new to them, so that all of it is printed at once.
    this.patience = Math.min(this.patience, 2 * this.nest.pieces.length);
  }

  private variantFor(piece: number, read: Read, Printer: typeof ScalarCode): Variant | undefined {
    const [{ scalar }, unit, guesses] = [this.nest.pieces[piece - 1], this.newUnit(), new Guesses()];
    const code = new Printer(unit, new LoopVariables(unit, this.nest.names, read), guesses, "");
    const text = scalar && code.attempt(scalar);
    const hasMatrices = code instanceof MatrixCode && code.hasMatrices;
    return text ? { answers: guesses.answers, matrixLength: hasMatrices ? text.length : 0 } : undefined;
  }

  private matrixVariant(piece: number, read: Read): Variant | undefined {
    if (this.bails[piece] < bailsBeforeMatrices || !keepsSmallWork()) return undefined;
    const variant = this.variantFor(piece, read, MatrixCode);
    if (!variant?.matrixLength) return undefined;
    const length = this.variants.flat().reduce((total, other) => total + other.matrixLength, variant.matrixLength);
    return length <= longestMatrixCode ? variant : undefined;
  }

  private print(): Run {
    const { plan, names, stateLength } = this.nest;
    const unit = this.newUnit();
    const variables = new LoopVariables(unit, names);
    const printed = this.variants.map((_, piece) => this.printPiece(piece, unit, variables));
    const control = new LoopControl(unit, variables, names, (piece) => printed[piece]);
    const body = control.block([plan], { break: "", continue: "" }, true);
    const places = Array.from({ length: stateLength - 1 }, (_, at) => at + 1);
    const { exit, entry } = variables;
    this.patience = Infinity;
    this.bails.fill(0);
    return linkText(
      unit,
      `return (resume, read, write, state) => {
        let piece = 0, fuel = engine.hasNewNodes ? 0 : ${turnsPerLook};
        ${places.map((place) => `let counter_${place} = state[${place}];`).join("")}
        ${entry.code}
        running: { ${body} }
        ${places.map((place) => `state[${place}] = counter_${place};`).join("")}
        ${exit}
        return piece;
      };`,
    );
  }

  private printPiece(piece: number, unit: Unit, variables: LoopVariables): string {
    const { scalar } = this.nest.pieces[piece - 1] ?? {};
    const attempts = this.variants[piece].map(({ answers, matrixLength }) => {
      const hasMatrices = matrixLength > 0;
      const code = new (hasMatrices ? MatrixCode : ScalarCode)(unit, variables, new Guesses(answers), "break variant;");
      if (hasMatrices) code.require(variables.entry.local(`${unit.shared(keepsSmallWork)}()`));
      const text = scalar && code.attempt(scalar);
      const variant = text ? `variant: { ${text} break done; }` : "";
      return code.mayDraw ? `{ const { random } = engine; ${variant} engine.random = random; }` : variant;
    });
    return `done: { ${attempts.join("\n")} ${bailOut(piece)} }`;
  }
}

const areAlike = (a: Variant, b: Variant) =>
  a.answers.length === b.answers.length && a.answers.every((answer, at) => answer === b.answers[at]);

/** Ever more rarely, and on even and odd turns alike. */
function isTimeToLook(count: number): boolean {
  const even = count - (count % 2);
  return count >= 2 && (even & (even - 1)) === 0;
}
