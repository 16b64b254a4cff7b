// cg_step.wgsl: one step of conjugate gradients along p, whose image q = F * p spmm.wgsl has just made.
//   alpha = r . z / (q . q over the rows that teach + p . shrink . p), with the scalars of cg_direction.wgsl
//   weights += alpha * p;  explained += alpha * q;  residuals -= alpha * q, in the rows that teach
// One workgroup owns four columns, and alone writes them in each array.
// The host prepends the constant WORKGROUP_SIZE, and workgroup_sum.wgsl.
struct Params { first: u32, end: u32, vectors: u32, rows: u32, features: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> scalars: array<vec4f>;
@group(0) @binding(2) var<storage, read> teaches: array<f32>;
@group(0) @binding(3) var<storage, read> p: array<vec4f>;
@group(0) @binding(4) var<storage, read> q: array<vec4f>;
@group(0) @binding(5) var<storage, read_write> weights: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> explained: array<vec4f>;
@group(0) @binding(7) var<storage, read_write> residuals: array<vec4f>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let v = params.first + group.x;
  var share = vec4f(0.0);
  for (var row = lane; row < params.rows; row += WORKGROUP_SIZE) {
    let image = q[row * params.vectors + v];
    share += teaches[row] * image * image;
  }
  let curvature = sumOverWorkgroup(share, lane) + scalars[3u * params.vectors + v];
  let alpha = select(vec4f(0.0), scalars[2u * params.vectors + v] / curvature, curvature > vec4f(0.0));
  let stride = WORKGROUP_SIZE * params.vectors;
  for (var at = lane * params.vectors + v; at < params.features * params.vectors; at += stride) {
    weights[at] += alpha * p[at];
  }
  for (var at = lane * params.vectors + v; at < params.rows * params.vectors; at += stride) {
    explained[at] += alpha * q[at];
    residuals[at] -= teaches[at / params.vectors] * alpha * q[at];
  }
}
