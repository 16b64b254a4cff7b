// sum_parts.wgsl: adds up sums that were made in several parts.
//   out[at + row] = sum(partial[firstSlot] … partial[endSlot - 1])
// One workgroup owns one split and adds in a tree; its first invocation alone writes the result.
// Writers:
//   params   host, before each dispatch
//   splits   host
//   partial  spmv.wgsl or dots.wgsl, just before
//   out      this kernel
// The host prepends the constant WORKGROUP_SIZE, and workgroup_sum.wgsl.
struct Params { first: u32, end: u32, at: u32 }
struct Split { row: u32, firstSlot: u32, endSlot: u32, rowLength: u32, unused: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> splits: array<Split>;
@group(0) @binding(2) var<storage, read> partial: array<f32>;
@group(0) @binding(3) var<storage, read_write> out: array<f32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let split = splits[params.first + group.x];
  var share = 0.0;
  for (var slot = split.firstSlot + lane; slot < split.endSlot; slot += WORKGROUP_SIZE) {
    share += partial[slot];
  }
  let total = sumOverWorkgroup(vec4f(share), lane).x;
  if (lane == 0u) { out[params.at + split.row] = total; }
}
