// sampled_dots.wgsl: the model's value at chosen pairs of rows.
//   out[n] = leftBiases[a] + rightBiases[b] + dot(leftVectors[a], rightVectors[b]), a = leftRows[n], b = rightRows[n]
// One invocation owns one pair and alone writes out[n].
// Writers:
//   params               host, before each dispatch
//   leftRows, rightRows  host
//   vectors and biases   host, or sweep.wgsl
//   out                  this kernel
// The host prepends the constants WORKGROUP_SIZE and VECTORS (vec4s a row).
struct Params { first: u32, end: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> leftRows: array<u32>;
@group(0) @binding(2) var<storage, read> rightRows: array<u32>;
@group(0) @binding(3) var<storage, read> leftVectors: array<vec4f>;
@group(0) @binding(4) var<storage, read> leftBiases: array<f32>;
@group(0) @binding(5) var<storage, read> rightVectors: array<vec4f>;
@group(0) @binding(6) var<storage, read> rightBiases: array<f32>;
@group(0) @binding(7) var<storage, read_write> out: array<f32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let pair = params.first + id.x;
  if (pair >= params.end) { return; }
  let left = leftRows[pair];
  let right = rightRows[pair];
  var total = vec4f(0.0);
  for (var v = 0u; v < VECTORS; v++) {
    total += leftVectors[left * VECTORS + v] * rightVectors[right * VECTORS + v];
  }
  out[pair] = leftBiases[left] + rightBiases[right] + dot(total, vec4f(1.0));
}
