/** `auto` mode: its decisions under given costs, and what a script then does on the device. */
import { describe, expect, test } from "vitest";
import { calibrate } from "../src/provider/auto/calibration";
import { Planner } from "../src/provider/auto/planner";
import { runTask } from "../src/provider/task";
import { engineFor, liveBytes, withNotebook } from "./notebook";
import { adapters, nextToFree } from "./placement-costs";

const job = (precision, size, more = {}) => {
  const bytes = size * (precision === "single" ? 4 : 8);
  return { precision, elements: size, multiplyAdds: 0, uploadBytes: bytes, resultBytes: bytes, ...more };
};
const product = (precision, order) => job(precision, order ** 2, { multiplyAdds: order ** 3 });
const repeated = (count, ...steps) => Array.from({ length: count }, () => steps).flat();

/** Each job reads the result of the one before. "read" is a builtin that needs it on the host. */
const scripts = {
  "one short chain": repeated(5, job("single", 4e6)),
  "a long time loop in single": repeated(20_000, job("single", 4e6)),
  "a long time loop in double": repeated(20_000, job("double", 4e6)),
  "a time loop on a small grid": repeated(20_000, job("single", 1e4)),
  "one large product": [product("single", 4096)],
  "products in double": repeated(10, product("double", 2048)),
  "a loop that keeps needing the host": repeated(5000, job("single", 4e6), "read"),
  "scalar work after a large product": [product("single", 4096), ...repeated(100_000, job("single", 1))],
};

/** The time that a script takes by the costs, and that it takes on the host alone. */
function simulate(costs, steps) {
  const planner = new Planner(costs);
  const compiled = new Set();
  let [total, hostAlone, lying] = [0, 0, undefined];
  const fetch = (bytes) => ((total += costs.roundTrip + bytes * costs.downloadByte), (lying = undefined));
  for (const step of steps) {
    if (step === "read") {
      if (lying) fetch(lying);
      continue;
    }
    const time = (side) =>
      step.elements * side[step.precision].element + step.multiplyAdds * side[step.precision].multiplyAdd;
    const { precision, elements, multiplyAdds, resultBytes } = step;
    const [isOnDevice, uploadBytes] = [Boolean(lying), lying ? 0 : step.uploadBytes];
    const decision = planner.decide({ precision, elements, multiplyAdds, resultBytes, isOnDevice, uploadBytes });
    if (decision === "toHost") fetch(step.resultBytes);
    if (decision === "toDevice")
      total +=
        step.uploadBytes * costs.uploadByte + (compiled.has(step.precision) ? 0 : 4 * costs.compile[step.precision]);
    if (decision === "toDevice") compiled.add(step.precision);
    if (decision === "toDevice" || lying) lying = step.resultBytes;
    total += lying ? costs.launch + time(costs.device) : time(costs.host);
    hostAlone += time(costs.host);
  }
  if (lying) fetch(lying);
  return hostAlone / total;
}

describe.each(Object.entries(adapters))("with the costs of a %s adapter", (adapter, costs) => {
  test.each(Object.keys(scripts))("%s loses less than 15 per cent", (script) => {
    const speedUp = simulate(costs, scripts[script]);
    if (adapter === "software") expect(speedUp).toBe(1);
    else expect(speedUp).toBeGreaterThan(1 / 1.15);
  });
});

/** Real machines lie far from any one model, so each kind of cost is taken at a fifth and at five times, in every mix. */
function mixesOf({ device, compile, ...costs }) {
  const each = (table, scale) => Object.fromEntries(Object.entries(table).map(([key, value]) => [key, scale(value)]));
  return Array.from({ length: 32 }, (_, mix) => {
    const [map, product, transfer, latency, shader] = [0, 1, 2, 3, 4].map((bit) => ((mix >> bit) & 1 ? 5 : 0.2));
    return {
      host: costs.host,
      device: each(device, ({ element, multiplyAdd }) => ({
        element: map * element,
        multiplyAdd: product * multiplyAdd,
      })),
      compile: each(compile, (time) => shader * time),
      ...{ uploadByte: transfer * costs.uploadByte, downloadByte: transfer * costs.downloadByte },
      ...{ launch: latency * costs.launch, roundTrip: latency * costs.roundTrip },
    };
  });
}

describe.each(["discrete", "integrated"])("with costs up to five times from a %s adapter's", (adapter) => {
  test.each(Object.keys(scripts))("%s loses less than 15 per cent", (script) => {
    const speedUps = mixesOf(adapters[adapter]).map((costs) => simulate(costs, scripts[script]));
    expect(Math.min(...speedUps)).toBeGreaterThan(1 / 1.15);
  });
});

test.each([
  ["discrete", "a long time loop in single", 10],
  ["discrete", "a long time loop in double", 4],
  ["discrete", "one large product", 15],
  ["discrete", "scalar work after a large product", 15],
  ["integrated", "a long time loop in single", 1.5],
  ["integrated", "one large product", 4],
])("a %s adapter speeds up %s at least %d times", (adapter, script, speedUp) => {
  expect(simulate(adapters[adapter], scripts[script])).toBeGreaterThan(speedUp);
});

test("a calibration gives positive costs, and leaves nothing on the device", async () => {
  const engine = await engineFor("auto");
  const before = liveBytes(engine);
  const costs = await runTask(engine, calibrate(64));
  const numbers = (value) => (typeof value === "number" ? value : Object.values(value).flatMap(numbers));
  expect(numbers(costs).filter((cost) => cost > 0 && cost < Infinity)).toHaveLength(14);
  expect(liveBytes(engine)).toBe(before);
});

const script = `rng(1); u = rand(80, 'single'); w = single(magic(80)) / 6400;
  for k = 1:3, u = sin(u) .* 0.5 + w * u / 80 + rand(80, 'single') / 8; end
  top = max(u(:)); total = 0;`;

test("a script that never says gpuArray moves where that is free, and comes back for small work", async () => {
  let expected;
  await withNotebook("cpu", async (notebook) => {
    await notebook.run(script);
    expected = await notebook.value(
      "[sum(u(:)), norm(conv2(u, ones(3)), 'fro'), sum(abs(fft2(u)), 'all'), max(svd(u))]",
    );
  });
  const engine = await engineFor("auto");
  engine.planner = new Planner(nextToFree);
  await withNotebook(engine, async (notebook) => {
    const moved = await notebook.measure(script);
    expect([moved.matmul.count, moved.download_bytes]).toEqual([3, 0]);
    expect(await notebook.value("isgpuarray(u)")).toEqual([0]);
    const small = await notebook.measure("for k = 1:1000, total = total + top * k; end");
    expect(small.dispatches).toBeLessThan(30);
    expect(small.download_bytes).toBeLessThan(30);
    const actual = await notebook.value(
      "[sum(u(:)), norm(conv2(u, ones(3)), 'fro'), sum(abs(fft2(u)), 'all'), max(svd(u))]",
    );
    actual.forEach((value, at) => expect(value / expected[at]).toBeCloseTo(1, 4));
  });
});

test("nothing unpinned goes to a software adapter", async () => {
  const engine = await engineFor("auto");
  if (!engine.device.description.software) engine.planner = new Planner(adapters.software);
  await withNotebook(engine, async (notebook) => {
    const { dispatches } = await notebook.measure("x = rand(700, 'single'); y = exp(x * x / 700) + x;");
    expect(dispatches).toBe(0);
  });
});
