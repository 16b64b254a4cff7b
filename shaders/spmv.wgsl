// spmv.wgsl: a sparse matrix times a vector.
//   out[r] = sum_j(values[j] * x[columns[j]]) over the entries j of row r
// LANES invocations own one segment, and the first of them alone writes its sum: to out if it is a whole row, else to
// partial, which sum_parts.wgsl adds up.
// They leave the loop at different times, so their shares meet at a barrier and not in a subgroup.
// Writers:
//   params                     host, before each dispatch
//   segments, columns, values  host, once per matrix; values is not read unless params.weighted
//   x                          an earlier dispatch; never the same buffer as out
//   out, partial               this kernel
// The host prepends the constants WORKGROUP_SIZE and LANES.
struct Params { first: u32, end: u32, weighted: u32 }
struct Segment { row: u32, begin: u32, end: u32, rowLength: u32, slot: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> segments: array<Segment>;
@group(0) @binding(2) var<storage, read> columns: array<u32>;
@group(0) @binding(3) var<storage, read> values: array<f32>;
@group(0) @binding(4) var<storage, read> x: array<f32>;
@group(0) @binding(5) var<storage, read_write> out: array<f32>;
@group(0) @binding(6) var<storage, read_write> partial: array<f32>;

const NONE = 0xffffffffu;

var<workgroup> shares: array<f32, WORKGROUP_SIZE>;

fn term(at: u32, end: u32) -> f32 {
  if (at >= end) { return 0.0; }
  if (params.weighted == 0u) { return x[columns[at]]; }
  return values[at] * x[columns[at]];
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  let task = params.first + id.x / LANES;
  let lane = id.x % LANES;
  // Spare invocations stay for the barrier, with nothing to add.
  let segment = segments[min(task, params.end - 1u)];
  let end = select(0u, segment.end, task < params.end);
  // Four fetches are in flight at once, and no running sum grows long.
  var share = vec4f(0.0);
  for (var at = segment.begin + lane; at < end; at += 4u * LANES) {
    share += vec4f(term(at, end), term(at + LANES, end), term(at + 2u * LANES, end), term(at + 3u * LANES, end));
  }
  var total = dot(share, vec4f(1.0));
  if (LANES > 1u) {
    shares[local] = total;
    workgroupBarrier();
  }
  if (lane != 0u || task >= params.end) { return; }
  for (var other = 1u; other < LANES; other++) {
    total += shares[local + other];
  }
  if (segment.slot == NONE) {
    out[segment.row] = total;
  } else {
    partial[segment.slot] = total;
  }
}
