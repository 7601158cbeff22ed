/** Terms for generated programs, and what a program leaves behind, as text that can be compared. */
import fc from "fast-check";

const shown = (names) => names.map((name) => `describe(${name});`).join("");

export const describe = `function describe(x)
  if iscell(x), cellfun(@describe, x); elseif isstruct(x), describe(struct2cell(x));
  else, x = gather(x); fprintf('%s %d %s %s\\n', class(x), isreal(x), mat2str(size(x)), sprintf('%.17g ', real(double(x)) + 0, imag(double(x)) + 0)); end
end`;

export async function outcomeOf(notebook, code, names) {
  const { error } = await notebook.kernel.run(code, { name: "test" });
  return [error?.identifier, await notebook.run(shown(names))];
}

export const words = (text) => fc.constantFrom(...text.split(/\s+/));

export function terms(leaves, operators, unary, binary) {
  return fc.letrec((tie) => ({
    term: fc.oneof(
      { maxDepth: 2 },
      words(leaves),
      fc.tuple(tie("term"), words(operators), tie("term")).map((parts) => `(${parts.join(" ")})`),
      fc.tuple(words(unary), tie("term")).map(([f, x]) => `${f}(${x})`),
      fc.tuple(words(binary), tie("term"), tie("term")).map(([f, x, y]) => `${f}(${x}, ${y})`),
    ),
  })).term;
}
