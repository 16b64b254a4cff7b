// gram.wgsl: the normal equations of a batch of segments, with x_j = other[columns[j]].
//   matrix = sum_j(weight * weights[j] * x_j * x_j^T), right-hand side = sum_j(value * values[j] * x_j)
// One invocation owns one 4 x 4 block of one segment's upper triangle, and on the diagonal also a vec4 of the
// right-hand side. It alone writes them, to the segment's slot or else to its place in the batch, after the slots.
// A block is stored as its four rows. cholesky.wgsl reads them next.
// The host prepends the constant WORKGROUP_SIZE.
struct Params {
  first: u32, end: u32,
  vectors: u32, firstSegment: u32, slots: u32, hasValues: u32, hasWeights: u32, value: f32, weight: f32,
}
struct Segment { row: u32, begin: u32, end: u32, rowLength: u32, slot: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> segments: array<Segment>;
@group(0) @binding(2) var<storage, read> columns: array<u32>;
@group(0) @binding(3) var<storage, read> values: array<f32>;
@group(0) @binding(4) var<storage, read> weights: array<f32>;
@group(0) @binding(5) var<storage, read> other: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> systems: array<vec4f>;

const WHOLE_ROW = 0xffffffffu;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let blocks = params.vectors * (params.vectors + 1u) / 2u;
  let task = params.first + id.x / blocks;
  if (task >= params.end) { return; }
  let segment = segments[params.firstSegment + task];
  // Block (i, j) is the one at j * (j + 1) / 2 + i.
  let block = id.x % blocks;
  let j = u32((sqrt(f32(8u * block + 2u)) - 1.0) / 2.0);
  let i = block - j * (j + 1u) / 2u;

  var sums = mat4x4f();
  var side = vec4f(0.0);
  for (var entry = segment.begin; entry < segment.end; entry++) {
    let x = columns[entry] * params.vectors;
    var down = other[x + i];
    let across = other[x + j];
    var value = 1.0;
    if (params.hasValues != 0u) { value = values[entry]; }
    if (params.hasWeights != 0u) { down *= weights[entry]; }
    sums += mat4x4f(down.x * across, down.y * across, down.z * across, down.w * across);
    side += value * across;
  }

  let system = select(segment.slot, params.slots + task, segment.slot == WHOLE_ROW) * (4u * blocks + params.vectors);
  for (var r = 0u; r < 4u; r++) {
    systems[system + 4u * block + r] = params.weight * sums[r];
  }
  if (i == j) { systems[system + 4u * blocks + j] = params.value * side; }
}
