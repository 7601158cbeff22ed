/** Small matrices in a hot loop are scalar code, which must give what general code does, errors included. */
import fc from "fast-check";
import { afterEach, expect, vi } from "vitest";
import { ScalarLoop } from "../src/language/compiler/scalar-loop";
import { holds } from "./generated";
import { describe, outcomeOf, terms, words } from "./generated-programs";
import { onCpu, onDevice } from "./notebook";

afterEach(() => vi.restoreAllMocks());

const functions = `function d = swing(t, y, p), d = zeros(size(y)); d(1) = y(2); d(2:end) = -p.gain * sin(y(1)) + t; end
  function y = bumped(y), y(1) = y(1) + numel(y); end
  function y = stepped(f, y, h), slope = f(0, y); y = y + h * f(h, y + h * slope); end
  function y = branching(x), if x(1) > 0, y = x; else, y = -x; end, end`;

const setUp = `clear; rng(1); a = 0.3; k = 1; t = true; v = [1; -2; 3] / 7; u = [0.5; 0; 2]; r = [2 -1 4] / 3; pick = [3 1];
  A = magic(3) / 9 - 0.4; B = sin([1 2; 3 4; 5 6]); N = reshape(1:18, 3, 3, 2) / 5; flags = [true false true];
  bytes = uint8([1 2 3]); p = struct('gain', 2, 'v', u + 1); S = struct('v', {v * 2, u * 2}); C = {r + 1, A + 1};
  y = 0; z = 0; f = @(t, y) [y(2); -a * y(1); t]; g = @(x) A * x + rand; h = @bumped;`;
const names = "a v u r A B N flags bytes p S C y z rand".split(" ");

/** A `try` is always general code. Enough turns come first for the other loop to gain its matrix code. */
async function expectAgreement(notebook, body) {
  const outcome = (turn) => outcomeOf(notebook, `${setUp} for k = [repmat([1 2], 1, 140), 3, 4], ${turn} end`, names);
  expect(await outcome(body), body).toEqual(await outcome(`try, ${body} catch problem, rethrow(problem); end;`));
}

/** How many statements of a long loop general code runs, for each turn. */
async function generalShare(notebook, body) {
  const spies = [vi.spyOn(ScalarLoop.prototype, "next"), vi.spyOn(ScalarLoop.prototype, "isGeneral")];
  await notebook.run(`${setUp} for turn = 1:5000, ${body} end`);
  const calls = spies.map((spy) => spy.mock.calls.length);
  vi.restoreAllMocks();
  return Math.max(...calls) / 5000;
}

const common = [
  "y = A * [cos(k), -sin(k), 0; sin(k), cos(k), 0; 0, 0, 1]; z = y' * v + v; a = norm(z);",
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
  "y = v - u / 9; u = v; v = y;",
];

onCpu("common statements on small matrices leave general code, and give what it does", async (notebook) => {
  await notebook.run(`${describe}\n${functions}`);
  for (const body of common) {
    await expectAgreement(notebook, body);
    expect(await generalShare(notebook, body), body).toBeLessThan(0.3);
  }
  expect(await generalShare(notebook, "y = branching(v);")).toBeGreaterThanOrEqual(1);
});

onCpu("matrix code spares every copy, and follows shapes, classes and functions that change", async (notebook) => {
  await notebook.run(`x = [0 0]; s.x = x; f = @(x) x + 1; w = [1; 2];
    for k = 1:1000
      x = f(x); s.x = s.x + 1; root = sqrt(w - k / 900);
      if k == 600, kept = x; whole = s; frozen = @() x; end
      if k == 700, f = @(x) x + 2; elseif k == 800, x = [x; x]; elseif k == 950, x = single(x); end
    end`);
  const values = "[kept, whole.x, frozen(), s.x, x(:)', isa(x, 'single'), imag(root(1)) > 0]";
  expect(await notebook.value(values)).toEqual([
    600, 600, 600, 600, 600, 600, 1000, 1000, 1300, 1300, 1300, 1300, 1, 1,
  ]);
  const failure = await notebook.error(
    "X = zeros(2, 500); Y = X; for k = 1:500, Y(:, [k, k + 1]) = [k 1; k 1]; z = X(:, k + 1); end",
  );
  expect([failure.identifier, await notebook.value("[k, Y(1, 499:501)]")]).toEqual([
    "MATLAB:badsubscript",
    [500, 499, 500, 1],
  ]);
});

onCpu("a loop in a function leaves alone the shared array that its caller has already taken", async (notebook) => {
  await notebook.run(`function y = bump(), global g; for k = 1:600, g = g + 1; end; y = 0; end
    function y = outer(), x = [0 0]; inner(); y = x + inner(); function z = inner(), for k = 1:600, x = x + 1; end; z = 0; end, end`);
  await notebook.run("global g; g = [0 0]; bump(); before = g + bump();");
  expect(await notebook.value("[before, outer()]")).toEqual([600, 600, 600, 600]);
});

onCpu("long vectors and slices of any length agree too", async (notebook) => {
  await notebook.run(describe);
  for (const length of [200, 1100, 9000]) {
    await notebook.run(`long = sin(1:${length});`);
    const body = `long(2:end) = (long(1:end-1) + long(2:end)) / 2; y = exp(long) + long .^ 3; z = [sum(long), norm(long)];
      a = long(1:k-1) * long(2:k)';`;
    const outcome = (turn) =>
      outcomeOf(notebook, `long = sin(1:${length}); for k = mod(1:300, 200), ${turn} end`, ["long", "y", "z", "a"]);
    expect(await outcome(body)).toEqual(await outcome(`try, ${body} catch problem, rethrow(problem); end;`));
  }
});

onDevice("where all work goes to the device, small matrices in a hot loop do too", async (notebook) => {
  const dispatches = async (turns) => (await notebook.measure(`for k = 1:${turns}, x = [k, 1] * 2; end`)).dispatches;
  expect(await dispatches(300)).toBe(300 * (await dispatches(1)));
});

const subscripted =
  "v(k) v(1:k) v(k:end) r(pick) r(end:-1:1) A(k,:) A(:,k) A(pick,k) A(:) A(pick) A(1:k,1:k) N(:,:,k) v(flags)";
const term = terms(
  `a k t 2 0 v v u r r' A A A' B flags p.v S(k).v C{k} 1:3 [a,k,1] [v,u] [r;r] [t,t] zeros(3,1) ones(k) eye(3) ${subscripted}`,
  "+ + - * * .* .* / ./ \\ .^ < == &",
  "- ~ abs sqrt exp floor sum prod mean max min any all norm size v A g h bumped",
  "dot cross max mod atan2 f",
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
  await holds(100, fc.asyncProperty(fc.array(statement, { minLength: 1, maxLength: 2 }), agrees));
});
