// gather_batch.wgsl: out[r] = examples[order[at + r]], with dropout.
// One invocation owns one vec4 of out, and alone writes it.
// The host prepends the constant WORKGROUP_SIZE, and random.wgsl.
struct Params { first: u32, end: u32, vectors: u32, at: u32, key: u32, salt: u32, dropout: f32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> examples: array<vec4f>;
@group(0) @binding(2) var<storage, read> order: array<u32>;
@group(0) @binding(3) var<storage, read_write> out: array<vec4f>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let row = params.first + id.x / params.vectors;
  if (row >= params.end) { return; }
  let v = id.x % params.vectors;
  let at = row * params.vectors + v;
  let kept = examples[order[params.at + row] * params.vectors + v] / (1.0 - params.dropout);
  out[at] = select(vec4f(0.0), kept, uniforms(at, params.key, params.salt) > vec4f(params.dropout));
}
