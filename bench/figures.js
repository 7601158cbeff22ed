// The time to a first picture and to a zoom, beside plotly.js alone in the same browser. Each side has its data ready
// and its code loaded, and has drawn a small figure of the same kind. A first picture is drawn where there is none.
// Of plotly.js's trace types, the fastest counts.
import { inBrowser, serving } from "./browser.js";
import { clearPlotly, makeTrace, timeEigenbook, timePlotly } from "./figure-clocks.js";
import { inProject, isChosen, printTable } from "./timing.js";

const line = {
  data: "x = gpuArray(single(0:n-1)); y = sin(20*x/n) + 0.3*rand(1, n, 'single', 'gpuArray');",
  plot: "plot(x, y)",
  types: ["scatter", "scattergl"],
  small: 50_000,
};
const grid = { data: "t = gpuArray(single(0:n-1)) / n; Z = sin(20*t) .* cos(14*t.');", small: 128 };

const workloads = {
  "Line of 10^6": { ...line, n: 1e6 },
  "Line of 10^7": { ...line, n: 1e7 },
  "Image, 2048 × 2048": { ...grid, n: 2048, plot: "imagesc(Z); colorbar", types: ["heatmap"] },
  "Surface, 512 × 512": {
    ...grid,
    n: 512,
    plot: "surf(Z); shading interp; colorbar",
    types: ["surface"],
    isScene: true,
  },
};

const trials = 5;

/** Each side rests this long before a clock starts, for its earlier painting to end and the notebook to keep its picture. */
const rest = 2500;

/** A side that has taken this long stops, and keeps the trials that it has finished. */
const patience = 90_000;

function zoomOf({ n, isScene }, trial) {
  const half = (0.25 - trial / 50) * n;
  if (isScene) return { "scene.camera.eye": { x: 1.1 - trial / 10, y: 1.1, z: 1.1 } };
  return { "xaxis.range[0]": n / 2 - half, "xaxis.range[1]": n / 2 + half };
}

/** The least time of each kind, or Infinity if none finished. */
async function bestOf(workload, time) {
  const best = [Infinity, Infinity];
  const running = (async () => {
    for (let trial = 0; trial < trials; trial++) {
      for (const [kind, zoom] of [undefined, zoomOf(workload, trial)].entries())
        best[kind] = Math.min(best[kind], await time(zoom));
    }
  })();
  let timer;
  await Promise.race([running, new Promise((resolve) => (timer = setTimeout(resolve, patience)))]);
  clearTimeout(timer);
  // Closing the page ends a trial that is still going.
  running.catch(() => {});
  return best;
}

async function clearOutputs(page) {
  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("Clear all outputs");
  await page.getByRole("option", { name: "Cell Clear all outputs" }).click();
  await page.getByRole("figure").waitFor({ state: "detached" });
}

async function ours(page, url, workload) {
  const { data, plot, n, small, isScene } = workload;
  await page.goto(url);
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open", exact: true }).click();
  const source = `%%\nn = ${small}; ${data}\n%%\nfigure; ${plot}\n%%\nn = ${n}; ${data}`;
  await (await choosing).setFiles({ name: "figure.m", mimeType: "text/plain", buffer: Buffer.from(source) });
  const cells = page.locator("[data-cell-state]");
  await cells.filter({ hasText: plot }).waitFor();
  await page.getByRole("button", { name: "Run all" }).click();
  await page.locator('[data-cell-state="done"]').nth(2).waitFor({ timeout: patience });
  return bestOf(workload, async (zoom) => {
    if (!zoom) await clearOutputs(page);
    await cells.nth(1).focus();
    await page.waitForTimeout(rest);
    return page.evaluate(timeEigenbook, { zoom, isScene });
  });
}

async function alone(page, workload, type) {
  await page.setContent("<div></div>");
  await page.addScriptTag({ path: inProject("node_modules/plotly.js/dist/plotly.min.js") });
  await page.evaluate(makeTrace, { type, n: workload.small });
  await page.evaluate(timePlotly, {});
  await page.evaluate(makeTrace, { type, n: workload.n });
  return bestOf(workload, async (zoom) => {
    if (!zoom) await page.evaluate(clearPlotly);
    await page.waitForTimeout(rest);
    return page.evaluate(timePlotly, { zoom });
  });
}

const shown = (time) => (time < Infinity ? time.toFixed(0) : `none in ${patience / 1000} s`);

export async function figures(adapter) {
  if (!adapter) return console.log("\nThe figures suite needs an adapter.");
  const rows = [];
  await serving(process.env.EIGENBOOK_SITE ?? inProject("dist/site"), async (url) => {
    for (const [name, workload] of Object.entries(workloads).filter(([name]) => isChosen(name))) {
      const own = await inBrowser(adapter, (page) => ours(page, url, workload));
      const peers = [];
      for (const type of workload.types) peers.push(await inBrowser(adapter, (page) => alone(page, workload, type)));
      for (const [kind, action] of ["first picture", "zoom"].entries()) {
        const times = peers.map((best) => best[kind]);
        const fastest = Math.min(...times);
        const ratio = fastest < Infinity ? (fastest / own[kind]).toFixed(1) : "";
        rows.push([
          `${name}: ${action}`,
          shown(own[kind]),
          shown(fastest),
          workload.types[times.indexOf(fastest)],
          ratio,
        ]);
      }
    }
  });
  printTable(["Singles", "Eigenbook (ms)", "plotly.js (ms)", "Its trace", "Ratio"], rows);
}
