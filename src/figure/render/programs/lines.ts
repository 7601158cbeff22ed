/**
 * Each segment is a rectangle, in which the fragment shader finds the distance to the segment. Its round ends are the joins.
 *
 *     +---------------------------+
 *     |   .-------------------.   |      across
 *     |  (  a --------------- b ) |        ^
 *     |   '-------------------'   |        +--> along
 *     +---------------------------+
 */
import { addition } from "../../../provider/ops/folds";
import { scan } from "../../../provider/primitives";
import type { Tensor } from "../../../provider/tensor";
import * as e from "../../../tensor/expression";
import { isFinite, square } from "../../../tensor/maths";
import { dashPatterns, type Lines, type Stroke, type Triple } from "../../description/primitives";
import type { Drawing } from "../../drawing/drawing";
import { columnSegments } from "../column-segments";
import { unscaled, vertexCount, type Channel, type Frame } from "../frame";
import { program, variants, when } from "../program";
import { inkCovered } from "./washes";

const dashPhase = /* wgsl */ `
  let before = bitcast<f32>(values[positions_of(segment, 0u).w]) * style.canvas.z;
  phase = (before + distance(pixel_of(first.xyz).xy, a.xy)) % max(style.dashes.w, 1.0);`;

// The round caps are part of a dash's length.
const dashGap = /* wgsl */ `
  let ends = style.dashes;
  let at = (input.length_phase.y + along) % ends.w;
  beyond += max(0.0, max(min(at - ends.x + style.pen.x, ends.y - at), min(at - ends.z + style.pen.x, ends.w - at)));`;

const lines = variants(({ isDashed, isDense }: { isDashed: boolean; isDense: boolean }) =>
  program({
    // pen is (width, margin around the box, vertices from a segment to the next).
    // dashes holds where the four parts of the pattern end, or zeros.
    fields: ["color", "pen", "dashes"],
    topology: "triangle-list",
    blending: isDense ? "coverage" : "stroke",
    code: /* wgsl */ `
struct Varying {
  @builtin(position) position: vec4f,
  @location(0) along_across: vec2f,
  @location(1) @interpolate(flat) length_phase: vec2f,
  // On a software adapter a fragment reads these faster than it reads uniforms.
  @location(2) @interpolate(flat) radius_opacity: vec2f,
}

// The fractions of the way from start at which the line enters and leaves the box.
fn crossing(start: vec3f, end: vec3f) -> vec2f {
  let step = select(end - start, vec3f(1e-20), abs(end - start) < vec3f(1e-20));
  let low = (-style.pen.y - start) / step;
  let high = (1.0 + style.pen.y - start) / step;
  let enters = min(low, high);
  let leaves = max(low, high);
  return vec2f(max(max(enters.x, enters.y), max(enters.z, 0.0)), min(min(leaves.x, leaves.y), min(leaves.z, 1.0)));
}

@vertex fn vertex(@builtin(vertex_index) index: u32) -> Varying {
  let segment = index / 6u * u32(style.pen.z);
  let first = place_at(segment, 0u);
  let second = place_at(segment + 1u, 0u);
  // Cutting from the nearer end keeps its precision when the other is far out of view.
  let flipped = dot(first.xyz, first.xyz) > dot(second.xyz, second.xyz);
  let near = select(first.xyz, second.xyz, flipped);
  let far = select(second.xyz, first.xyz, flipped);
  let seen = crossing(near, far);
  if (first.w * second.w == 0.0 || seen.x > seen.y) { return Varying(nowhere, vec2f(), vec2f(), vec2f()); }
  let cuts = select(seen, seen.yx, flipped);
  let a = pixel_of(near + (far - near) * cuts.x);
  let b = pixel_of(near + (far - near) * cuts.y);

  let span = distance(a.xy, b.xy);
  let forward = select(vec2f(1.0, 0.0), (b.xy - a.xy) / max(span, 1e-4), span > 1e-4);
  let corner = corner_of(index);
  let radius = style.pen.x / 2.0 + 0.5;
  let reach = (corner * 2.0 - 1.0) * radius;
  let end = select(a, b, corner.x > 0.5);
  let pixel = end.xy + forward * reach.x + vec2f(-forward.y, forward.x) * reach.y;
  var phase = 0.0;
  ${when(isDashed, dashPhase)}
  let position = clip_of(vec3f(pixel, end.z - lift));
  return Varying(position, vec2f(corner.x * span, 0.0) + reach, vec2f(span, phase), vec2f(radius, style.color.a));
}

@fragment fn fragment(input: Varying) -> @location(0) vec4f {
  let along = clamp(input.along_across.x, 0.0, input.length_phase.x);
  var beyond = abs(input.along_across.x - along);
  ${when(isDashed, dashGap)}
  let coverage = input.radius_opacity.x - length(vec2f(beyond, input.along_across.y));
  ${when(!isDense, "if (coverage <= 0.0) { discard; }")}
  return vec4f(${isDense ? "vec3f()" : "style.color.rgb"}, input.radius_opacity.y * saturate(coverage));
}`,
  }),
);

