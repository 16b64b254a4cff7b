// multiplicative_update.wgsl: one step of non-negative factorization.
//   w = w * (observed + prior * usual) / (estimated + (penalty * count + prior) * w)
// One invocation owns one vec4 of one row, and alone writes it.
// The host prepends the constant WORKGROUP_SIZE.
struct Params { first: u32, end: u32, vectors: u32, penalty: f32, prior: f32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> observed: array<vec4f>;
@group(0) @binding(2) var<storage, read> estimated: array<vec4f>;
@group(0) @binding(3) var<storage, read> usual: array<vec4f>;
@group(0) @binding(4) var<storage, read> counts: array<f32>;
@group(0) @binding(5) var<storage, read_write> own: array<vec4f>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let row = params.first + id.x / params.vectors;
  if (row >= params.end) { return; }
  let v = id.x % params.vectors;
  let at = row * params.vectors + v;
  let w = own[at];
  let decay = params.penalty * counts[row] + params.prior;
  let ratio = (observed[at] + params.prior * usual[v]) / (estimated[at] + decay * w + 1e-12);
  // A factor that reached zero could never grow again.
  own[at] = select(w, max(vec4f(1e-6), w * ratio), w > vec4f(0.0));
}
