// The workloads of loops and calls as other people would write them. Each style changes some text of the original.
import { timeCommandLine } from "./peers.js";
import { assertSameChecksum, isChosen, milliseconds, printTable, readWorkload, rounds } from "./timing.js";

const innerWhile = / {8}multiple = p \* p;[^]*? {8}end\n/;
const recursion = /if n < 2[^]*?\nend\n/;

const rotation = "[c, -s, 0; s, c, 0; 0, 0, 1]";

const styles = {
  sieve: {
    "an inner for": [[innerWhile, "for multiple = p * p:p:limit, composite(multiple) = 1; end\n"]],
    "a slice for the inner loop": [[innerWhile, "composite(p * p:p:limit) = 1;\n"]],
    "a logical array": [
      ["zeros(1, limit)", "false(1, limit)"],
      ["(multiple) = 1", "(multiple) = true"],
    ],
    "a uint8 array": [["zeros(1, limit)", "zeros(1, limit, 'uint8')"]],
    "a char array": [
      ["zeros(1, limit)", "repmat('p', 1, limit)"],
      ["~composite(p)", "composite(p) == 'p'"],
      ["(multiple) = 1", "(multiple) = 'c'"],
    ],
    "an int32 counter": [["multiple = p * p", "multiple = int32(p * p)"]],
    "struct fields": [
      [/composite/g, "state.composite"],
      [/(?<!function )total/g, "state.total"],
      [/end\s*$/, "total = state.total;\nend\n"],
    ],
    "a function handle": [
      ["total = 0;", "total = 0; next = @(a, b) a + b;"],
      ["multiple + p", "next(multiple, p)"],
    ],
    "the top level": [
      [
        /checksum = prime_sum\(n \+ trial\);([^]*)function total = prime_sum\(limit\)([^]*)end\s*$/,
        "limit = n + trial; $2 checksum = total; $1",
      ],
    ],
  },
  fib_recursive: {
    "an early return": [
      [recursion, "if n < 2, value = n * seed; return, end\nvalue = fib(n - 1, seed) + fib(n - 2, seed);\n"],
    ],
    "a switch": [
      [
        recursion,
        "switch n, case {0, 1}, value = n * seed; otherwise, value = fib(n - 1, seed) + fib(n - 2, seed); end\n",
      ],
    ],
    "a struct of parameters": [
      ["fib(n, trial)", "fib(n, struct('seed', trial))"],
      ["n * seed", "n * seed.seed"],
    ],
    "a function handle": [
      ["fib(n, trial)", "fib(n, @(k) k * trial)"],
      ["n * seed", "seed(n)"],
    ],
  },
  small_matrices: {
    "a function for the rotation": [
      [rotation, "rotation(c, s)"],
      [/$/, `function Z = rotation(c, s)\nZ = ${rotation};\nend\n`],
    ],
    "a matrix filled by elements": [
      ["R = R *", "Z = eye(3); Z(1, 1) = c; Z(2, 2) = c; Z(1:2, 2) = [-s; c]; Z(2, 1) = s; R = R *"],
      [rotation, "Z"],
    ],
    "struct fields": [[/\b([Rv])\b(?=[' ;])/g, "state.$1"]],
    "a function handle": [
      ["checksum = 0;", "checksum = 0; magnitude = @(x) sqrt(sum(x .^ 2));"],
      ["norm(w)", "magnitude(w)"],
    ],
    "a function that branches": [
      [rotation, "rotation(c, s)"],
      [/$/, `function Z = rotation(c, s)\nif s == 0, Z = eye(3); else, Z = ${rotation}; end\nend\n`],
    ],
  },
};

function rewritten(code, [pattern, replacement]) {
  const changed = code.replace(pattern, replacement);
  if (changed === code) throw new Error(`A style looks for ${pattern}, which its workload does not hold.`);
  return changed;
}

export function scalarStyles() {
  const rows = Object.entries(styles).flatMap(([name, variants]) => {
    if (!isChosen(name)) return [];
    const { code } = readWorkload(name);
    const codes = [code, ...Object.values(variants).map((edits) => edits.reduce(rewritten, code))];
    const turns = Array.from({ length: rounds }, () => codes.map((each) => timeCommandLine(each, "cpu")));
    const [original, ...results] = codes.map((_, at) =>
      turns.map((turn) => turn[at]).reduce((a, b) => (b.milliseconds < a.milliseconds ? b : a)),
    );
    return Object.keys(variants).map((style, at) => {
      const result = results[at];
      assertSameChecksum(`${name} with ${style}`, original, result, 0);
      return [name, style, milliseconds(result), (result.milliseconds / original.milliseconds).toFixed(2)];
    });
  });
  printTable(["Workload", "Rewritten with", "Time (ms)", "Over the original"], rows);
}