/** In 2-D, from this many segments on, it costs less to ink the whole canvas by coverage than to draw them all again. */
const denseLine = 2048;

/** How far along the line each vertex lies, in CSS pixels. Whole periods are left out, which keeps the sum precise. */
function dashPhases({ projection }: Frame, at: Triple<Channel>, period: number): Tensor {
  return scan([vertexCount(at), 1], { axis: 0 }, [{ dtype: "single" }], addition(1), (scope) => {
    const vertex = scope.position();
    const previous = e.select(e.equal(vertex, 0), vertex, e.subtract(vertex, 1));
    const moving = [0, 1, 2].filter((axis) => at[axis].singles.size > 1);
    const [across, down] = [projection[0], projection[1]].map((row) =>
      moving.reduce(
        (total, axis) => {
          const { singles, range } = at[axis];
          const step = e.subtract(scope.lookup(singles, vertex), scope.lookup(singles, previous));
          return e.add(total, e.multiply(step, scope.scalar("single", row[axis] / (range[1] - range[0]))));
        },
        e.constant("single", 0),
      ),
    );
    const length = e.sqrt(e.add(square(across), square(down)));
    return e.select(isFinite(length), e.remainder(length, scope.scalar("single", period)), 0);
  })[0];
}

/** With a `stride` of 2 the vertices are the ends of separate segments, and not a path. */
export function addStroke(
  frame: Frame,
  at: Triple<Channel>,
  { color, width, dash }: Stroke,
  margin: number,
  stride = 1,
): void {
  const { pixelRatio, camera } = frame.viewport;
  const segments = vertexCount(at) - 1;
  if (segments < 1) return;
  let period = 0;
  const ends = dash ? dashPatterns[dash].map((length) => (period += length * width) * pixelRatio) : [];
  const isDense = !camera && segments >= denseLine;
  frame.add(lines({ isDashed: period > 0, isDense }), {
    at,
    values: dash && unscaled(dashPhases(frame, at, period)),
    style: { color, pen: [width * pixelRatio, margin, stride], dashes: ends },
    vertices: 6 * Math.ceil(segments / stride),
  });
  if (isDense) inkCovered(frame, color);
}

export function paintLines(frame: Frame, drawing: Drawing, primitive: Lines<Tensor>): void {
  const { stroke } = primitive;
  const vertices = drawing.vertices(primitive, frame.viewport.ranges[0], frame.size[0]);
  const at = frame.channels(drawing, vertices);
  const inked = { ...stroke, color: frame.ink(stroke.color) };
  // Dashes are measured along the whole path, and in a scene the columns are not those of the canvas.
  if (vertices === primitive.at || stroke.dash || frame.viewport.camera) addStroke(frame, at, inked, frame.margin);
  else addStroke(frame, columnSegments(at, frame.size), inked, frame.margin, 2);
}
