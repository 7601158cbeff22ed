/** Small matrices in a hot loop are scalar code, which must give what general code does, errors included. */
import fc from "fast-check";
import { afterEach, expect, vi } from "vitest";
import { completeLibrary } from "../src/builtins/library";
import { ScalarLoop } from "../src/language/compiler/scalar-loop";
import { holds } from "./generated";
import { describe, outcomeOf, terms, words } from "./generated-programs";
import { full, onCpu, onDevice } from "./notebook";

afterEach(() => vi.restoreAllMocks());

const functions = `function d = swing(t, y, p), d = zeros(size(y)); d(1) = y(2); d(2:end) = -p.gain * sin(y(1)) + t; end
  function y = bumped(y), y(1) = y(1) + numel(y); end
  function y = stepped(f, y, h), slope = f(0, y); y = y + h * f(h, y + h * slope); end
  function y = branching(x, k)
    if k > 3, error('Test:late', 'Too late.'); end
    y = x; if k == 1, y(2) = rand; elseif k == 2, y = -x; return, else, y = 7; end
    if x(1) > 0, y = 2 * y; end
  end
  function y = signed(x), if x(1) > x(2), y = x(1) > 0; else, y = norm(x); end, end
  function y = looping(x), y = x; for k = 1:2, y(k) = k; end, end`;

const setUp = `clear; rng(1); a = 0.3; k = 1; t = true; v = [1; -2; 3] / 7; u = [0.5; 0; 2]; r = [2 -1 4] / 3; pick = [3 1];
  A = magic(3) / 9 - 0.4; B = sin([1 2; 3 4; 5 6]); N = reshape(1:18, 3, 3, 2) / 5; flags = [true false true];
  bytes = uint8([1 2 3]); p = struct('gain', 2, 'v', u + 1); S = struct('v', {v * 2, u * 2}); C = {r + 1, A + 1};
  y = 0; z = 0; f = @(t, y) [y(2); -a * y(1); t]; g = @(x) A * x + rand; h = @bumped;`;
const names = "a v u r A B N flags bytes p S C y z rand".split(" ");

/** A `try` is always general code. Enough turns come first for the other loop to gain its matrix code. */
async function expectAgreement(notebook, body) {
  const outcome = (turn) => outcomeOf(notebook, `${setUp} for k = [repmat([1 2], 1, 520), 3, 4], ${turn} end`, names);
  expect(await outcome(body), body).toEqual(await outcome(`try, ${body} catch problem, rethrow(problem); end;`));
}

/** How often a loop that has warmed up asks for general code, in each turn. */
async function generalShare(notebook, body) {
  const asks = async (turns) => {
    const spies = [vi.spyOn(ScalarLoop.prototype, "next"), vi.spyOn(ScalarLoop.prototype, "isGeneral")];
    await notebook.run(`${setUp} for turn = 1:${turns}, ${body} end`);
    const calls = spies.map((spy) => spy.mock.calls.length);
    vi.restoreAllMocks();
    return Math.max(...calls);
  };
  return ((await asks(4000)) - (await asks(3000))) / 1000;
}

const common = [
  "y = A * [cos(k), -sin(k), 0; sin(k), cos(k), 0; 0, 0, 1]; z = transpose(y) * v + v; a = norm(z);",
  "y = A(k, :) - B(:, 2)'; A(2, :) = y / (norm(y)^3 + 1);",
  "r(2:end) = r(1:end-1); r(1) = k;",
  "A(pick, pick) = A(pick, pick)' + eye(2); y = N(:, k, 2) .* r;",
  "a = dot(v, r) + sum(v .^ 2) + prod(r) + mean(u) + max(abs(v)) + min(r) + r(1:2) * v(2:3);",
  "y = cross(v, u); z = [y, v; 1, k]; if any(y > 0) && ~all(flags), a = a + 1; end;",
  "p.v = p.v / 2 + S(k).v; C{1} = exp(-C{1}); S(2).v(1:2) = [k, 1];",
  "flags(1:2:end) = k > 1; bytes(:) = 200 * k; y = zeros(3, 1); y(k) = 1; z = y;",
  "y = f(k, v); z = f(k, v + y / 2); v = g(z) / 9;",
  "y = swing(k, v, p); z = swing(k, -r, p); u = stepped(f, u, 0.01);",
  "y = bumped(v); z = h(A(:, k) + 1);",
  "y = rand(2) + randn(1, 2) + rand; z = randn(size(v)) * rand(1, k + 1);",
  "y = branching(v, k); z = branching(-r, k) + signed(v) + signed(-v); t = signed(r);",
  "y = v - u / 9; u = v; v = y;",
];

onCpu("common statements on small matrices leave general code, and give what it does", async (notebook) => {
  await notebook.run(`${describe}\n${functions}`);
  for (const body of common) {
    await expectAgreement(notebook, body);
    expect(await generalShare(notebook, body), body).toBeLessThan(0.05);
  }
  expect(await generalShare(notebook, "y = looping(v);")).toBeGreaterThan(0.95);
});

