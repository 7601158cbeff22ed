import { sum } from "d3-array";
import type { Run } from "../../../figure/description/tex";
import { scripts } from "../appearance";
import type { Lettering } from "../rulers";
import type { Composition } from "./composition";

function drawLettering(context: CanvasRenderingContext2D, { labels, outlines = [] }: Lettering, font: string): void {
  for (const { path, color } of outlines) {
    context.strokeStyle = color;
    context.stroke(new Path2D(path));
  }
  for (const { runs, x, y, size, weight, color, rotation } of labels) {
    context.save();
    context.translate(x, y);
    context.rotate((-rotation * Math.PI) / 180);
    Object.assign(context, { fillStyle: color, textBaseline: "middle" });
    const measured = ({ text, script, bold, italic }: Run) => {
      context.font = `${italic ? "italic " : ""}${bold ? 600 : weight} ${script ? size * scripts.scale : size}px ${font}`;
      return context.measureText(text).width;
    };
    let left = -sum(runs, measured) / 2;
    for (const run of runs) {
      const width = measured(run);
      context.fillText(run.text, left, run.script ? scripts[run.script] * size : 0);
      left += width;
    }
    context.restore();
  }
}

async function imageOf(svg: string): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  return image;
}

export async function bitmapOf({ width, height, scale, background, font, layers }: Composition) {
  const size = { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
  const canvas = Object.assign(document.createElement("canvas"), size);
  const context = canvas.getContext("2d", { willReadFrequently: true })!;
  context.fillStyle = background;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(scale, scale);
  for (const layer of layers) {
    const { box } = layer;
    if ("labels" in layer) {
      context.save();
      context.translate(box.left, box.top);
      drawLettering(context, layer, font);
      context.restore();
    } else {
      const image = await ("svg" in layer ? imageOf(layer.svg) : createImageBitmap(layer.picture));
      context.drawImage(image, box.left, box.top, box.width, box.height);
    }
  }
  return canvas;
}
