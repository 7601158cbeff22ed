import { expect } from "vitest";
import { resetTelemetry, telemetryOf } from "../src/provider/telemetry";
import { connect } from "./figure-fixture";
import { commonKinds, deviceData } from "./figure-kinds";
import { onCpu, onDevice, onEachBackend } from "./notebook";

/** Runs code, and gives the x and the y of each primitive that it draws. */
function vertices(notebook) {
  const page = connect(notebook);
  const rounded = ({ values }) => Array.from(values, (value) => Number(value.toFixed(9)));
  return async (code) => (await page.run("a", code))[0].traces.map(({ at }) => at.slice(0, 2).map(rounded));
}

onCpu("stems, stairs, error bars and arrows have their vertices where the data says", async (notebook) => {
  const drawn = vertices(notebook);
  expect((await drawn("stem([4 6], int8([2 -3]), 'BaseValue', 1)"))[0]).toEqual([
    [4, 4, NaN, 6, 6, NaN],
    [1, 2, NaN, 1, -3, NaN],
  ]);
  expect(await drawn("stairs([1 2 4], [5 6 7])")).toEqual([
    [
      [1, 2, 2, 4, 4, 4],
      [5, 5, 6, 6, 7, 7],
    ],
  ]);
  expect((await drawn("errorbar(1, uint8(2), 3, 4)"))[1]).toEqual([
    [1, 1, NaN],
    [-1, 6, NaN],
  ]);
  expect((await drawn("errorbar(1, 2, 3, 'horizontal')"))[1]).toEqual([
    [-2, 4, NaN],
    [2, 2, NaN],
  ]);
  expect(await drawn("quiver(1, 1, 1, 0, 0)")).toEqual([
    [
      [1, 2, 1.67, NaN, 2, 1.67, NaN],
      [1, 1, 0.89, NaN, 1, 1.11, NaN],
    ],
  ]);
  const [[x]] = await drawn("quiver([0 6], [0 8], 100 * ones(2), zeros(2))");
  expect(x[1] - x[0]).toBe(4.5);
});

onCpu(
  "bars fit the closest spacing, stack by sign, and stand on the floor of a logarithmic ruler",
  async (notebook) => {
    const drawn = vertices(notebook);
    expect((await drawn("barh([3 1], [5 NaN], 0.5)"))[0]).toEqual([
      [0, 5, 5, 0, 0, NaN, 0, 0, 0, 0, 0, NaN],
      [2.5, 2.5, 3.5, 3.5, 2.5, NaN, 0.5, 0.5, 1.5, 1.5, 0.5, NaN],
    ]);
    expect((await drawn("bar(1, [2 -1 3], 'stacked')")).map(([, y]) => y.slice(0, 2))).toEqual([
      [0, 2],
      [0, 2],
      [0, -1],
      [0, -1],
      [2, 5],
      [2, 5],
    ]);
    expect((await drawn("bar(100); set(gca, 'YScale', 'log')"))[0][1]).toEqual([1, 2, 2, 1, 1, NaN]);
    expect((await drawn("area([1 2; 3 4])"))[2]).toEqual([
      [2, 1, 1, 2, 2],
      [3, 1, 3, 7, 3],
    ]);
  },
);

onCpu("without a device, many stems are thinned whole", async (notebook) => {
  const [[x, y]] = await vertices(notebook)("stem(ones(1, 70000))");
  expect(x.length).toBeLessThan(3 * 70000);
  expect(y.every((value, at) => Object.is(value, [0, 1, NaN][at % 3]))).toBe(true);
});

onEachBackend("histogram gives an edge to the bin above it, and hist to the bin below", async (notebook) => {
  await notebook.run("x = gpuArray(single([0 1 1 2 3 NaN 7])); h = histogram(x, [0 1 3]);");
  expect(await notebook.value("[h.Values, hist(x, [0.5 1.5])]")).toEqual([1, 4, 3, 3]);
  await notebook.run("h = histogram(x(1:4), 'Normalization', 'probability');");
  expect(await notebook.value("[h.BinEdges, h.Values]")).toEqual([-0.5, 0.5, 1.5, 2.5, 0.25, 0.5, 0.25]);
});

