/** Scalar code and the paths for small arrays must give what general code does, errors included. */
import fc from "fast-check";
import { expect } from "vitest";
import { describe, outcomeOf, terms, words } from "./generated-programs";
import { holds } from "./generated";
import { onCpu } from "./notebook";

onCpu("a call on scalars gives what general code does, and has its effects once", async (notebook) => {
  await notebook.run(`function y = root(x), if x == 3, fprintf('three'); end; y = sqrt(x); end
    function y = isOdd(n), y = false; for k = n:-1:1, if k > 0, y = ~y; continue, end; break, end, end
    function y = counted(x), persistent n; n = [n, x]; y = numel(n); end
    function y = through(f, x), y = 0; for k = 1:2, y = y + f(x); end, end
    function y = unset(x), if x > 0, y = nargin; end, end
    function y = depth(n), if n == 0, y = 0; return, end; y = 1 + depth(n - 1); end`);
  const printed = await notebook.run(`p = [2 3]; f = @(x) p(1) * x + p(end); g = @(x) f(x) + root(x); p(1) = 0;
    for k = -1:4, r(k + 2) = root(k); s(k + 2) = g(k); c = counted(k); odd = isOdd(k); end`);
  expect(printed).toBe("threethree");
  expect(await notebook.value("[imag(r(1)), r(6), s(6), c, odd, islogical(odd), depth(3000), unset(1)]")).toEqual([
    1, 2, 13, 6, 0, 1, 3000, 1,
  ]);
  expect(await notebook.value("[through(f, 1), through(@sqrt, -4) / 1i, through([5 6], 2)]")).toEqual([10, 4, 12]);
  expect((await notebook.error("y = unset(0)")).identifier).toBe("MATLAB:unassignedOutputs");
  await notebook.run("function y = root(x), y = 100; end");
  expect(await notebook.value("g(0)")).toEqual([103]);
});

onCpu("a function that gives up has drawn no random number, and reads its inputs as they are", async (notebook) => {
  await notebook.run(`function y = noisy(x), y = rand + randn; if x > 2, y = y + sum([0 0]); end, end
    function y = pick(p, k), switch k, case {1, 2}, y = p.list(k); otherwise, y = p.f(k); end, end`);
  await notebook.run(`rng(3); for k = 1:40, a(k) = noisy(mod(k, 4)); end; after = rand;
    rng(3); for k = 1:40, b(k) = eval('rand + randn'); end`);
  expect(await notebook.value("[isequal(a, b), after == rand]")).toEqual([1, 1]);
  await notebook.run(
    "p.list = [1 2]; p.f = @(x) -x; t = 0; for k = 1:30, p.list(1) = k; t = t + pick(p, mod(k, 3) + 1); end",
  );
  expect(await notebook.value("t")).toEqual([165 + 20 - 30]);
  await notebook.run(
    "function y = swing(n, a, b), if n == 0, y = a(1); elseif mod(n, 2), y = b(2) + swing(n - 1, b, a); else, y = a(2) + swing(n - 1, a, b); end, end",
  );
  expect(await notebook.value("swing(4, [1 10], [100 1000])")).toEqual([10 + 1000 + 1000 + 10 + 1]);
});

onCpu("each level of a recursion has its own inputs, variables, loops and returns", async (notebook) => {
  await notebook.run(`function y = euclid(a, b), if b == 0, y = a; return, end; y = euclid(b, mod(a, b)); end
    function y = ackermann(m, n)
      if m == 0, y = n + 1; elseif n == 0, y = ackermann(m - 1, 1); else, y = ackermann(m - 1, ackermann(m, n - 1)); end
    end
    function y = partitions(n, most)
      y = n == 0;
      for k = 1:most, if k > n, break, end; y = y + partitions(n - k, k); end
    end
    function y = isEven(n), if n == 0, y = true; else, y = ~isEven(n - 1); end, end
    function y = stale(n), if n > 0, kept = n; y = stale(n - 1); else, y = kept; end, end
    function y = rooted(n), if n == 0, y = sqrt(-4); else, y = rooted(n - 1) + n; end, end`);
  const values = "[euclid(1071, 462), ackermann(2, 3), partitions(20, 20), isEven(7), islogical(isEven(6))]";
  expect(await notebook.value(values)).toEqual([21, 9, 627, 0, 1]);
  expect(await notebook.value("[real(rooted(3)), imag(rooted(3))]")).toEqual([6, 2]);
  expect((await notebook.error("stale(2)")).message).toMatch(/kept/);
});

