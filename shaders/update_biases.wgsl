// update_biases.wgsl: refits or draws biases from sums over their ratings, and leaves the changes in residuals.
//   c = prior[0] + weight;  bias = (residual + weight * bias) / c + noise / sqrt(c), or 0 with no weight
// One invocation owns one vec4 of biases and of residuals, and alone writes them.
// The host prepends the constant WORKGROUP_SIZE, and random.wgsl.
struct Params { first: u32, end: u32, draws: u32, key: u32, salt: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> weights: array<vec4f>;
@group(0) @binding(2) var<storage, read> prior: array<f32>;
@group(0) @binding(3) var<storage, read_write> residuals: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> biases: array<vec4f>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let v = params.first + id.x;
  if (v >= params.end) { return; }
  let certainty = prior[0] + weights[v];
  var bias = (residuals[v] + weights[v] * biases[v]) / certainty;
  if (params.draws != 0u) { bias += normals(v, params.key, params.salt) * inverseSqrt(certainty); }
  bias = select(vec4f(0.0), bias, weights[v] > vec4f(0.0));
  residuals[v] = bias - biases[v];
  biases[v] = bias;
}
