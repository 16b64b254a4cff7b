// draw_precisions.wgsl: out[n] ~ Gamma((count + counts[n]) / 2, rate (squares + share * pooled[0] + sums[n]) / 2).
// One invocation owns one vec4 of out, and alone writes it. pooled is not read if share is 0.
// The host prepends the constant WORKGROUP_SIZE, and random.wgsl.
struct Params { first: u32, end: u32, key: u32, salt: u32, count: f32, squares: f32, share: f32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> counts: array<vec4f>;
@group(0) @binding(2) var<storage, read> sums: array<vec4f>;
@group(0) @binding(3) var<storage, read> pooled: array<f32>;
@group(0) @binding(4) var<storage, read_write> out: array<vec4f>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let v = params.first + id.x;
  if (v >= params.end) { return; }
  var squares = params.squares + sums[v];
  if (params.share != 0.0) { squares += params.share * pooled[0]; }
  out[v] = precisions(params.count + counts[v], squares, v, params.key, params.salt);
}
