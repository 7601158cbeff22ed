/** What each kind reads back, counted at WebGPU's own entry and not by the product's telemetry. */
import { commonKinds, deviceData, otherKinds } from "../test/figure-kinds";
import { plotted, watchDevice } from "./figure-probe";
import { expect, test } from "./notebook-page";

const kinds = [...commonKinds.map((call) => [call, 1]), ...otherKinds];

for (const [call, marks] of kinds.filter((_, at) => process.env.EIGENBOOK_FULL || at % 20 === 1)) {
  test(`${call} reads back at most 256 bytes a mark, and none for a zoom or an orbit`, async ({ notebook, page }) => {
    const counts = await watchDevice(notebook);
    const probe = await plotted(notebook, `${deviceData.replace("\n", "")} ${call};`);
    const canvas = probe.figure.locator("canvas");
    const before = await canvas.screenshot();
    const { bytes, submissions } = await counts();
    expect(submissions).toBeGreaterThan(0);
    expect(bytes).toBeLessThanOrEqual(256 * marks);

    await probe.drag([0.3, 0.3], [0.6, 0.5]);
    // A pointer that rests on the plot would ask for the value under it.
    await page.mouse.move(0, 0);
    await expect.poll(async () => (await canvas.screenshot()).equals(before)).toBe(false);
    await probe.drawn();
    const zoom = await counts();
    expect(zoom.submissions).toBeGreaterThan(0);
    expect(zoom.bytes).toBe(0);
  });
}
