// move_cuts.wgsl: one step of Fisher scoring for the cuts between levels, from the sums that probit.wgsl began.
// One invocation moves them all.
// The host prepends the constant WORKGROUP_SIZE.
struct Params { first: u32, end: u32, levels: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> scores: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> cuts: array<f32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x != 0u) { return; }
  var before = cuts[0];
  for (var at = 1u; at < params.levels; at++) {
    let cut = cuts[at];
    let step = 0.9 * (scores[at - 1u].z - scores[at].x) / (scores[at - 1u].w + scores[at].y + 1.0);
    cuts[at] += min(min(0.2, 0.4 * (cuts[at + 1u] - cut)), max(max(-0.2, 0.4 * (before - cut)), step));
    before = cut;
  }
}
