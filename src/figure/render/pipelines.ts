import { sourceOf, storageCount, type Program } from "./program";

export const depthFormat: GPUTextureFormat = "depth24plus";

/** Silhouettes in 3-D need multisampling. In 2-D the shaders smooth every edge themselves. */
export const sceneSamples = 4;

const keep: GPUBlendComponent = { srcFactor: "zero", dstFactor: "one" };

const over: GPUBlendState = { color: { srcFactor: "one", dstFactor: "one-minus-src-alpha" }, alpha: keep };

const strongest: GPUBlendState = { color: keep, alpha: { operation: "max", srcFactor: "one", dstFactor: "one" } };

const byCoverage: GPUBlendState = {
  color: { srcFactor: "dst-alpha", dstFactor: "one-minus-dst-alpha" },
  alpha: { srcFactor: "zero", dstFactor: "zero" },
};

/**
 * The picture is opaque, so alpha is free until it is sealed, and is 0 between draws. A stroke is drawn twice. The first pass leaves
 * the greatest coverage of each pixel in alpha. In the second, the first fragment at a pixel blends by that and zeroes it,
 * so the others change nothing. Joins and dense data then stay smooth, and translucent lines do not darken at joins.
 */
const passes: Record<Program["blending"], GPUBlendState[]> = {
  solid: [{ color: {}, alpha: keep }],
  over: [over],
  glass: [over],
  stroke: [strongest, byCoverage],
  // The same two passes, for different programs.
  coverage: [strongest],
  ink: [byCoverage],
  // Each triangle switches alpha between 0 and the opacity, so what an odd number of them cover is inside.
  parity: [{ color: keep, alpha: { operation: "subtract", srcFactor: "one", dstFactor: "one" } }, byCoverage],
  seal: [{ color: keep, alpha: {} }],
  "sealing ink": [{ ...byCoverage, alpha: {} }],
};

/** Compiles each program when it is first used. All share one layout. */
export class Pipelines {
  private readonly layout: GPUBindGroupLayout;
  private readonly flat = new Map<Program, GPURenderPipeline[]>();
  private readonly deep = new Map<Program, GPURenderPipeline[]>();

  constructor(
    private readonly device: GPUDevice,
    private readonly format: GPUTextureFormat,
  ) {
    const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
    const types: GPUBufferBindingType[] = [
      "uniform",
      ...Array<"read-only-storage">(storageCount).fill("read-only-storage"),
    ];
    this.layout = device.createBindGroupLayout({
      entries: types.map((type, binding) => ({ binding, visibility, buffer: { type } })),
    });
  }

  bind(buffers: readonly GPUBuffer[]): GPUBindGroup {
    const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
    return this.device.createBindGroup({ layout: this.layout, entries });
  }

  /** One for each pass. */
  of(program: Program, hasDepth: boolean): GPURenderPipeline[] {
    const cache = hasDepth ? this.deep : this.flat;
    const pipelines = cache.get(program) ?? this.compile(program, hasDepth);
    cache.set(program, pipelines);
    return pipelines;
  }

  private compile(program: Program, hasDepth: boolean): GPURenderPipeline[] {
    const { device, format } = this;
    const module = device.createShaderModule({ code: sourceOf(program) });
    const layout = device.createPipelineLayout({ bindGroupLayouts: [this.layout] });
    return passes[program.blending].map((blend, pass, { length }) =>
      device.createRenderPipeline({
        layout,
        vertex: { module },
        fragment: { module, targets: [{ format, blend }] },
        primitive: { topology: program.topology },
        ...(hasDepth && {
          multisample: { count: sceneSamples },
          depthStencil: {
            format: depthFormat,
            depthCompare: "less-equal",
            depthWriteEnabled: pass === length - 1 && program.blending !== "glass",
          },
        }),
      }),
    );
  }
}