onCpu("in a loop, a test skips what its left side decides, and kinds are kept as elsewhere", async (notebook) => {
  await notebook.run("rng(1); first = rand; rng(1); for k = 1:40, if k | rand, t = conj(k > 0); end, end");
  expect(await notebook.value("[rand == first, strcmp(class(t), class(conj(true)))]")).toEqual([1, 1]);
  const failure = await notebook.error("for k = single(1:300), b = bitand(uint8(7), k); end");
  expect(failure.identifier).toBe("MATLAB:bitOps:outOfRange");
});

onCpu("a loop that writes fields and cells spares every copy", async (notebook) => {
  await notebook.run(`s.n = 0; s.inner.v = zeros(1, 3); s.items = {0, [0 0]}; kept = cell(1, 50);
    for k = 1:50
      s.n = s.n + 1; s.inner.v(2) = k; s.items{1} = k; s.items{2}(2) = k;
      if k == 20, whole = s; elseif k == 30, inner = s.inner; elseif k == 40, items = s.items; end
    end`);
  const values = "[s.n, s.inner.v(2), whole.n, whole.inner.v(2), whole.items{2}(2), inner.v(2), items{1}, items{2}(2)]";
  expect(await notebook.value(values)).toEqual([50, 50, 20, 20, 20, 30, 40, 40]);
});

onCpu("an array keeps its elements while the memory of passing results is reused", async (notebook) => {
  await notebook.run(`u = 1:300; i = 2:299; m = containers.Map();
    for k = 1:20, c{k} = u + k; m(num2str(k)) = u(i + 1) * k; f{k} = @() c{k}(1:200); u(i - 1) = u(i - 1) + 0; end
    j = i + 1; j(1) = 7;`);
  expect(await notebook.value("[c{3}(300), sum(m('2')), sum(f{4}()), u(j(1:2)), max(u(j))]")).toEqual([
    303,
    2 * 45147,
    20900,
    7,
    4,
    300,
  ]);
  expect((await notebook.error("u(i - 2)")).identifier).toBe("MATLAB:badsubscript");
  expect((await notebook.error("u(i + 2)")).identifier).toBe("MATLAB:badsubscript");
});

const scalarTerms = {
  plain: terms(
    "a b t c 2 0.5 0 v(2) v(k) M(k,end) flags(k) word(k) 'b' p.gain p.list(k) numel(v) size(M,k) pi long S(k).x C{k} C{3}(k) numel(p.none) rand randi(3) f(a)",
    "+ - * / ^ \\ < == >= ~= & | && ||",
    "- ~ sqrt abs floor isnan v log logical",
    "mod max min gcd M",
  ),
  typed: terms(
    "a b t c k 2 0.5 300 n n u I(k) U(k) g G(k) p.count",
    "+ - * / .^ < == &",
    "- ~ abs round v int32 uint8 single double real imag sqrt",
    "mod rem max bitand bitxor bitshift",
  ),
  complex: terms(
    "a b k 2 0 z z Z(k) 1i i p.phase t",
    "+ - * / ^ .^ < == &",
    "- abs exp sqrt real imag conj angle log v round isnan",
    "complex max Z",
  ),
};

const scalarTargets = {
  plain: "a t c v(k) v(4) flags(k) word(k) M(2,k) p.gain p.list(k) p.none long S(k).x C{k} C{3}(k)",
  typed: "a n u g I(k) U(k) G(k) v(k) flags(k) p.count C{k}",
  complex: "a z z Z(k) v(k) p.phase C{k} G(k)",
};

