// sampled_dots.wgsl: the model's value at chosen pairs of rows.
//   out[n] = leftBiases[a] + rightBiases[b] + dot(leftVectors[a], rightVectors[b]), a = leftRows[n], b = rightRows[n]
// One invocation owns one pair and alone writes out[n].
// Writers:
//   params               host, before each dispatch
//   leftRows, rightRows  host
//   vectors and biases   the host or an earlier dispatch; the biases are not read unless params.biased
//   out                  this kernel
// The host prepends the constant WORKGROUP_SIZE.
struct Params { first: u32, end: u32, vectors: u32, biased: u32 }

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
  for (var v = 0u; v < params.vectors; v++) {
    total += leftVectors[left * params.vectors + v] * rightVectors[right * params.vectors + v];
  }
  var biases = 0.0;
  if (params.biased != 0u) { biases = leftBiases[left] + rightBiases[right]; }
  out[pair] = biases + dot(total, vec4f(1.0));
}
