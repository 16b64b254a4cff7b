// spmm.wgsl: a sparse matrix times a dense one.
//   out[r] = sum_j(values[j] * x[columns[j]]) over the entries j of row r
// One invocation owns one vec4 of one segment and alone writes it: to out if the segment is a whole row, else to
// partial, which merge_segments.wgsl adds up.
// Writers:
//   params             host, before each dispatch
//   segments, columns  host, once per matrix
//   values, x          the host or an earlier dispatch; never the same buffer as out
//   out, partial       this kernel
// The host prepends the constant WORKGROUP_SIZE.
struct Params { first: u32, end: u32, vectors: u32 }
struct Segment { row: u32, begin: u32, end: u32, rowLength: u32, slot: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> segments: array<Segment>;
@group(0) @binding(2) var<storage, read> columns: array<u32>;
@group(0) @binding(3) var<storage, read> values: array<f32>;
@group(0) @binding(4) var<storage, read> x: array<vec4f>;
@group(0) @binding(5) var<storage, read_write> out: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> partial: array<vec4f>;

const WHOLE_ROW = 0xffffffffu;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let task = params.first + id.x / params.vectors;
  if (task >= params.end) { return; }
  let segment = segments[task];
  let v = id.x % params.vectors;
  var total = vec4f(0.0);
  for (var at = segment.begin; at < segment.end; at++) {
    total += values[at] * x[columns[at] * params.vectors + v];
  }
  if (segment.slot == WHOLE_ROW) {
    out[segment.row * params.vectors + v] = total;
  } else {
    partial[segment.slot * (params.vectors + 1u) + v] = total;
  }
}
