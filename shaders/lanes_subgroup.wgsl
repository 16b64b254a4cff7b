// lanes_subgroup.wgsl: LANES neighbouring invocations work on one row, and add up their shares of a sum.
// LANES is a power of two and at most the adapter's subgroupMinSize: more would give wrong sums with no error.
// All invocations of the workgroup must make each call together.
enable subgroups;
diagnostic(off, subgroup_uniformity);

fn sumOverLanes(share: vec4f, local: u32) -> vec4f {
  var total = share;
  for (var gap = 1u; gap < LANES; gap *= 2u) {
    total += subgroupShuffleXor(total, gap);
  }
  return total;
}
