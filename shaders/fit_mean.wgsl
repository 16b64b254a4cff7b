// fit_mean.wgsl: the mean of table - explained over the rows that teach, and the residuals about it.
// With params.draws, the precision and the mean are drawn from their posteriors, and the residuals get noise.
// A column whose precision is pinned keeps its mean, and has no residuals.
// One workgroup owns four columns, and alone writes their residuals and scalars (the precision, then the mean).
// The host prepends the constant WORKGROUP_SIZE, random.wgsl and workgroup_sum.wgsl.
struct Params {
  first: u32, end: u32,
  vectors: u32, rows: u32, draws: u32, key: u32, salt: u32,
  teachers: f32, pinned: f32, priorCount: f32, priorSquares: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> table: array<vec4f>;
@group(0) @binding(2) var<storage, read> explained: array<vec4f>;
@group(0) @binding(3) var<storage, read> teaches: array<f32>;
@group(0) @binding(4) var<storage, read_write> scalars: array<vec4f>;
@group(0) @binding(5) var<storage, read_write> residuals: array<vec4f>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let v = params.first + group.x;
  var certainty = scalars[v];
  var mean = scalars[params.vectors + v];
  let learns = certainty < vec4f(params.pinned);
  var total = vec4f(0.0);
  var squares = vec4f(0.0);
  for (var row = lane; row < params.rows; row += WORKGROUP_SIZE) {
    let at = row * params.vectors + v;
    let residual = teaches[row] * (table[at] - explained[at] - mean);
    total += residual;
    squares += residual * residual;
  }
  total = sumOverWorkgroup(total, lane) + params.teachers * mean;
  squares = sumOverWorkgroup(squares, lane);

  var spread = vec4f(0.0);
  if (params.draws != 0u) {
    let count = vec4f(params.priorCount + params.teachers);
    certainty = select(certainty, precisions(count, params.priorSquares + squares, v, params.key, ~params.salt), learns);
    spread = inverseSqrt(certainty);
    total += spread * sqrt(params.teachers) * normals(params.rows * params.vectors + v, params.key, params.salt);
  }
  mean = select(mean, total / (params.teachers + 1.0), learns);
  if (lane == 0u) {
    scalars[v] = certainty;
    scalars[params.vectors + v] = mean;
  }
  for (var row = lane; row < params.rows; row += WORKGROUP_SIZE) {
    let at = row * params.vectors + v;
    var residual = table[at] - explained[at] - mean;
    if (params.draws != 0u) { residual += spread * normals(at, params.key, params.salt); }
    residuals[at] = select(vec4f(0.0), teaches[row] * residual, learns);
  }
}