onCpu("automatic bins hold all the finite data", async (notebook) => {
  for (const options of ["", ", 7", ", 'BinWidth', 0.1", ", 'BinMethod', 'sqrt'"]) {
    await notebook.run(`h = histogram([sin(1:999), 0.3, Inf]${options});`);
    expect(await notebook.value("sum(h.Values)"), options).toEqual([1000]);
  }
});

onCpu("the contour matrix joins segments into closed and open lines", async (notebook) => {
  await notebook.run("C = contour([0 0 0; 0 2 0; 0 0 0], [1 1]); D = contour([0 2; 0 2; 0 2], 1);");
  expect(await notebook.value("[C(:, 1)', C(:, 2)' == C(:, end)', sum(abs(C(:, 2:end) - 2))]")).toEqual([
    1, 5, 1, 1, 0.5, 0.5, 0.5, 0.5, 0.5,
  ]);
  expect(await notebook.value("[D(:, 1), sort(D(:, 2:end), 2)]")).toEqual([1, 3, 1.5, 1, 1.5, 2, 1.5, 3]);
});

onCpu("empty, missing and constant data give every kind finite limits", async (notebook) => {
  const page = connect(notebook);
  const calls = [
    "stem(v)",
    "stairs(v)",
    "bar(v)",
    "area(v)",
    "histogram(v)",
    "hist(v)",
    "scatter(v, v)",
    "errorbar(v, v)",
    "fill(v, v, 'r')",
    "plot3(v, v, v)",
    "quiver(v, v)",
    "loglog(v)",
    "imshow(v)",
  ];
  for (const data of ["[]", "5", "[NaN NaN]", "[0 0]"]) {
    for (const call of calls) {
      const [{ rulers }] = await page
        .run("a", `v = ${data}; ${call}`)
        .catch((error) => expect.fail(`${call} of ${data}: ${error}`));
      expect(
        rulers.every(({ limits: [low, high] }) => low < high && Number.isFinite(high - low)),
        `${call} of ${data}`,
      ).toBe(true);
    }
  }
});

onCpu("data that does not fit a kind is explained", async (notebook) => {
  const mistakes = {
    "scatter(1:3, 1:3, [1 2])": /Size must be/,
    "scatter(1:4, 1:4, 9, [1 2])": /Color must be/,
    "plot3(1:3, 1:3, 1:2)": /same length/,
    "plot3(1:3, 1:3)": /takes 3 numeric arrays/,
    "errorbar(1:3, 1:3, 1:2)": /same length/,
    "quiver(ones(2), ones(3))": /same size/,
    "fill(1:3, 1:3, 'q')": /not a colour/,
    "histogram(1:3, [2 1])": /increase/,
    "histogram(1:3, 'BinWidth', 1e-9)": /at most 65536 bins/,
    "contour(1:3)": /2-by-2/,
  };
  for (const [code, message] of Object.entries(mistakes))
    expect((await notebook.error(code)).message, code).toMatch(message);
});

onDevice("every kind reads back at most 256 bytes a mark", async (notebook) => {
  const page = connect(notebook);
  await notebook.run(deviceData);
  for (const call of commonKinds) {
    resetTelemetry(notebook.kernel.engine);
    const [{ traces }] = await page.run("a", `clf; ${call}`);
    const { download_bytes, host_fallbacks } = telemetryOf(notebook.kernel.engine);
    expect([traces, host_fallbacks], call).toEqual([undefined, 0]);
    expect(download_bytes, call).toBeLessThanOrEqual(256);
  }
});

onCpu("faces take their corners and colours from the vertices that they name", async (notebook) => {
  const [{ traces }] = await connect(notebook).run(
    "a",
    "patch('Faces', [1 2 3 NaN; 2 4 3 1], 'Vertices', [0 0; 1 0; 0 1; 5 5], 'FaceVertexCData', [10; 20; 30; 40], 'FaceColor', 'interp')",
  );
  expect([...traces[0].at[0].values]).toEqual([0, 1, 0, 0, 1, 5, 0, 0]);
  expect([...traces[0].values.values]).toEqual([10, 20, 30, 10, 20, 40, 30, 10]);
});

