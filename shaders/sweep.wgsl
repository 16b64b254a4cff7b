// sweep.wgsl: one pass of row-owner SGD over the segments of a sparse matrix, four entries a step.
//   e_j = value[j] - b - otherBiases[column[j]] - dot(p, otherVectors[column[j]])
//   p = (p + step * sum_j(e_j * otherVectors[column[j]])) / (1 + decay * batch size), and b likewise
// LANES invocations own one segment, each holding every LANES-th vec4 of p in registers. They alone write
// its result and the other side is only read, so there are no atomics and a run repeats bit for bit.
// Writers:
//   params                     host, before each dispatch
//   segments, columns, values  host, once per fit
//   ownVectors, ownBiases      this kernel, for rows of one segment
//   partial                    this kernel, for rows of several; merge_segments.wgsl averages them
//   otherVectors, otherBiases  the previous sweep
// The host prepends sumOverLanes and the constants WORKGROUP_SIZE, LANES and VECTORS (vec4s a row).
struct Params {
  first: u32, end: u32, vectors: u32,
  largestError: f32,
  rate: f32, reach: f32, penalty: f32, prior: f32,
  biasRate: f32, biasReach: f32, biasPrior: f32,
}
struct Segment { row: u32, begin: u32, end: u32, rowLength: u32, slot: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> segments: array<Segment>;
@group(0) @binding(2) var<storage, read> columns: array<u32>;
@group(0) @binding(3) var<storage, read> values: array<f32>;
@group(0) @binding(4) var<storage, read> otherVectors: array<vec4f>;
@group(0) @binding(5) var<storage, read> otherBiases: array<f32>;
@group(0) @binding(6) var<storage, read_write> ownVectors: array<vec4f>;
@group(0) @binding(7) var<storage, read_write> ownBiases: array<f32>;
@group(0) @binding(8) var<storage, read_write> partial: array<vec4f>;

const HELD = (VECTORS + LANES - 1u) / LANES;
const WHOLE_ROW = 0xffffffffu;

// Where lanes do not share a row evenly, some have a spare vec4. It reads the row's last, and counts for nothing.
fn placeOf(v: u32, lane: u32) -> u32 {
  return min(v * LANES + lane, VECTORS - 1u);
}

fn holds(v: u32, lane: u32) -> bool {
  return VECTORS % LANES == 0u || v * LANES + lane < VECTORS;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local: u32) {
  let firstOfGroup = params.first + group.x * (WORKGROUP_SIZE / LANES);
  let task = firstOfGroup + local / LANES;
  let lane = local % LANES;
  // Spare invocations repeat the last segment and write nothing: sumOverLanes needs them to stay.
  let segment = segments[min(task, params.end - 1u)];
  let entries = f32(segment.end - segment.begin);
  let step = 1.0 / (1.0 / params.rate + entries / params.reach);
  let biasStep = 1.0 / (1.0 / params.biasRate + entries / params.biasReach);
  let rowLength = f32(max(segment.rowLength, 1u));
  let decay = step * (params.penalty + params.prior / rowLength);
  let biasDecay = biasStep * params.biasPrior / rowLength;

  var p: array<vec4f, HELD>;
  var q: array<mat4x4f, HELD>; // Column j belongs to the batch's j-th entry.
  for (var v = 0u; v < HELD; v++) {
    p[v] = ownVectors[segment.row * VECTORS + placeOf(v, lane)];
  }
  var bias = ownBiases[segment.row];

  // The whole workgroup loops as long as its first segment, which is its longest. Past a segment's end the
  // batch is empty, and an empty batch changes nothing.
  let longest = segments[firstOfGroup].end - segments[firstOfGroup].begin;
  for (var done = 0u; done < longest; done += 4u) {
    let wanted = segment.begin + done + vec4u(0u, 1u, 2u, 3u);
    let live = select(vec4f(0.0), vec4f(1.0), wanted < vec4u(segment.end));
    let entry = min(wanted, vec4u(max(segment.end, 1u) - 1u));
    let column = vec4u(columns[entry.x], columns[entry.y], columns[entry.z], columns[entry.w]);
    let targets = vec4f(values[entry.x], values[entry.y], values[entry.z], values[entry.w])
      - vec4f(otherBiases[column.x], otherBiases[column.y], otherBiases[column.z], otherBiases[column.w]);

    var dots = vec4f(0.0);
    for (var v = 0u; v < HELD; v++) {
      let at = column * VECTORS + placeOf(v, lane);
      q[v] = mat4x4f(otherVectors[at.x], otherVectors[at.y], otherVectors[at.z], otherVectors[at.w]);
      dots += select(vec4f(0.0), p[v] * q[v], holds(v, lane));
    }
    let limit = vec4f(params.largestError);
    let errors = live * clamp(targets - bias - sumOverLanes(dots, local), -limit, limit);

    let size = dot(live, live);
    let keep = 1.0 / (1.0 + decay * size);
    for (var v = 0u; v < HELD; v++) {
      p[v] = keep * (p[v] + q[v] * (step * errors));
    }
    bias = (bias + biasStep * dot(errors, live)) / (1.0 + biasDecay * size);
  }

  if (task >= params.end) { return; }
  if (segment.slot == WHOLE_ROW) {
    for (var v = 0u; v < HELD; v++) {
      if (holds(v, lane)) { ownVectors[segment.row * VECTORS + placeOf(v, lane)] = p[v]; }
    }
    if (lane == 0u) { ownBiases[segment.row] = bias; }
  } else {
    let slot = segment.slot * (VECTORS + 1u);
    for (var v = 0u; v < HELD; v++) {
      if (holds(v, lane)) { partial[slot + placeOf(v, lane)] = p[v]; }
    }
    if (lane == 0u) { partial[slot + VECTORS] = vec4f(bias, 0.0, 0.0, 0.0); }
  }
}
