// These run in the page. Each gives milliseconds, up to the frame after the one that shows the result.
/* global document, Plotly, requestAnimationFrame, MutationObserver, KeyboardEvent, WheelEvent */

/** Runs the selected cell, or zooms its figure, and waits until the kernel has drawn it and the page has framed it. */
export async function timeEigenbook({ zoom, isScene }) {
  const layers = () => document.querySelector("[role=figure] .figure-layers");
  const drawn = new Promise((resolve) => {
    const changes = new MutationObserver(() => {
      if (layers()?.ariaBusy !== "false") return;
      changes.disconnect();
      resolve();
    });
    changes.observe(document.body, { subtree: true, attributeFilter: ["aria-busy"] });
  });
  const start = performance.now();
  if (!zoom) {
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true }));
  } else if (isScene) {
    const { x, y, width, height } = layers().getBoundingClientRect();
    const wheel = { deltaY: -60, ctrlKey: true, cancelable: true, clientX: x + width / 2, clientY: y + height / 2 };
    document.querySelector(".figure-scene").dispatchEvent(new WheelEvent("wheel", wheel));
  } else {
    await Plotly.relayout(document.querySelector(".figure-frame"), zoom);
  }
  await drawn;
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  const failure = document.querySelector(".figure-failure");
  if (failure) throw new Error(failure.textContent);
  return performance.now() - start;
}

/** The same data as the cells make, in typed arrays. */
export function makeTrace({ type, n }) {
  const row = (value) => Float32Array.from({ length: n }, (_, at) => value(at));
  const grid = () => Array.from({ length: n }, (_, y) => row((x) => Math.sin((20 * x) / n) * Math.cos((14 * y) / n)));
  globalThis.trace = type.startsWith("scatter")
    ? { type, mode: "lines", x: row((at) => at), y: row((at) => Math.sin((20 * at) / n) + 0.3 * Math.random()) }
    : { type, z: grid() };
}

export const clearPlotly = () => Plotly.purge(document.querySelector("div"));

export async function timePlotly({ zoom }) {
  const graph = document.querySelector("div");
  const start = performance.now();
  await (zoom
    ? Plotly.relayout(graph, zoom)
    : Plotly.newPlot(graph, [{ ...globalThis.trace }], { width: 760, height: 456 }));
  await new Promise(requestAnimationFrame);
  // WebGL only queues its work, and reading a pixel waits for it.
  for (const canvas of graph.querySelectorAll(".gl-canvas-context, .gl-container > div canvas")) {
    const gl = canvas.getContext("webgl");
    gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}
