/**
 * Calls that pass or give small matrices, such as that of an ODE's right side. A function with no loops is
 * printed in the place of its call.
 */
import { kinds, scalarKind } from "../runtime/unboxed";
import type { Expression } from "../syntax/tree";
import { FunctionHandle, type Callable } from "../values/function-handle";
import type { Value } from "../values/value";
import { InlinedBody } from "./inlined-body";
import { InlinedVariables, type PlainFunction } from "./inlined-variables";
import type { MatrixCode } from "./matrices";
import { handedOver, type Operand } from "./matrix-lines";

type Callee = Callable | Value | undefined;

function targetOf(callee: Callee): Callable | undefined {
  const target = callee instanceof FunctionHandle ? callee.target : callee;
  return typeof target === "object" && "inputCount" in target ? target : undefined;
}

/** Of a function, or of the handle that a variable holds. */
export const plainFormOf = (callee: Callee) => targetOf(callee)?.plainForm;

const capturedBy = (callee: Callee, at: number) => targetOf(callee)?.capturedValues?.[at];

/** A variable or a field that is no scalar is read where it lies. */
function borrow(caller: MatrixCode, input: Expression) {
  if (input.kind !== "reference" || input.steps.some((step) => step.kind !== ".")) return undefined;
  const sample = caller.places.sample(input.name, input.steps);
  if (!caller.guesses.ask(() => sample !== undefined && scalarKind(sample) === kinds.other)) return undefined;
  const { value, derive } = caller.places.holder(input.name, input.steps);
  // An object may have a method of the function's name, and scalar code may replace what is slight within a struct.
  caller.require(
    derive(`plainShape(${value}) !== undefined${input.steps.length > 0 ? ` && !isSlight(${value})` : ""}`),
  );
  return { value, sample };
}

/** `callee` is a local of the entry, and `sample` what it holds as the code is printed, if that is known. */
export function inlineCall(
  caller: MatrixCode,
  plain: PlainFunction,
  callee: { readonly value: string; readonly sample: Callee },
  inputs: readonly Expression[],
  end?: string,
): Operand {
  const { unit } = caller;
  const variables = new InlinedVariables(caller.variables, plain);
  const { entry, own, borrowed } = variables;
  const code = caller.within(plain, variables);
  caller.require(entry.local(`${unit.shared(plainFormOf)}(${callee.value}) === ${unit.shared(plain)}`));
  plain.captured.forEach((name, at) => {
    const value = entry.local(`${unit.shared(capturedBy)}(${callee.value}, ${at})`);
    borrowed.set(name, { value, sample: capturedBy(callee.sample, at) });
  });
  plain.parameters.forEach((name, at) => {
    const lent = borrow(caller, inputs[at]);
    if (lent) borrowed.set(name, lent);
    else own.set(name, handedOver(caller, code, caller.operand(inputs[at], end)));
  });
  const result = handedOver(code, caller, new InlinedBody(code, own, plain.result).print(plain.body));
  caller.lines.push(...code.lines);
  caller.mayDraw ||= code.mayDraw;
  caller.hasMatrices ||= code.hasMatrices;
  return result;
}
