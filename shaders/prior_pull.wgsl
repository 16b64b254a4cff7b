// prior_pull.wgsl: table[r] = precision * (mean + explained[r] + (1 - teaches[r]) * explained[rows]).
// The first two rows of scalars are the precision and the mean.
// One invocation owns one vec4 of the table, and alone writes it.
// The host prepends the constant WORKGROUP_SIZE.
struct Params { first: u32, end: u32, vectors: u32, rows: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> scalars: array<vec4f>;
@group(0) @binding(2) var<storage, read> teaches: array<f32>;
@group(0) @binding(3) var<storage, read> explained: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> table: array<vec4f>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let row = params.first + id.x / params.vectors;
  if (row >= params.end) { return; }
  let v = id.x % params.vectors;
  let at = row * params.vectors + v;
  let usual = (1.0 - teaches[row]) * explained[params.rows * params.vectors + v];
  table[at] = scalars[v] * (scalars[params.vectors + v] + explained[at] + usual);
}
