// merge_segments.wgsl: a row of several segments becomes the mean of their results. Unless params.averages, it
// becomes their sum and has no bias.
// One invocation owns one vec4 of one split row, or its bias, and alone writes it.
// Writers:
//   params           host, before each dispatch
//   splits           host, once per fit
//   partial          sweep.wgsl or spmm.wgsl, just before
//   vectors, biases  this kernel
// The host prepends the constant WORKGROUP_SIZE.
struct Params { first: u32, end: u32, vectors: u32, averages: u32 }
struct Split { row: u32, firstSlot: u32, endSlot: u32, rowLength: u32, unused: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> splits: array<Split>;
@group(0) @binding(2) var<storage, read> partial: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> vectors: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> biases: array<f32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let stride = params.vectors + 1u;
  let task = params.first + id.x / stride;
  if (task >= params.end) { return; }
  let split = splits[task];
  let v = id.x % stride;
  var total = vec4f(0.0);
  for (var slot = split.firstSlot; slot < split.endSlot; slot++) {
    total += partial[slot * stride + v];
  }
  let mean = total / f32(select(1u, split.endSlot - split.firstSlot, params.averages != 0u));
  if (v < params.vectors) {
    vectors[split.row * params.vectors + v] = mean;
  } else if (params.averages != 0u) {
    biases[split.row] = mean.x;
  }
}
