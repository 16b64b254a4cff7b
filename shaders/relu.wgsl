// relu.wgsl: x[n] becomes 0 where gates[n] is not above 0. Unless params.gated, x stands for gates.
// One invocation owns four numbers and alone writes them.
// Writers:
//   params  host, before each dispatch
//   gates   an earlier dispatch; never the same buffer as x
//   x       an earlier dispatch, then this kernel
// The host prepends the constant WORKGROUP_SIZE.
struct Params { first: u32, end: u32, gated: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> gates: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> x: array<vec4f>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = params.first + id.x;
  if (at >= params.end) { return; }
  var gate = x[at];
  if (params.gated != 0u) { gate = gates[at]; }
  x[at] = select(vec4f(0.0), x[at], gate > vec4f(0.0));
}
