// workgroup_sum.wgsl: adds up a share from every invocation of the workgroup, and gives all of them the sum.
// Sixteen invocations add a run each, so no running sum grows long. All invocations must make each call together.
// What any of them read from storage before the call may be overwritten after it.
const RUNS = 16u;

var<workgroup> shares: array<vec4f, WORKGROUP_SIZE>;
var<workgroup> runs: array<vec4f, RUNS>;

fn sumOverWorkgroup(share: vec4f, lane: u32) -> vec4f {
  shares[lane] = share;
  storageBarrier();
  workgroupBarrier();
  if (lane < RUNS) {
    var run = vec4f(0.0);
    for (var at = lane; at < WORKGROUP_SIZE; at += RUNS) {
      run += shares[at];
    }
    runs[lane] = run;
  }
  workgroupBarrier();
  var total = vec4f(0.0);
  for (var at = 0u; at < RUNS; at++) {
    total += runs[at];
  }
  return total;
}
