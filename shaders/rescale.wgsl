// rescale.wgsl: scales the rows and columns of a symmetric matrix, of which only the upper triangle is read.
//   out[r][c] = sign * scales[r] * scales[c] * source[r][c]; on the diagonal, keep times that plus diagonal[r]
// One invocation owns one number of out, and alone writes it.
// The host prepends the constant WORKGROUP_SIZE.
struct Params { first: u32, end: u32, size: u32, sourceWidth: u32, outWidth: u32, sign: f32, keep: f32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> source: array<f32>;
@group(0) @binding(2) var<storage, read> scales: array<f32>;
@group(0) @binding(3) var<storage, read> diagonal: array<f32>;
@group(0) @binding(4) var<storage, read_write> out: array<f32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let r = params.first + id.x / params.size;
  if (r >= params.end) { return; }
  let c = id.x % params.size;
  let scaled = params.sign * scales[r] * scales[c] * source[min(r, c) * params.sourceWidth + max(r, c)];
  out[r * params.outWidth + c] = select(scaled, params.keep * scaled + diagonal[r], r == c);
}
