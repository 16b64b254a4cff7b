// dots.wgsl: the parts of x's dot product with each of `count` vectors, and then with itself.
//   partial[j * parts + p] = sum(dot(vectors[j][v], x[v])) over v = p, p + parts, …
// One invocation owns one part of one product, and alone writes it. Neighbours read neighbouring vec4s.
// sum_parts.wgsl adds the parts up.
// Writers:
//   params      host, before each dispatch; length counts vec4s
//   vectors, x  earlier dispatches and copies
//   partial     this kernel
// The host prepends the constant WORKGROUP_SIZE.
struct Params { first: u32, end: u32, length: u32, count: u32, parts: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> vectors: array<vec4f>;
@group(0) @binding(2) var<storage, read> x: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> partial: array<f32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let part = params.first + id.x % (params.end - params.first);
  let j = id.x / (params.end - params.first);
  if (j > params.count) { return; }
  var total = vec4f(0.0);
  for (var v = part; v < params.length; v += params.parts) {
    var other = x[v];
    if (j < params.count) { other = vectors[j * params.length + v]; }
    total += other * x[v];
  }
  partial[j * params.parts + part] = dot(total, vec4f(1.0));
}
