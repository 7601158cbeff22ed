/**
 * A loop, with all the loops within it. Its control flow becomes one plain function of scalar code, because a loop in
 * a generator runs several times slower. Whatever that function cannot do is a numbered piece of general code:
 *
 *     for (piece = next(0); piece !== 0; piece = next(piece))
 *       switch (piece) { case 1: ...general code... }
 *
 * `next` returns the number of the piece that it needs. Called with that number, it skips to just after that piece and
 * goes on. This file prints the pieces, and leaves a plan from which `scalar-loop.ts` prints the rest.
 */
import type { Block, Branch, Expression, Statement } from "../syntax/tree";
import { Names } from "./names";
import { NotScalar } from "./scalar-lines";
import type { Line } from "./loop-control";
import { ScalarLoop, type Piece } from "./scalar-loop";
import type { ScalarCode } from "./scalars";
import type { Statements } from "./statements";
import { drain, settled, type Unit } from "./unit";

type Of<Kind> = Extract<Statement, { kind: Kind }>;

interface Test {
  readonly general: string;
  scalar(code: ScalarCode): string;
}

/** What the latest piece found: the truth of a condition, or a jump out of a `try`. */
const outcome = "state[0]";

const isSimple = (statement?: Statement) => statement?.kind === "assign" || statement?.kind === "expression";

export class LoopNest {
  private readonly unit: Unit;
  /** Piece k is at k - 1. Those within a statement have consecutive numbers. */
  private readonly pieces: (Piece & { readonly code: string; followsOn?: boolean })[] = [];
  private readonly hiddenNames: string[] = [];
  /** The places in `state` that are taken, by the outcome and by the counters of `for` loops. */
  private stateLength = 1;
  private readonly dispatch: string;

  constructor(private readonly statements: Statements) {
    this.unit = statements.unit;
    this.dispatch = this.unit.fresh("dispatch");
  }

  compile(loop: Of<"for" | "while">): string {
    const { unit, pieces } = this;
    const plan = this.loop(loop);
    const mentioned = [...new Names().block([loop]).mentioned].filter((name) => unit.mayBeVariable(name));
    const names = [...mentioned, ...this.hiddenNames];
    const scalarLoop = unit.constant(new ScalarLoop(unit, { plan, pieces, names, stateLength: this.stateLength }));
    const cases = pieces.map(({ code }, index) => {
      // Going straight on to a statement that keeps needing general code saves unpacking every variable again.
      const onward = pieces[index + 1]?.followsOn
        ? `if (!${scalarLoop}.isGeneral(${index + 2})) break; piece++;`
        : "break;";
      return `case ${index + 1}: { ${code} } ${drain} ${onward}`;
    });
    const choice = (action: (place: string) => string) =>
      `switch (index) { ${names.map((name, index) => `case ${index}: return ${action(unit.variable(name))};`).join("")} }`;
    return `{
      const read = (index) => { ${choice((place) => place)} };
      const write = (index, value) => { ${choice((place) => `${place} = replace(${place}, value)`)} };
      const state = ${scalarLoop}.newState();
      ${this.dispatch}: for (let piece = 0; (piece = ${scalarLoop}.next(piece, read, write, state)) !== 0; ) {
        if (engine.needsBreath) yield* breathe(${unit.at(loop)});
        switch (piece) { ${cases.join("\n")} }
      } }`;
  }

  private add(code: string, scalar?: Piece["scalar"]): number {
    return this.pieces.push({ code, scalar });
  }

  private hiddenVariable(): string {
    const name = this.unit.hiddenVariable();
    this.hiddenNames.push(name);
    return name;
  }

  private block(block: Block): Line[] {
    return block.flatMap((statement, index): Line | Line[] => {
      if (!isSimple(statement)) return this.compound(statement);
      const [target] = statement.kind === "assign" && !statement.isList && !statement.shows ? statement.targets : [];
      const scalar = target && ((code: ScalarCode) => code.assignment(target, statement.value));
      const piece = this.add(this.statements.statement(statement), scalar);
      this.pieces[piece - 1].followsOn = isSimple(block[index - 1]);
      return { kind: "statement", piece };
    });
  }

  private compound(statement: Statement): Line | Line[] {
    switch (statement.kind) {
      case "break":
      case "continue":
        return { kind: statement.kind };
      case "if":
        return this.branches(statement.branches, statement.otherwise, (test) => this.condition(test));
      case "switch":
        return this.switch(statement);
      case "for":
      case "while":
        return this.loop(statement);
      default: {
        const jump = (kind: string) => `{ ${outcome} = "${kind}"; continue ${this.dispatch}; }`;
        const code = this.statements.statement(statement, { break: jump("break"), continue: jump("continue") });
        return { kind: "jumping", piece: this.add(`${code} ${outcome} = undefined;`) };
      }
    }
  }

  private condition(test: Expression): Test {
    return { general: this.statements.expressions.condition(test), scalar: (code) => code.condition(test) };
  }

  private decision({ general, scalar }: Test): number {
    return this.add(`${outcome} = ${general};`, (code) => `taken = ${scalar(code)};`);
  }

  private branches(
    [first, ...others]: readonly Branch[],
    otherwise: Block,
    testOf: (test: Expression) => Test,
  ): Line[] {
    if (!first) return this.block(otherwise);
    const test = this.decision(testOf(first.test));
    const body = this.block(first.body);
    const lastOfBody = this.pieces.length;
    const rest = this.branches(others, otherwise, testOf);
    return [{ kind: "branch", test, body, lastOfBody, otherwise: rest, last: this.pieces.length }];
  }

  private switch(statement: Of<"switch">): Line[] {
    const name = this.hiddenVariable();
    const subject = { ...statement, kind: "reference", name, steps: [] } as const;
    const piece = this.add(this.statements.subject(statement, name), (code) =>
      code.assignment(subject, statement.subject),
    );
    const testOf = (test: Expression): Test => ({
      general: this.statements.matches(name, test),
      scalar: (code) => code.matches(code.value(subject), test),
    });
    return [{ kind: "statement", piece }, ...this.branches(statement.branches, statement.otherwise, testOf)];
  }

  private loop(loop: Of<"for" | "while">): Line {
    const head = loop.kind === "for" ? this.counting(loop) : { test: this.decision(this.condition(loop.test)) };
    const body = this.block(loop.body);
    return { kind: "loop", head, body, last: this.add(`${this.unit.at(loop)}; machine.endTurn();`) };
  }

  /** A range of whole numbers is counted in place. Anything else is a `Columns`, which a step of 0 announces. */
  private counting({ name, values }: Of<"for">) {
    const { unit } = this;
    const { expressions } = this.statements;
    const [turn, start, step, count] = [0, 1, 2, 3].map(() => this.stateLength++);
    const columns = this.hiddenVariable();
    const range = values.kind === "group" ? values.inner : values;
    const made =
      range.kind === "range"
        ? `yield* rangeColumns(machine, [${expressions.bounds(range)}], ${unit.at(range)})`
        : `new Columns(${expressions.value(range)})`;
    const counted = (code: ScalarCode) => {
      if (range.kind !== "range") throw new NotScalar();
      const [from, by, turns] = code.wholeRange(range);
      return `counter_${start} = ${from}; counter_${step} = ${by}; counter_${count} = ${turns}; counter_${turn} = 0;`;
    };
    const setUp = this.add(unit.store(columns, made), counted);
    const value = settled(`${unit.variable(columns)}.valueAt(machine, state[${turn}], ${unit.at(values)})`);
    return { name, columns, counters: [turn, start, step, count], setUp, next: this.add(unit.store(name, value)) };
  }
}
