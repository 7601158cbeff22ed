import { figureCases, workloads } from "./figure-cases";
import { colors, isNear, Picture, plotted, watchDevice } from "./figure-probe";
import { expect, test } from "./notebook-page";

for (const [name, code] of Object.entries(workloads)) {
  test(`${name} is drawn with at most 256 bytes read back, and none for a zoom or an orbit`, async ({ notebook }) => {
    const counts = await watchDevice(notebook);
    const probe = await plotted(notebook, code);
    await probe.shows((picture) => picture.colorful > 0.05);
    await expect(probe.figure.locator("canvas")).toHaveCount(1);
    const { bytes } = await counts();
    // The limits do cross, so none at all would mean that the count is blind.
    expect(bytes).toBeGreaterThan(0);
    expect(bytes).toBeLessThanOrEqual(256);

    const canvas = probe.figure.locator("canvas");
    const before = await canvas.screenshot();
    await probe.drag([0.3, 0.3], [0.6, 0.5]);
    await expect.poll(async () => (await canvas.screenshot()).equals(before)).toBe(false);
    await probe.shows((picture) => picture.colorful > 0.01);
    const zoom = await counts();
    expect(zoom.submissions).toBeGreaterThan(0);
    expect(zoom.bytes).toBe(0);
  });
}

figureCases(test, 0);

test("an idle figure submits nothing", async ({ notebook, page }) => {
  const counts = await watchDevice(notebook);
  const probe = await plotted(notebook, "surf(gpuArray([1 2; 3 4]))");
  // Saving waits for the figure's picture, which is the last thing that a run asks for.
  await notebook.save();
  async function expectIdle() {
    await counts();
    await page.evaluate(async () => {
      for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame);
    });
    expect(await counts()).toEqual({ bytes: 0, submissions: 0 });
  }
  await expectIdle();

  // A pointer that rests asks for its value once.
  await probe.figure.hover();
  await expect(probe.figure.getByRole("tooltip")).toBeVisible();
  await expectIdle();
});

test("a band of noise is inked evenly, a zoom redraws only the rulers, and a re-run keeps the figure's room", async ({
  notebook,
  page,
}) => {
  const probe = await plotted(
    notebook,
    "if exist('y', 'var'), input(''); end; y = gpuArray(single(mod(1:2e4, 2))); y(1e4:12e3) = NaN; plot(y); axis([0 2e4 -1 2])",
  );
  const picture = await probe.picture();
  for (const up of [0.35, 0.5, 0.65]) expect(picture.at(0.25, up)).toEqual(colors.blue);
  for (const [across, up] of [
    [0.55, 0.5],
    [0.25, 0.7],
  ])
    expect(picture.at(across, up)).toEqual(colors.white);

  const frame = probe.figure.locator(".figure-frame");
  await frame.evaluate((graph) => graph.on("plotly_react", () => (graph.dataset.reacted = "yes")));
  await probe.drag([0.47, 0.5], [0.63, 0.5]);
  await expect(probe.ticks("x").filter({ hasText: /^10500$/ })).toHaveCount(1);
  await expect(frame).not.toHaveAttribute("data-reacted");

  const { height } = (await notebook.output(0).boundingBox())!;
  await page.locator("[data-cell-state]").first().focus();
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.locator(".figure")).toHaveCount(0);
  expect((await notebook.output(0).boundingBox())!.height).toBe(height);
});

test("translucent faces are blended by their depth, whatever their order in the data", async ({ notebook }) => {
  // Each has its near face, the red one, first.
  const probe = await plotted(
    notebook,
    `surf([0 1; 0 1; 0 1; 0 1], [0 0; 0 0; 1 1; 1 1], gpuArray(single([0 0; 1 1; 1 1; 0 0])), [1 1; 1 1; 2 2; 2 2]);
patch([1 1; 2 2; 2 2; 1 1], [0 1; 0 1; 0 1; 0 1], [0 0; 0 0; 1 1; 1 1], [1 2]);
colormap([1 0 0; 0 1 0]); alpha(0.75); lighting none; view(0, 0); axis tight off`,
  );
  const picture = Picture.of(await probe.figure.locator("canvas").screenshot());
  for (const across of [0.4, 0.6]) expect(isNear(picture.at(across, 0.5), [207, 64, 16])).toBe(true);
});

test("small host data is Plotly's SVG", async ({ notebook }) => {
  const { figure } = await plotted(notebook, "plot(1:10)");
  await expect(figure.locator("path.js-line")).toHaveCount(1);
  await expect(figure.locator("canvas")).toHaveCount(0);
});

test.describe("on a dense screen", () => {
  test.use({ deviceScaleFactor: 2 });

  test("the canvas has a pixel for each of the screen's", async ({ notebook }) => {
    const probe = await plotted(notebook, "imagesc(gpuArray([1 2])); colormap([1 0 0; 0 1 0])");
    await probe.shows((picture) => isNear(picture.at(0.49, 0.5), colors.red));
    const density = () => probe.figure.locator("canvas").evaluate((canvas) => canvas.width / canvas.clientWidth);
    await expect.poll(density).toBe(2);
  });
});
