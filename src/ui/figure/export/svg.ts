/** Built as elements and then serialized, so no label can become markup. */
import { scriptStep, scripts } from "../appearance";
import type { Label } from "../labels";
import type { Composition, Layer } from "./composition";

function element(
  name: string,
  attributes: Record<string, string | number | undefined>,
  ...children: (Node | string)[]
) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) if (value !== undefined) node.setAttribute(key, String(value));
  node.append(...children);
  return node;
}

/** XML cannot hold these. */
// eslint-disable-next-line no-control-regex
const withoutControls = (text: string) => text.replace(/[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g, "");

function textOf({ runs, x, y, size, weight, color, rotation }: Label): Element {
  const spans = runs.map((run, at) => {
    const style = {
      dy: scriptStep(runs, at) * size || undefined,
      "font-size": run.script && size * scripts.scale,
      "font-weight": run.bold ? 600 : undefined,
      "font-style": run.italic ? "italic" : undefined,
    };
    return element("tspan", style, withoutControls(run.text));
  });
  const transform = `translate(${x} ${y}) rotate(${-rotation})`;
  // Editors differ over `dominant-baseline`, so the baseline is placed instead.
  return element(
    "text",
    { transform, y: 0.36 * size, "font-size": size, "font-weight": weight, fill: color },
    ...spans,
  );
}

const dataUrlOf = (blob: Blob) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });

async function nodeOf(layer: Layer, font: string): Promise<Element> {
  const { left: x, top: y, width, height } = layer.box;
  if ("picture" in layer) {
    const image = element("image", { x, y, width, height, preserveAspectRatio: "none" });
    image.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", await dataUrlOf(layer.picture));
    return image;
  }
  const transform = `translate(${x} ${y})`;
  if ("labels" in layer) {
    const style = { "font-family": font, "text-anchor": "middle", style: "white-space: pre" };
    const paths = (layer.outlines ?? []).map(({ path, color }) => element("path", { d: path, stroke: color }));
    return element("g", { transform, ...style }, ...paths, ...layer.labels.map(textOf));
  }
  const frame = new DOMParser().parseFromString(withoutControls(layer.svg), "image/svg+xml").documentElement;
  return element("g", { transform }, ...frame.children);
}

export async function svgOf({ width, height, background, font, layers }: Composition): Promise<string> {
  const nodes = await Promise.all(layers.map((layer) => nodeOf(layer, font)));
  const backdrop = element("rect", { width, height, fill: background });
  const root = element("svg", { width, height, viewBox: `0 0 ${width} ${height}` }, backdrop, ...nodes);
  return new XMLSerializer().serializeToString(root);
}
