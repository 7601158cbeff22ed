import { readFile } from "node:fs/promises";
import { colors, plotted } from "./figure-probe";
import { expect, test } from "./notebook-page";

const line =
  "plot(gpuArray([0 10]), gpuArray([0 100]), 'r', 'LineWidth', 3); xticks([-5 0 4 10 12]); yticks([0 50 100])";

const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

test("tick labels stand where their values lie, and follow a pan before it ends", async ({ notebook }) => {
  const probe = await plotted(notebook, line);
  const area = await probe.area();
  const placeOf = async (axis, text) => {
    const [x, y] = middleOf(await probe.ticks(axis).getByText(text, { exact: true }).boundingBox());
    return axis === "x" ? (x - area.x) / area.width : 1 - (y - area.y) / area.height;
  };
  await expect(probe.ticks("x")).toHaveText(["0", "4", "10"]);
  expect(await placeOf("x", "4")).toBeCloseTo(0.4, 2);
  expect(await placeOf("y", "50")).toBeCloseTo(0.5, 2);

  await notebook.button("Pan").click();
  await probe.drag([0.8, 0.5], [0.5, 0.5], async () => {
    await expect(probe.ticks("x")).toHaveText(["4", "10", "12"]);
    await expect.poll(() => placeOf("x", "4")).toBeCloseTo(0.1, 2);
    await probe.shows((picture) => picture.has(colors.red, 0.1, 0.4));
  });
  await expect(probe.ticks("x")).toHaveText(["4", "10", "12"]);
});

test("a figure of device data shows, and is exported with its rulers, while Plotly is still loading", async ({
  notebook,
  page,
}) => {
  await page.route(/plotly-cartesian/, () => {});
  const figure = (await notebook.run(line)).getByRole("figure");
  await expect(figure.locator("canvas")).toBeVisible();
  await expect(figure.locator('[data-ruler="y"]')).toHaveText(["0", "50", "100"]);
  await expect(figure.locator(".nsewdrag")).toHaveCount(0);

  await figure.getByRole("button", { name: "Export the figure" }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "SVG" }).click(),
  ]);
  const svg = await readFile(await download.path(), "utf8");
  expect([...svg.matchAll(/<tspan>(\d+)</g)].map(([, text]) => text)).toEqual(["0", "4", "10", "0", "50", "100"]);
  expect(svg.match(/<path /g)).toHaveLength(2);
});

test("a quick run replaces a figure in one step, and leaves no old output once it is done", async ({
  notebook,
  page,
}) => {
  const probe = await plotted(notebook, `if exist('k', 'var'), k = k + 1; else, k = 1; end; disp(k); ${line}`);
  await probe.area();
  // With the page's timers stopped, the run is quick however slow the machine.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await notebook.cell(0).evaluate((cell) => {
    globalThis.seen = new Set();
    new MutationObserver(() => {
      const showing = [...cell.querySelectorAll(".figure canvas")].filter((canvas) =>
        canvas.checkVisibility({ visibilityProperty: true }),
      );
      const text = cell.querySelector(".output-text")?.textContent.trim();
      globalThis.seen.add(`${cell.dataset.cellState}: ${text}, ${showing.length}`);
    }).observe(cell, { subtree: true, childList: true, attributes: true });
  });

  await notebook.cell(0).focus();
  await page.keyboard.press("ControlOrMeta+Enter");

  await expect(notebook.output(0).locator(".output-text")).toHaveText("2");
  await expect(page.locator(".figure")).toHaveCount(1);
  await expect(page.locator(".undrawn")).toHaveCount(0);
  const seen = await page.evaluate(() => [...globalThis.seen]);
  expect(seen).toContain("running: 1, 1");
  expect(
    seen.slice(seen.indexOf("running: 1, 1")).filter((state) => !/^(running: [12]|done: 2), 1$/.test(state)),
  ).toEqual([]);
});
