/** What the shaders of all primitives share: their bindings, and the way from a stored number to a pixel. */

export interface Program<Field extends string = string> {
  /** Its own uniforms, each a `vec4f` in `style`. */
  readonly fields: readonly Field[];
  /** Has the entry points `vertex` and `fragment`. */
  readonly code: string;
  readonly topology: GPUPrimitiveTopology;
  /** A stroke's fragments overlap, and each pixel must take only the strongest of them. Glass hides nothing that is drawn after it. */
  readonly blending: "solid" | "over" | "glass" | "stroke" | "coverage" | "ink" | "parity" | "seal" | "sealing ink";
}

export const program = <const Field extends string>(declaration: Program<Field>) => declaration;

/** Programs that differ by a few settings. Each is compiled with only the code that its settings need. */
export function variants<Settings, Field extends string>(make: (settings: Settings) => Program<Field>) {
  const known = new Map<string, Program<Field>>();
  return (settings: Settings): Program<Field> => {
    const key = JSON.stringify(settings);
    const made = known.get(key) ?? make(settings);
    known.set(key, made);
    return made;
  };
}

/** Code that a variant has only if it needs it. */
export const when = (isNeeded: boolean, code: string) => (isNeeded ? code : "");

/** The uniforms that every draw gets, in the order in which `Frame` writes them. */
const sharedFields = [
  ...["across", "down", "depth", "canvas"],
  ...["origins", "scales", "offsets", "row_strides", "column_strides"],
];

/** x, y, z, the values behind colours, the colormap, and what else a program needs. */
export const storageCount = 6;

export const sourceOf = ({ fields, code }: Program) => /* wgsl */ `
// A "place" is a position in the axes' box, which is the unit cube. A "pixel" is a device pixel, with a depth.
// canvas is (width, height, pixel ratio, colours in the map). The fields after it have a lane each for x, y, z and value.
struct Style { ${[...sharedFields, ...fields].map((field) => `${field}: vec4f`).join(", ")} }

@group(0) @binding(0) var<uniform> style: Style;
// Words, because a shader may assume that a float is never NaN.
@group(0) @binding(1) var<storage> xs: array<u32>;
@group(0) @binding(2) var<storage> ys: array<u32>;
@group(0) @binding(3) var<storage> zs: array<u32>;
@group(0) @binding(4) var<storage> values: array<u32>;
@group(0) @binding(5) var<storage> colormap: array<vec4f>;
@group(0) @binding(6) var<storage> extras: array<u32>;

const infinite = 0x7f800000u;
const remote = 1e15;
const nowhere = vec4f(2.0, 2.0, 2.0, 1.0);

fn positions_of(row: u32, column: u32) -> vec4u {
  return row * vec4u(style.row_strides) + column * vec4u(style.column_strides);
}

// w is 1, or 0 for a vertex that is missing.
fn place_at(row: u32, column: u32) -> vec4f {
  let at = positions_of(row, column);
  let words = vec3u(xs[at.x], ys[at.y], zs[at.z]);
  let finite = (words & vec3u(infinite)) != vec3u(infinite);
  let stored = bitcast<vec3f>(select(vec3u(), words, finite));
  let place = (stored - style.origins.xyz) * style.scales.xyz + style.offsets.xyz;
  return vec4f(clamp(place, vec3f(-remote), vec3f(remote)), f32(all(finite)));
}

fn is_nan(word: u32) -> bool {
  return (word & 0x7fffffffu) > infinite;
}

// From 0 to 1 between the colour limits. NaN counts as the lowest.
fn level_of(word: u32) -> f32 {
  return level_by(word, vec3f(style.origins.w, style.scales.w, style.offsets.w));
}

// For a loop, which should read the origin, the scale and the offset only once.
fn level_by(word: u32, scale: vec3f) -> f32 {
  let is_finite = (word & infinite) != infinite;
  let level = clamp((bitcast<f32>(select(0u, word, is_finite)) - scale.x) * scale.y + scale.z, -remote, remote);
  return select(f32(word == infinite), level, is_finite);
}

fn color_of(level: f32) -> vec3f {
  return colormap[i32(clamp(level * style.canvas.w, 0.0, style.canvas.w - 1.0))].rgb;
}

fn pixel_of(place: vec3f) -> vec3f {
  let point = vec4f(place, 1.0);
  return vec3f(dot(style.across, point), dot(style.down, point), dot(style.depth, point));
}

fn clip_of(pixel: vec3f) -> vec4f {
  return vec4f((pixel.xy / style.canvas.xy * 2.0 - 1.0) * vec2f(1.0, -1.0), clamp(pixel.z, 0.0, 1.0), 1.0);
}

fn is_outside(place: vec3f, margin: f32) -> bool {
  return any(abs(place - 0.5) > vec3f(0.5 + margin));
}

// The corners of two triangles that fill the unit square.
fn corner_of(vertex: u32) -> vec2f {
  let bit = 1u << (vertex % 6u);
  return vec2f(f32((bit & 0x32u) != 0u), f32((bit & 0x2cu) != 0u));
}

// Lines and markers are brought this much nearer, so that a surface on which they lie does not hide them.
const lift = 0.002;
${code}`;
