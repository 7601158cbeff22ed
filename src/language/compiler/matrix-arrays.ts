/** The arrays that matrix code takes whole or indexes: those that variables hold, and an inlined function's own. */
import { Tensor } from "../../provider/tensor";
import { elementKind, kinds } from "../runtime/unboxed";
import type { Reference, Step } from "../syntax/tree";
import { inArray, isMatrix, one, sizeOf, type Matrix, type Operand } from "./matrix-lines";
import { double, NotScalar, type ScalarLines } from "./scalar-lines";
import type { IndexedArray, ScalarPlaces } from "./scalar-places";

export const forms = { other: 0, row: 1, column: 2, matrix: 3 } as const;

export class MatrixArrays {
  constructor(
    private readonly code: ScalarLines,
    private readonly places: ScalarPlaces,
    private readonly own: ReadonlyMap<string, Operand>,
  ) {}

  /** The operand that a reference with no subscripts at its end stands for. */
  whole(reference: Reference): Operand {
    const { name, steps } = reference;
    const own = this.own.get(name);
    if (own && steps.length === 0) return own;
    const form = this.guessForm(name, steps);
    if (form === forms.other) return this.places.read(reference);
    const kind = this.kindOf(reference);
    const { rows, columns, elements } = this.unpacked(name, steps, kind);
    this.requireForm(form, rows, columns);
    return inArray(this.code, elements, form === forms.row ? one : rows, form === forms.column ? one : columns, kind);
  }

  /** The array that the last step indexes. */
  indexed({ name, steps }: Reference): IndexedArray {
    const [own, [step]] = [this.ownMatrix(name), steps];
    if (!own) return this.places.array(name, steps);
    const count = steps.length === 1 && step.kind === "()" ? step.inputs.length : 0;
    const { array } = own;
    if (!array || count < 1 || count > 2) throw new NotScalar();
    const extents = count === 1 ? [sizeOf(own)] : [own.rows, own.columns];
    return { guess: kinds.double, kind: double, extents, plane: () => array, isWritable: () => "true" };
  }

  /** The form of that array, which the code then makes sure of. */
  indexedForm({ name, steps }: Reference, { kind }: IndexedArray): number {
    const own = this.ownMatrix(name);
    if (own) {
      const form = own.rows === one ? forms.row : own.columns === one ? forms.column : forms.matrix;
      this.requireForm(form, own.rows, own.columns);
      this.code.require(`${sizeOf(own)} > 1`);
      return form;
    }
    const form = this.guessForm(name, steps);
    if (form === forms.other) throw new NotScalar();
    const { rows, columns } = this.unpacked(name, steps.slice(0, -1), kind);
    this.requireForm(form, rows, columns);
    return form;
  }

  /** A guess at the kind of its elements. */
  kindOf({ name, steps }: Reference): string {
    if (this.own.has(name)) return double;
    const kind = this.code.guesses.ask(() => elementKind(this.places.sample(name, steps)));
    if (kind !== kinds.double && kind !== kinds.logical) throw new NotScalar();
    return String(kind);
  }

  /** It has no rows unless it is a matrix of that kind, with several elements. */
  unpacked(name: string, steps: readonly Step[], kind: string) {
    const holder = this.places.holder(name, steps);
    const { value, derive } = holder;
    const rows = derive(`matrixRows(${value}, ${kind}) | 0`);
    const columns = derive(`${rows} > 0 ? ${value}.shape[1] | 0 : 0`);
    return { holder, rows, columns, elements: derive(`${rows} > 0 ? ${value}.planes[0].host : noElements`) };
  }

  private ownMatrix(name: string): Matrix | undefined {
    const own = this.own.get(name);
    return own && isMatrix(own) ? own : undefined;
  }

  private guessForm(name: string, steps: readonly Step[]): number {
    return this.code.guesses.ask(() => {
      const sample = this.places.sample(name, steps);
      if (!(sample instanceof Tensor) || sample.size < 2 || sample.shape.length > 2) return forms.other;
      return sample.shape[0] === 1 ? forms.row : sample.shape[1] === 1 ? forms.column : forms.matrix;
    });
  }

  private requireForm(form: number, rows: string, columns: string): void {
    if (form === forms.matrix) this.code.require(`${rows} > 1 && ${columns} > 1`);
    else this.code.require(`${form === forms.row ? rows : columns} === 1`);
  }
}
