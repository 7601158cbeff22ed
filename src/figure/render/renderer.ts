/** Draws scenes on the device that computed their data, straight from the same buffers. */
import type { DeviceContext } from "../../backends/device";
import type { Engine } from "../../provider/engine";
import type { Viewport } from "../description/figure";
import type { Scene } from "../snapshot";
import { Frame, type Draw } from "./frame";
import { paintGuides } from "./guides";
import { Pipelines, depthFormat, sceneSamples } from "./pipelines";
import { paintContours } from "./programs/contours";
import { paintFill } from "./programs/fill";
import { paintLines } from "./programs/lines";
import { paintPoints } from "./programs/points";
import { paintRaster } from "./programs/raster";
import { paintSheet } from "./programs/sheet";
import { seal } from "./programs/washes";
import { paintFacets } from "./programs/facets";
import { paintVolume } from "./programs/volume";

export const exportContext = (engine: Engine): DeviceContext | undefined => engine.device?.context;

function drawsOf({ description, drawings }: Scene, viewport: Viewport, size: readonly number[]): Draw[] {
  const left = new Frame(description, viewport, size);
  const right = description.right ? left.onRight() : left;
  if (description.visible) paintGuides(left);
  for (const drawing of drawings) {
    for (const primitive of drawing.primitives) {
      const frame = primitive.onRight ? right : left;
      if (primitive.kind === "lines") paintLines(frame, drawing, primitive);
      else if (primitive.kind === "points") paintPoints(frame, drawing, primitive);
      else if (primitive.kind === "raster") paintRaster(frame, drawing, primitive);
      else if (primitive.kind === "fill") paintFill(frame, drawing, primitive);
      else if (primitive.kind === "contours") paintContours(frame, drawing, primitive);
      else if (primitive.kind === "facets") paintFacets(frame, drawing, primitive);
      else if (primitive.kind === "volume") paintVolume(frame, drawing, primitive);
      else paintSheet(frame, drawing, primitive);
    }
  }
  // In a scene, what can be seen through is drawn after what is behind it.
  const isLate = ({ program }: Draw) => Number(viewport.camera !== undefined && program.blending === "glass");
  left.draws.sort((a, b) => isLate(a) - isLate(b));
  seal(left);
  return left.draws;
}

export class Renderer {
  private readonly format: GPUTextureFormat;
  private readonly pipelines: Pipelines;

  constructor(
    private readonly engine: Engine,
    private readonly context: DeviceContext,
  ) {
    this.format = context.instance.getPreferredCanvasFormat();
    this.pipelines = new Pipelines(context.device, this.format);
  }

  /** Resolves when the frame is done, so that the page never asks for frames faster than they are drawn. */
  async bitmap(scene: Scene, viewport: Viewport): Promise<ImageBitmap> {
    const bitmap = await this.drawn(scene, viewport, (canvas) => canvas.transferToImageBitmap());
    await this.context.queue.onSubmittedWorkDone();
    return bitmap;
  }

  picture(scene: Scene, viewport: Viewport): Promise<Blob> {
    return this.drawn(scene, viewport, (canvas) => canvas.convertToBlob());
  }

  /** Each picture has a new canvas. One that is used again first copies its old pixels back, on a software adapter. */
  private async drawn<Picture>(
    scene: Scene,
    viewport: Viewport,
    take: (canvas: OffscreenCanvas) => Picture | Promise<Picture>,
  ): Promise<Picture> {
    const { device, limits } = this.context;
    const [width, height] = viewport.size.map((side) =>
      Math.min(limits.maxTextureDimension2D, Math.max(1, Math.round(side * viewport.pixelRatio))),
    );
    const canvas = new OffscreenCanvas(width, height);
    const surface = canvas.getContext("webgpu");
    if (!surface) throw new TypeError("The canvas has no WebGPU context.");
    surface.configure({ device, format: this.format, alphaMode: "premultiplied" });
    try {
      // The pixels can be had only in the task that drew them.
      const [, picture] = await Promise.all([this.draw(surface.getCurrentTexture(), scene, viewport), take(canvas)]);
      return picture;
    } finally {
      surface.unconfigure();
    }
  }

  /** Submits at once. The promise tells whether the device accepted the commands. */
  private async draw(target: GPUTexture, scene: Scene, viewport: Viewport): Promise<void> {
    const { device } = this.context;
    let outcome: Promise<GPUError | null>;
    device.pushErrorScope("validation");
    try {
      this.engine.scoped(() => {
        const draws = drawsOf(scene, viewport, [target.width, target.height]);
        this.engine.device?.flush();
        this.submit(target, draws, viewport);
      });
    } finally {
      outcome = device.popErrorScope();
    }
    const error = await outcome;
    if (error) throw new Error(error.message);
  }

  private submit(target: GPUTexture, draws: readonly Draw[], { camera, palette }: Viewport): void {
    const { device, queue } = this.context;
    // Nothing outlives the frame, so an idle figure holds no memory but its canvas and its data.
    const scratch: (GPUTexture | GPUBuffer)[] = [];
    const attachment = (format: GPUTextureFormat) => {
      const size = [target.width, target.height];
      const texture = device.createTexture({
        size,
        format,
        sampleCount: sceneSamples,
        usage: GPUTextureUsage.RENDER_ATTACHMENT,
      });
      scratch.push(texture);
      return texture.createView();
    };
    const clear = { loadOp: "clear" as const, clearValue: palette.background.with(3, 0) };
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass(
      camera
        ? {
            colorAttachments: [
              { ...clear, view: attachment(this.format), resolveTarget: target.createView(), storeOp: "discard" },
            ],
            depthStencilAttachment: {
              view: attachment(depthFormat),
              depthClearValue: 1,
              depthLoadOp: "clear",
              depthStoreOp: "discard",
            },
          }
        : { colorAttachments: [{ ...clear, view: target.createView(), storeOp: "store" }] },
    );
    for (const { program, uniforms, buffers, vertices, instances } of draws) {
      const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
      const buffer = device.createBuffer({ size: uniforms.byteLength, usage });
      scratch.push(buffer);
      queue.writeBuffer(buffer, 0, uniforms);
      pass.setBindGroup(0, this.pipelines.bind([buffer, ...buffers]));
      for (const pipeline of this.pipelines.of(program, camera !== undefined)) {
        pass.setPipeline(pipeline);
        pass.draw(vertices, instances);
      }
    }
    pass.end();
    queue.submit([encoder.finish()]);
    for (const resource of scratch) resource.destroy();
  }
}