const scalars = `a = 3; b = -2; t = true; c = 'a'; long = [1 2]; v = [1 -2 3]; M = [1 2; 3 4]; flags = [true false]; word = 'ab';
  n = int32(7); u = uint8(200); g = single(0.1); I = int32([5 -9]); U = uint8([3 250]); G = single([1.5 0.3]); z = 0.5 - 2i; Z = [2, 1i];
  p = struct('gain', 2, 'list', [2 1], 'none', [], 'count', int32(4), 'phase', 1i); S = struct('x', {1, 2}); C = {4, 5, [6 7]};`;
const scalarNames = "a b t c long v M flags word n u g I U G z Z p S C rand".split(" ");

for (const [family, term] of Object.entries(scalarTerms)) {
  onCpu(`scalar code in loops agrees with general code on ${family} values`, async (notebook) => {
    await notebook.run(describe);
    const target = words(scalarTargets[family]);
    const statement = fc.oneof(
      fc.tuple(target, term).map(([left, value]) => `${left} = ${value};`),
      fc
        .tuple(term, target, term)
        .map(([test, left, value]) => `if ${test}, ${left} = ${value}; else, b = b + 1; end;`),
    );
    const outcome = (code) => outcomeOf(notebook, `clear; rng(1); f = @(x) x + 1; ${scalars} ${code}`, scalarNames);
    // Enough turns for the code to be printed again, for the kinds that the first turns bring about.
    const turns = [1, 2, 1, 2, 1, 2, 1, 2, 1, 2];
    const agrees = async (statements) => {
      const body = statements.join(" ");
      const unrolled = turns.map((k) => `k = ${k}; ${body}`).join(" ");
      expect(await outcome(`for k = [${turns}], ${body} end`)).toEqual(await outcome(unrolled));
    };
    await holds(60, fc.asyncProperty(fc.array(statement, { minLength: 1, maxLength: 3 }), agrees));
  });
}

onCpu(
  "small arrays are indexed, joined and multiplied as pinned ones are, which take no short cut",
  async (notebook) => {
    await notebook.run(describe);
    const subscript = words(
      ": 1 2 end 0 1:2 2:end end:-1:1 1:2:3 2:5 3:2 [2,1] [1;1;2] [1,2;2,1] [true,false] [false;true;true] 1.5 mask",
    );
    const subscripts = fc.array(subscript, { minLength: 1, maxLength: 3 }).map((list) => list.join(", "));
    const names = ["row", "column", "A", "N", "bytes", "mask"];
    const operand = fc.oneof(
      words(`${names.join(" ")} 7 true [] A' row'`),
      fc.tuple(fc.constantFrom(...names), subscripts).map(([name, list]) => `${name}(${list})`),
    );
    const value = fc.oneof(
      operand,
      fc.tuple(operand, words(", ;"), operand).map((parts) => `[${parts.join(" ")}]`),
      fc.tuple(operand, words("* + .*"), operand).map((parts) => parts.join(" ")),
    );
    const target = fc.oneof(
      fc.constant("y"),
      fc.tuple(fc.constantFrom(...names), subscripts).map(([name, list]) => `${name}(${list})`),
    );
    const arrays =
      "[1 2 3] + 0; [4; 5; 6] + 0; magic(3) - 4; reshape(1:8, 2, 2, 2) - 1; uint8([1 2; 3 4]); magic(3) > 4".split(
        /; (?=[[a-z])/,
      );
    const outcome = (place, code) => {
      // The first write makes each writable in place.
      const setUp = names.map((name, at) => `${name} = ${place}(${arrays[at]}); ${name}(1) = ${name}(1);`).join("");
      return outcomeOf(notebook, `y = 0; ${setUp} ${code}`, ["y", ...names]);
    };
    const agrees = async (left, right) => {
      expect(await outcome("", `${left} = ${right};`)).toEqual(await outcome("gpuArray", `${left} = ${right};`));
    };
    await holds(200, fc.asyncProperty(target, value, agrees));
  },
);
