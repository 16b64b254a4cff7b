// gemm.wgsl: a dense matrix product.
//   out[r][c] = keep * out[r][c] + scale * sum_s(a[r * rowStride + s * stepStride] * b[s][c]), for steps s from firstStep on
// One invocation owns a block of 4 x 4 and alone writes it. With params.upper, blocks below the diagonal are left.
// Writers:
//   params  host, before each dispatch
//   a, b    the host or an earlier dispatch; never the same buffer as out
//   out     this kernel
// The host prepends the constant WORKGROUP_SIZE.
struct Params {
  first: u32, end: u32,
  firstStep: u32, steps: u32, rowStride: u32, stepStride: u32, rows: u32, vectors: u32, upper: u32,
  scale: f32, keep: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> a: array<f32>;
@group(0) @binding(2) var<storage, read> b: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> out: array<vec4f>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let task = params.first + id.x / params.vectors;
  let v = id.x % params.vectors;
  if (task >= params.end || v < task * params.upper) { return; }
  let row = 4u * task;
  // Rows past the last repeat it, and are not written.
  let starts = min(row + vec4u(0u, 1u, 2u, 3u), vec4u(params.rows - 1u)) * params.rowStride;
  var totals = mat4x4f();
  for (var s = params.firstStep; s < params.firstStep + params.steps; s++) {
    let at = starts + s * params.stepStride;
    let four = b[s * params.vectors + v];
    totals += mat4x4f(a[at.x] * four, a[at.y] * four, a[at.z] * four, a[at.w] * four);
  }
  for (var r = 0u; r < min(4u, params.rows - row); r++) {
    let at = (row + r) * params.vectors + v;
    out[at] = params.keep * out[at] + params.scale * totals[r];
  }
}
