// lanes_workgroup.wgsl: as lanes_subgroup.wgsl, for a device with no subgroups. The shares meet in workgroup memory.
// Calls use its two halves in turn, so one barrier is enough: no half is written before all have read it.
// All invocations of the workgroup must make each call together.
var<workgroup> laneShares: array<vec4f, 2u * WORKGROUP_SIZE>;
var<private> laneHalf: u32;

fn sumOverLanes(share: vec4f, local: u32) -> vec4f {
  if (LANES == 1u) { return share; }
  laneHalf ^= WORKGROUP_SIZE;
  laneShares[laneHalf + local] = share;
  workgroupBarrier();
  var total = vec4f(0.0);
  for (var lane = 0u; lane < LANES; lane++) {
    total += laneShares[laneHalf + local - local % LANES + lane];
  }
  return total;
}
