// multiply_add.wgsl: out[n] = keep * out[n] + scale * times[n] * x[index[n]].
// It multiplies by times only if params.scaled, or divides if params.divided. Unless params.indexed, index is n.
// What lies past the length stays zero.
// One invocation owns one vec4 of out, and alone writes it. No other binding is the same buffer as out.
// The host prepends the constant WORKGROUP_SIZE.
struct Params { first: u32, end: u32, length: u32, scaled: u32, divided: u32, indexed: u32, keep: f32, scale: f32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> out: array<vec4f>;
@group(0) @binding(2) var<storage, read> x: array<f32>;
@group(0) @binding(3) var<storage, read> times: array<vec4f>;
@group(0) @binding(4) var<storage, read> index: array<vec4u>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let v = params.first + id.x;
  if (v >= params.end) { return; }
  let places = 4u * v + vec4u(0u, 1u, 2u, 3u);
  var at = places;
  if (params.indexed != 0u) { at = index[v]; }
  var total = params.scale * vec4f(x[at.x], x[at.y], x[at.z], x[at.w]);
  if (params.scaled != 0u) { total *= times[v]; }
  if (params.divided != 0u) { total = select(vec4f(0.0), total / times[v], times[v] > vec4f(0.0)); }
  if (params.keep != 0.0) { total += params.keep * out[v]; }
  out[v] = select(vec4f(0.0), total, places < vec4u(params.length));
}