onCpu("polar axes turn angles and radii into places, from their zero and in their direction", async (notebook) => {
  const drawn = vertices(notebook);
  const places = async (code) => (await drawn(code)).at(-1).map((values) => values.map((value) => value + 0));
  expect(await places("polarplot([0 pi/2], [1 2])")).toEqual([
    [1, 0],
    [0, 2],
  ]);
  expect(
    await places(
      "polarplot([0 pi/2 0], [2 3 9]); set(gca, 'ThetaZeroLocation', 'top', 'ThetaDir', 'clockwise'); rlim([1 4])",
    ),
  ).toEqual([
    [0, 2, NaN],
    [1, 0, NaN],
  ]);
});

onCpu("an isosurface of the distance from a point is a closed sphere", async (notebook) => {
  await notebook.run(`[X, Y, Z] = meshgrid(-2:0.5:2, -3:0.5:2, 2:-0.5:-2); [F, V] = isosurface(X, Y, Z, sqrt(X.^2 + Y.^2 + Z.^2), 1.3);
    radii = sqrt(sum(V.^2, 2));`);
  const [least, most, euler] = await notebook.value("[min(radii), max(radii), size(V, 1) - size(F, 1) / 2]");
  expect([least > 1.2, most <= 1.3 + 1e-9, euler]).toEqual([true, true, 2]);
});

onCpu("a streamline of a rotation keeps its radius, and a slice of a linear field is exact", async (notebook) => {
  await notebook.run("[X, Y] = meshgrid(-2:0.5:2); h = streamline(X, Y, -Y, X, 1, 0, [0.1 200]);");
  expect(await notebook.value("[numel(h.XData), max(abs(hypot(h.XData, h.YData) - 1)) < 1e-3]")).toEqual([200, 1]);
  await notebook.run(
    "[X, Y, Z] = meshgrid([0 1 4], [2 0], 1:4); h = slice(X, Y, Z, X + 10*Y + 100*Z, 2.5, 0.5, 3.25);",
  );
  for (const at of [1, 2, 3]) {
    await notebook.run(`s = h(${at});`);
    expect(await notebook.value("max(abs(s.CData - s.XData - 10*s.YData - 100*s.ZData), [], 'all')")).toEqual([0]);
  }
});

onCpu("a function is plotted from text, from a handle for scalars only, and without its poles", async (notebook) => {
  await notebook.run(
    "a = ezplot('t^2', [0 2]); y = a.YData(end); b = fplot(@(x) max([x, 1]), [0 3]); z = b.YData([1 end]); fplot(@tan)",
  );
  expect(await notebook.value("[y, z, max(abs(ylim)) < 30]")).toEqual([4, 1, 3, 1]);
});

onCpu("empty and constant data give the three-dimensional and round kinds finite limits", async (notebook) => {
  const page = connect(notebook);
  const calls = [
    "polarplot(v)",
    "polar(v, v)",
    "bar3(v)",
    "stem3(v)",
    "spy(v)",
    "histogram2(v, v)",
    "compass(v, v)",
    "rose(v)",
    "waterfall([v; v] * ones(numel(v), 2))",
    "quiver3(v, v, v, v)",
  ];
  for (const data of ["[]", "[NaN NaN]", "[0 0]"]) {
    for (const call of calls) {
      const [{ rulers }] = await page
        .run("a", `v = ${data}; ${call}`)
        .catch((error) => expect.fail(`${call} of ${data}: ${error}`));
      expect(
        rulers.every(({ limits: [low, high] }) => low < high && Number.isFinite(high - low)),
        `${call} of ${data}`,
      ).toBe(true);
    }
  }
});

onCpu("one bar can be given a colour of its own", async (notebook) => {
  const [{ traces }] = await connect(notebook).run(
    "a",
    "b = bar([4 5]); b.FaceColor = 'flat'; b.CData(2, :) = [1 0 0];",
  );
  expect([...traces[0].values.values].filter((_, at) => at % 4 === 0)).toEqual([0, 1, 0.447, 0, 0.741, 0]);
});
