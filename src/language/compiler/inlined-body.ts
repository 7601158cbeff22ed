/** The statements of an inlined function: assignments, `if` and `return`. */
import type { Block, Expression, Statement } from "../syntax/tree";
import type { MatrixCode } from "./matrices";
import { handedOver, inArray, isMatrix, one, type Operand } from "./matrix-lines";
import { NotScalar } from "./scalar-lines";

/** Each branch is printed with all that follows it, so that no variable needs merging. That doubles the code. */
const mostForks = 6;

export class InlinedBody {
  private forks = 0;

  constructor(
    private readonly code: MatrixCode,
    private readonly own: Map<string, Operand>,
    private readonly result: Expression,
  ) {}

  /** Gives the function's result. */
  print(block: Block): Operand {
    for (const [at, statement] of block.entries()) {
      if (statement.kind === "return") break;
      if (statement.kind === "if") return this.fork(statement, block.slice(at + 1));
      this.assign(statement);
    }
    return this.code.operand(this.result);
  }

  private assign(statement: Statement): void {
    const { code, own } = this;
    if (statement.kind !== "assign" || statement.isList || statement.shows) throw new NotScalar();
    const [target] = statement.targets;
    if (!target) throw new NotScalar();
    const take = (value: Expression) => own.set(target.name, handedOver(code, code, code.operand(value)));
    if (target.steps.length === 0) return void take(statement.value);
    // The caller's array must stay as it is.
    if (!own.has(target.name)) take({ ...target, steps: [] });
    code.lines.push(code.assignment(target, statement.value));
  }

  private fork(statement: Extract<Statement, { kind: "if" }>, rest: Block): Operand {
    const { code } = this;
    if (++this.forks > mostForks) throw new NotScalar();
    const [{ test, body }, ...branches] = statement.branches;
    const otherwise = branches.length > 0 ? [{ ...statement, branches }] : statement.otherwise;
    const [number, kind, array, rows, columns] = Array.from({ length: 5 }, () => code.unit.fresh("joined"));
    const outcomes: Operand[] = [];
    const finish = (block: Block) => {
      const outcome = handedOver(code, code, this.print([...block, ...rest]));
      if (isMatrix(outcome) !== isMatrix(outcomes[0] ?? outcome) || (!isMatrix(outcome) && outcome.typed))
        throw new NotScalar();
      outcomes.push(outcome);
      return isMatrix(outcome)
        ? `${array} = ${outcome.array}; ${rows} = ${outcome.rows}; ${columns} = ${outcome.columns};`
        : `${number} = ${outcome.number}; ${kind} = ${outcome.kind};`;
    };
    const condition = code.condition(test);
    code.lines.push(`let ${number} = 0, ${kind} = 0, ${array}, ${rows} = 0, ${columns} = 0; if (${condition}) {`);
    this.branch(() => finish(body));
    code.lines.push("} else {");
    this.branch(() => finish(otherwise));
    code.lines.push("}");
    if (outcomes.length === 0) throw new NotScalar();
    const matrices = outcomes.filter(isMatrix);
    if (matrices.length === 0) return { number, kind };
    const isAlwaysOne = (axis: "rows" | "columns") => matrices.every((matrix) => matrix[axis] === one);
    return inArray(code, array, isAlwaysOne("rows") ? one : rows, isAlwaysOne("columns") ? one : columns);
  }

  /** One that needs general code, such as a call of `error`, bails out when it is taken. */
  private branch(print: () => string): void {
    const { code, own } = this;
    const [before, { length }] = [new Map(own), code.lines];
    try {
      code.lines.push(print());
    } catch (error) {
      if (!(error instanceof NotScalar)) throw error;
      code.lines.length = length;
      code.require("false");
    }
    own.clear();
    for (const [name, operand] of before) own.set(name, operand);
  }
}
