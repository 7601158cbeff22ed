import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { resetTelemetry, telemetryOf } from "../src/provider/telemetry";
import { connect } from "./figure-fixture";
import { deviceData, otherKinds } from "./figure-kinds";
import { full, onCpu, onDevice } from "./notebook";

onCpu("each cell of the gallery shows one figure, with no warning", async (notebook) => {
  const page = connect(notebook);
  const [, , ...cells] = readFileSync("examples/gallery.m", "utf8").split("%%\n");
  expect(cells.length).toBeGreaterThan(9);
  for (const [at, code] of cells.entries()) {
    const shown = await page.run(`cell ${at}`, code);
    expect(shown.map(Boolean), code).toEqual([true]);
  }
  expect(await notebook.run("fprintf('%s', lastwarn)")).toBe("");
});

onDevice("faces, volumes, round axes and second rulers read back at most 256 bytes a mark", async (notebook) => {
  const page = connect(notebook);
  await notebook.run(deviceData);
  for (const [call, marks] of full ? otherKinds : otherKinds.slice(0, 5)) {
    resetTelemetry(notebook.kernel.engine);
    const [{ traces }] = await page.run("a", `clf; ${call}`);
    const { download_bytes, host_fallbacks } = telemetryOf(notebook.kernel.engine);
    expect([traces, host_fallbacks], call).toEqual([undefined, 0]);
    expect(download_bytes, call).toBeLessThanOrEqual(256 * marks);
  }
});
