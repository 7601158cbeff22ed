/** Where scalar code reads and writes: variables, elements of arrays, fields and cells, to any depth. */
import { Tensor } from "../../provider/tensor";
import { cellValues, elementKind, fieldValues, kinds, scalarKind } from "../runtime/unboxed";
import type { Expression, Reference, Step } from "../syntax/tree";
import { NativeObject } from "../values/native-object";
import type { Value } from "../values/value";
import { char, double, logical, NotScalar, type Scalar, type ScalarLines } from "./scalar-lines";
import { convertScalar, narrowing } from "./scalar-programs";
import type { Holder, ScalarVariables } from "./scalar-variables";

/** One element of a container: `values[position]`. */
interface Slot {
  readonly values: string;
  readonly position: string;
  /** As a holder. */
  readonly inner: () => Holder;
  readonly isPrivate: () => string;
}

/** An array that the last step of a reference indexes. */
export interface IndexedArray {
  /** The kind that it is printed for, which is `double` for any plain one. */
  readonly guess: number;
  readonly kind: string;
  /** One for each subscript. They are 0 where the array is not of the kind that was guessed. */
  readonly extents: readonly string[];
  readonly plane: (part: number) => string;
  /** A condition under which a store into a plane is all that a write needs. */
  readonly isWritable: () => string;
}

/** What is undefined or empty as yet will most likely be a double. */
function guessFrom(sample: Value | undefined, kindOf: (value: Value) => number): number {
  if (sample === undefined || (sample instanceof Tensor && (sample.size === 0 || sample.needsDownload)))
    return kinds.double;
  return Math.min(kindOf(sample), kinds.double);
}

export class ScalarPlaces {
  constructor(
    private readonly code: ScalarLines,
    private readonly variables: ScalarVariables,
    private readonly subscript: (expression: Expression, end: string) => Scalar,
  ) {}

  read({ name, steps }: Reference): Scalar {
    const { code, variables } = this;
    if (steps.length === 0) {
      const guess = this.guess(variables.sample(name), scalarKind);
      return this.checked(variables.scalar(name, guess === kinds.complex), guess);
    }
    const last = steps[steps.length - 1];
    if (last.kind === "()") {
      const array = this.array(name, steps);
      return this.readElement(array, this.subscripted(array.extents, last.inputs));
    }
    const { values, position } = this.slot(name, steps);
    const [guess, value] = [this.guess(this.sample(name, steps), scalarKind), code.define(`${values}[${position}]`)];
    const parts = {
      number: code.define(`typeof ${value} === "number" ? ${value} : numberOf(${value})`),
      kind: code.define(`typeof ${value} === "number" ? ${double} : scalarKind(${value})`),
      imaginary: guess === kinds.complex ? code.define(`imaginaryOf(${value})`) : undefined,
    };
    return this.checked(parts, guess);
  }

  /** The statement that stores the value. */
  store({ name, steps }: Reference, value: Scalar): string {
    if (steps.length === 0) return this.variables.assign(name, value);
    const last = steps[steps.length - 1];
    if (last.kind === "()") {
      const array = this.array(name, steps);
      const position = this.subscripted(array.extents, last.inputs);
      return this.storeElement(array, value)(position);
    }
    const { values, position, isPrivate } = this.slot(name, steps);
    const { number, kind, imaginary = "0" } = value;
    const old = this.code.define(`${values}[${position}]`);
    this.code.require(isPrivate());
    this.code.require(`typeof ${old} === "number" || isSlight(${old})`);
    const boxed = `replace(${old}, box(${number}, ${kind}, ${imaginary}))`;
    return `${values}[${position}] = typeof ${old} === "number" && ${kind} === ${double} ? ${number} : ${boxed};`;
  }

  /** The value that a reference names, if it ends in a variable, a field or a cell. */
  holder(name: string, steps: readonly Step[]): Holder {
    if (steps.length > 0) return this.slot(name, steps).inner();
    const [holder, isUnchanged] = this.variables.holder(name);
    this.code.require(isUnchanged);
    return holder;
  }

  /** What the first such element holds as the code is printed, if that is known. */
  sample(name: string, steps: readonly Step[]): Value | undefined {
    return steps.reduce((owner, step) => {
      if (step.kind !== ".") return step.kind === "()" ? owner : cellValues(owner)[0];
      return typeof step.name === "string" ? fieldValues(owner, step.name)[0] : undefined;
    }, this.variables.sample(name));
  }

  private guess(sample: Value | undefined, kindOf: (value: Value) => number): number {
    const guess = this.code.guesses.ask(() => guessFrom(sample, kindOf));
    if (guess === kinds.other) throw new NotScalar();
    return guess;
  }

  private checked(scalar: Scalar, guess: number): Scalar {
    if (guess > 0 && scalar.kind === double) return scalar;
    this.code.require(guess > 0 ? `${scalar.kind} > 0` : `${scalar.kind} === ${guess}`);
    return guess > 0 ? scalar : { ...scalar, kind: String(guess), typed: guess };
  }

  /** Where `isUsable` is false, no subscript is within the bounds. */
  private extents({ value, derive }: Holder, isUsable: string, { length }: readonly Expression[]): string[] {
    if (length === 0) throw new NotScalar();
    return Array.from({ length }, (_, axis) => derive(`${isUsable} ? endOf(${value}, ${axis}, ${length}) | 0 : 0`));
  }

