/** Looks at a figure from outside: at the pixels of a screenshot, and at what the kernel asks of the device. */
import type { Locator } from "@playwright/test";
import { decode } from "fast-png";
import { expect, type NotebookPage } from "./notebook-page";

export const colors = {
  blue: [0, 114, 189],
  red: [255, 0, 0],
  green: [0, 255, 0],
  white: [255, 255, 255],
  black: [0, 0, 0],
};

export const isNear = (a: number[], b: number[]) => a.every((part, channel) => Math.abs(part - b[channel]) < 48);

export class Picture {
  constructor(readonly image) {}

  static of(png: Buffer) {
    return new Picture(decode(png));
  }

  pixel(x: number, y: number): number[] {
    const at = (y * this.image.width + x) * this.image.channels;
    return [...this.image.data.subarray(at, at + 3)];
  }

  /** By fractions of the plot area, from its bottom left. */
  at(across: number, up: number): number[] {
    return this.pixel(Math.floor(across * this.image.width), Math.floor((1 - up) * this.image.height));
  }

  /** Whether a colour lies within two pixels of a place. */
  has(color: number[], across: number, up: number): boolean {
    const [steps, { width, height }] = [[-2, -1, 0, 1, 2], this.image];
    return steps.some((x) => steps.some((y) => isNear(this.at(across + x / width, up + y / height), color)));
  }

  /** The fraction of the pixels that pass a test. */
  share(test: (color: number[]) => boolean): number {
    const { width, height } = this.image;
    let count = 0;
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) count += Number(test(this.pixel(x, y)));
    return count / (width * height);
  }

  get colorful(): number {
    return this.share((color) => Math.max(...color) - Math.min(...color) > 60);
  }
}

export class FigureProbe {
  constructor(readonly figure: Locator) {}

  async drawn() {
    await this.figure.scrollIntoViewIfNeeded();
    await expect(this.figure.locator('[aria-busy="false"]')).toBeVisible();
    await expect(this.figure.locator(".figure-failure")).toHaveCount(0);
  }

  /** The plot area on the page. In 2-D it is Plotly's own, so a canvas that is out of line with it fails the tests. */
  async area() {
    await this.drawn();
    return (await this.figure.locator(".nsewdrag, .figure-scene, .gl-container canvas").first().boundingBox())!;
  }

  async picture() {
    return Picture.of(await this.figure.page().screenshot({ clip: await this.area() }));
  }

  /** Waits until a test of the picture passes. */
  async shows(test: (picture: Picture) => boolean) {
    await expect.poll(async () => test(await this.picture()), { message: String(test) }).toBe(true);
  }

  /** Between two places given as fractions of the plot area, from its bottom left. */
  async drag(from: number[], to: number[], beforeRelease = async () => {}) {
    const { x, y, width, height } = await this.area();
    const { mouse } = this.figure.page();
    await mouse.move(x + from[0] * width, y + (1 - from[1]) * height);
    await mouse.down();
    await mouse.move(x + to[0] * width, y + (1 - to[1]) * height, { steps: 4 });
    await beforeRelease();
    await mouse.up();
  }

  /** Slower than Plotly's own timer allows, as a reader's may be. */
  async doubleClick() {
    const { x, y, width, height } = await this.area();
    await this.figure.page().mouse.dblclick(x + width / 2, y + height / 2, { delay: 150 });
  }

  /** Plotly's tick labels, or the page's own around a canvas. */
  ticks(axis: "x" | "y" | "y2") {
    return this.figure.locator(`.${axis}tick text, [data-ruler="${axis}"]`);
  }
}

export async function plotted(notebook: NotebookPage, code: string) {
  const probe = new FigureProbe((await notebook.run(code)).getByRole("figure"));
  await probe.drawn();
  return probe;
}

/** Gives a function that tells the bytes mapped for reading, and the submissions, since it was last called. */
export async function watchDevice(notebook: NotebookPage) {
  const kernel = await notebook.kernel();
  await kernel.evaluate(() => {
    const counts = (globalThis.deviceCounts = { bytes: 0, submissions: 0 });
    const [{ mapAsync }, { submit }] = [GPUBuffer.prototype, GPUQueue.prototype];
    GPUBuffer.prototype.mapAsync = function (mode, offset = 0, size = this.size - offset) {
      counts.bytes += size;
      return mapAsync.call(this, mode, offset, size);
    };
    GPUQueue.prototype.submit = function (commands) {
      counts.submissions++;
      return submit.call(this, commands);
    };
  });
  return () =>
    kernel.evaluate(() => {
      const counts = { ...globalThis.deviceCounts };
      Object.assign(globalThis.deviceCounts, { bytes: 0, submissions: 0 });
      return counts;
    });
}
