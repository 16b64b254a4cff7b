// lanes_single.wgsl: one invocation works on a row alone, so its share of a sum is the sum.
fn sumOverLanes(share: vec4f) -> vec4f {
  return share;
}
