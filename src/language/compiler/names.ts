/** Which names a piece of code mentions, and which it assigns. */
import type { Block, Expression, Reference, Statement, Step } from "../syntax/tree";

function inSteps(steps: readonly Step[]): readonly Expression[] {
  return steps.flatMap((step) => (step.kind !== "." ? step.inputs : typeof step.name === "string" ? [] : [step.name]));
}

function parts(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case "reference":
      return inSteps(expression.steps);
    case "indexed":
      return [expression.base, ...inSteps(expression.steps)];
    case "unary":
      return [expression.operand];
    case "binary":
      return [expression.left, expression.right];
    case "range":
      return [expression.from, ...(expression.step ? [expression.step] : []), expression.to];
    case "matrix":
    case "cell":
      return expression.rows.flat();
    case "group":
      return [expression.inner];
    default:
      return [];
  }
}

const givesHandle = (value: Expression) =>
  value.kind === "lambda" || value.kind === "handle" || (value.kind === "reference" && value.name === "inline");

export class Names {
  readonly mentioned = new Set<string>();
  readonly assigned = new Set<string>();
  /** Mentioned with something in parentheses. */
  readonly called = new Set<string>();
  /** Assigned a function handle, somewhere. */
  readonly handles = new Set<string>();
  /** Declared `global` or `persistent`. */
  readonly shared = new Set<string>();

  expression(expression: Expression): this {
    if (expression.kind === "reference") this.mention(expression);
    if (expression.kind === "lambda") {
      for (const name of new Names().expression(expression.body).mentioned) {
        if (!expression.parameters.includes(name)) this.mentioned.add(name);
      }
    }
    for (const part of parts(expression)) this.expression(part);
    return this;
  }

  block(block: Block): this {
    for (const statement of block) this.statement(statement);
    return this;
  }

  assign(...names: readonly string[]): this {
    for (const name of names) {
      this.assigned.add(name);
      this.mentioned.add(name);
    }
    return this;
  }

  private mention({ name, steps: [first] }: Reference): void {
    this.mentioned.add(name);
    if (first?.kind === "()" && first.inputs.length > 0) this.called.add(name);
  }

  private statement(statement: Statement): unknown {
    switch (statement.kind) {
      case "assign":
        for (const target of statement.targets) if (target) this.assign(target.name).expression(target);
        if (givesHandle(statement.value) && statement.targets[0]?.steps.length === 0)
          this.handles.add(statement.targets[0].name);
        return this.expression(statement.value);
      case "expression":
        return this.expression(statement.value);
      case "switch":
      case "if":
        if (statement.kind === "switch") this.expression(statement.subject);
        for (const { test, body } of statement.branches) this.expression(test).block(body);
        return this.block(statement.otherwise);
      case "while":
        return this.expression(statement.test).block(statement.body);
      case "for":
        return this.assign(statement.name).expression(statement.values).block(statement.body);
      case "try":
        if (statement.name) this.assign(statement.name);
        return this.block(statement.body).block(statement.handler);
      case "global":
      case "persistent":
        for (const name of statement.names) this.shared.add(name);
        return this.assign(...statement.names);
    }
  }
}