  /** Checks a subscript, and counts it from 0. */
  offset(subscript: Scalar, extent: string): string {
    const [number, { kind }] = [this.code.real(subscript), subscript];
    // The character ':' stands for a whole axis, and not for its code.
    const isColon = `${kind} === ${char} && ${number} === ${":".charCodeAt(0)}`;
    const isNumber = kind === double ? "" : `${kind} !== ${logical} && !(${isColon}) && `;
    this.code.require(`${isNumber}(${number} | 0) === ${number} && ${number} >= 1 && ${number} <= ${extent}`);
    return `(${number} | 0) - 1`;
  }

  position(extents: readonly string[], offsets: readonly string[]): string {
    return this.code.define(offsets.reduceRight((inner, offset, axis) => `${offset} + ${extents[axis]} * (${inner})`));
  }

  private subscripted(extents: readonly string[], subscripts: readonly Expression[]): string {
    const offsets = extents.map((extent, axis) => this.offset(this.subscript(subscripts[axis], extent), extent));
    return this.position(extents, offsets);
  }

  array(name: string, steps: readonly Step[]): IndexedArray {
    const last = steps[steps.length - 1];
    if (last.kind !== "()") throw new NotScalar();
    const holder = this.holder(name, steps.slice(0, -1));
    const { value, derive } = holder;
    const sample = this.sample(name, steps);
    const guess = this.guess(typeof sample === "object" ? sample : undefined, elementKind);
    const kind = derive(`elementKind(${value}) | 0`);
    // A scalar within a container may be replaced as the code runs, and a lone complex one may have to stay complex.
    const mustBeLong = steps.length > 1 || guess === kinds.complex;
    const isUsable = derive(
      `${guess > 0 ? `${kind} > 0` : `${kind} === ${guess}`}${mustBeLong ? ` && ${value}.size > 1` : ""}`,
    );
    const plane = (part: number) => derive(`${isUsable} ? ${value}.planes[${part}].host : noElements`);
    const isWritable = () => derive(`${kind} !== ${kinds.other} && ${holder.isPrivate} && readiedForWriting(${value})`);
    return { guess, kind, extents: this.extents(holder, isUsable, last.inputs), plane, isWritable };
  }

  readElement({ guess, kind, plane }: IndexedArray, position: string): Scalar {
    const number = this.code.define(`${plane(0)}[${position}]`);
    if (guess === kinds.complex) return narrowing(this.code, number, `${plane(1)}[${position}]`);
    return guess > 0 ? { number, kind } : { number, kind: String(guess), typed: guess };
  }

  /** Makes sure that the value can be stored, and gives the statement that stores it at a position. */
  storeElement({ guess, kind, plane, isWritable }: IndexedArray, value: Scalar): (position: string) => string {
    const { code } = this;
    code.require(isWritable());
    const storing = (...parts: string[]) => {
      const planes = parts.map((_, part) => plane(part));
      return (position: string) => parts.map((number, part) => `${planes[part]}[${position}] = ${number};`).join("");
    };
    if (guess === kinds.complex) return storing(value.number, value.imaginary ?? "0");
    if (guess < 0) return storing(convertScalar(code, value, guess).number);
    const [number, isTruth] = [code.real(value), `${kind} === ${logical}`];
    code.require(`${kind} === ${double} || ${kind} === ${value.kind} || (${isTruth} && ${number} === ${number})`);
    return storing(`${isTruth} && ${number} !== 0 ? 1 : ${number}`);
  }

  /** The steps end in `{...}`, `.name` or `(...).name`. */
  private slot(name: string, steps: readonly Step[]): Slot {
    const { code } = this;
    const [last, before] = [steps[steps.length - 1], steps.at(-2)];
    const index = last.kind === "{}" ? last : before?.kind === "()" ? before : undefined;
    const field = last.kind === "." ? last.name : undefined;
    if (last.kind === "()" || typeof field === "object") throw new NotScalar();
    const path = steps.slice(0, index && index !== last ? -2 : -1);
    if (code.guesses.ask(() => Number(this.sample(name, path) instanceof NativeObject))) throw new NotScalar();
    const owner = this.holder(name, path);
    const values = owner.derive(
      field === undefined ? `cellValues(${owner.value})` : `fieldValues(${owner.value}, ${code.unit.shared(field)})`,
    );
    const isPrivate = () =>
      owner.derive(`${values}.length > 0 && ${owner.isPrivate} && ${owner.value}.references === 1`);
    if (index) {
      const position = this.subscripted(this.extents(owner, `${values}.length > 0`, index.inputs), index.inputs);
      return { values, position, isPrivate, inner: () => holderOf(code.define, `${values}[${position}]`, isPrivate) };
    }
    code.require(owner.derive(`${values}.length === 1`));
    return { values, position: "0", isPrivate, inner: () => holderOf(owner.derive, `${values}[0]`, isPrivate) };
  }
}

function holderOf(derive: Holder["derive"], value: string, isPrivate: () => string): Holder {
  return {
    value: derive(value),
    derive,
    get isPrivate() {
      return isPrivate();
    },
  };
}
