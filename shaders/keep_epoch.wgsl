// keep_epoch.wgsl: copies an array if track_errors.wgsl has just marked the epoch to be kept.
// One invocation owns one vec4 of kept, and alone writes it.
// The host prepends the constant WORKGROUP_SIZE.
struct Params { first: u32, end: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> log: array<f32>;
@group(0) @binding(2) var<storage, read> current: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> kept: array<vec4f>;

const IS_KEPT = 5u;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let v = params.first + id.x;
  if (v < params.end && log[IS_KEPT] != 0.0) { kept[v] = current[v]; }
}
