// take_panel.wgsl: copies a block of rows from a symmetric matrix, of which only the upper triangle is read.
// pivot gets their diagonal block, identity gets I, and panel gets the rows with I taken from that block.
// Past its size, the matrix is taken to go on as the identity.
// One invocation owns one number of the panel and the same of the other two, and alone writes them.
// The host prepends the constant WORKGROUP_SIZE.
struct Params { first: u32, end: u32, firstRow: u32, block: u32, size: u32, width: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> whole: array<f32>;
@group(0) @binding(2) var<storage, read_write> panel: array<f32>;
@group(0) @binding(3) var<storage, read_write> pivot: array<f32>;
@group(0) @binding(4) var<storage, read_write> identity: array<f32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let task = params.first + id.x / params.width;
  if (task >= params.end) { return; }
  let r = params.firstRow + task;
  let c = id.x % params.width;
  let one = f32(r == c);
  let value = select(one, whole[min(r, c) * params.width + max(r, c)], max(r, c) < params.size);
  panel[task * params.width + c] = value - one;
  if (c >= params.firstRow && c < params.firstRow + params.block) {
    pivot[task * params.block + c - params.firstRow] = value;
    identity[task * params.block + c - params.firstRow] = one;
  }
}