onCpu("matrix code spares every copy, and follows shapes, classes and functions that change", async (notebook) => {
  await notebook.run(`x = [0 0]; s.x = x; f = @(x) x + 1; w = [1; 2];
    for k = 1:2000
      x = f(x); s.x = s.x + 1; root = sqrt(w - k / 1900);
      if k == 1600, kept = x; whole = s; frozen = @() x; end
      if k == 1700, f = @(x) x + 2; elseif k == 1800, x = [x; x]; elseif k == 1950, x = single(x); end
    end`);
  expect(await notebook.value("[kept, whole.x, frozen()]")).toEqual(Array(6).fill(1600));
  expect(await notebook.value("[s.x, x(:)']")).toEqual([2000, 2000, 2300, 2300, 2300, 2300]);
  expect(await notebook.value("[isa(x, 'single'), imag(root(1)) > 0]")).toEqual([1, 1]);
  const failure = await notebook.error(
    "X = zeros(2, 1500); for k = 1:1500, X([2 * k, 2 * k + 1]) = [k, -k]; z = X(:, k); end",
  );
  expect(failure.identifier).toMatch(/^MATLAB:/);
  expect(await notebook.value("[k, X(:, end)']")).toEqual([1500, -1499, 0]);
});

onCpu("a loop in a function leaves alone the shared array that its caller has already taken", async (notebook) => {
  await notebook.run(`function y = bump(), global g; for k = 1:1500, g = g + 1; end; y = 0; end
    function y = outer(), x = [0 0]; inner(); y = x + inner(); function z = inner(), for k = 1:1500, x = x + 1; end; z = 0; end, end`);
  await notebook.run("global g; g = [0 0]; bump(); before = g + bump();");
  expect(await notebook.value("[before, outer()]")).toEqual([1500, 1500, 1500, 1500]);
});

onCpu("long vectors and slices of any length agree too", async (notebook) => {
  await notebook.run(describe);
  for (const length of [200, 1100, 5000]) {
    const body = `long(2:end) = (long(1:end-1) + long(2:end)) / 2; y = exp(long) + long .^ 3; z = [sum(long), norm(long)];
      a = long(1:k-1) * long(2:k)';`;
    const outcome = (turn) =>
      outcomeOf(notebook, `long = sin(1:${length}); for k = mod(1:1200, 200), ${turn} end`, ["long", "y", "z", "a"]);
    expect(await outcome(body)).toEqual(await outcome(`try, ${body} catch problem, rethrow(problem); end;`));
  }
});

onCpu("a builtin that matrix code maps over the elements is elementwise", async (notebook) => {
  await notebook.run(`${describe}\n${functions}`);
  const { machine } = notebook.kernel;
  await completeLibrary();
  const mappedOnes = [...machine.library].filter(([, { scalar }]) => scalar?.definition && scalar.arity > 0);
  expect(mappedOnes.length).toBeGreaterThan(50);
  for (const [name, { scalar }] of mappedOnes.filter((_, at) => full || at % 8 === 0)) {
    const inputs = ["M", "M'", "k"].slice(0, scalar.arity).join();
    for (const matrix of ["abs(A)", "round(9 * A + 4)"])
      await expectAgreement(notebook, `M = ${matrix}; y = ${name}(${inputs}) + 0;`);
  }
});

onDevice("where all work goes to the device, small matrices in a hot loop do too", async (notebook) => {
  const dispatches = async (turns) => (await notebook.measure(`for k = 1:${turns}, x = [k, 1] * 2; end`)).dispatches;
  expect(await dispatches(1100)).toBe(1100 * (await dispatches(1)));
});

const subscripted =
  "v(k) v(1:k) v(k:end) r(pick) r(end:-1:1) A(k,:) A(:,k) A(pick,k) A(:) A(pick) A(1:k,1:k) N(:,:,k) v(flags)";
const term = terms(
  `a k t 2 0 v v u r r' A A A' B flags p.v S(k).v C{k} 1:3 [a,k,1] [v,u] [r;r] [t,t] zeros(3,1) ones(k) eye(3) ${subscripted}`,
  "+ + - * * .* .* / ./ \\ .^ < == &",
  "- ~ abs sqrt exp floor sum prod mean max min any all norm size v A g h bumped signed",
  "dot cross max mod atan2 f branching",
);

onCpu("matrix code agrees with general code on generated statements", async (notebook) => {
  await notebook.run(`${describe}\n${functions}`);
  const target = fc.oneof(
    words("y z"),
    words("y z"),
    words(`a v A p.v S(k).v C{k} flags(:) bytes(1:k) ${subscripted}`),
  );
  const statement = fc.tuple(target, term).map(([left, value]) => `${left} = ${value};`);
  const agrees = (statements) => expectAgreement(notebook, statements.join(" "));
  await holds(40, fc.asyncProperty(fc.array(statement, { minLength: 1, maxLength: 2 }), agrees));
});
