/** Draws that cover the whole canvas with one colour, and do their work by how they blend. */
import type { Color } from "../../description/primitives";
import type { Frame } from "../frame";
import { program, variants, type Program } from "../program";

const washes = variants((blending: Program["blending"]) =>
  program({
    fields: ["color"],
    topology: "triangle-list",
    blending,
    code: /* wgsl */ `
struct Varying {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) color: vec4f,
}

@vertex fn vertex(@builtin(vertex_index) index: u32) -> Varying {
  return Varying(vec4f(corner_of(index) * 2.0 - 1.0, 0.0, 1.0), style.color);
}

@fragment fn fragment(input: Varying) -> @location(0) vec4f {
  return vec4f(input.color.rgb, 1.0);
}`,
  }),
);

function wash(frame: Frame, blending: Program["blending"], color: Color): void {
  const { middle } = frame;
  frame.add(washes(blending), { at: [middle, middle, middle], style: { color }, vertices: 6 });
}

/** Colours each pixel by the coverage that has been left in its alpha. */
export const inkCovered = (frame: Frame, color: Color) => wash(frame, "ink", color);

/** Makes the picture opaque. A canvas that is declared so has the browser compile a pipeline for this, time and again. */
export function seal(frame: Frame): void {
  const last = frame.draws.at(-1);
  if (last?.program === washes("ink")) frame.draws.splice(-1, 1, { ...last, program: washes("sealing ink") });
  else wash(frame, "seal", [0, 0, 0, 1]);
}
