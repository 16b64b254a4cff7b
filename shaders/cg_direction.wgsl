// cg_direction.wgsl: the next search direction of preconditioned conjugate gradients, with shrink = ridge / precision.
//   r = gradient - shrink * (weights - origin);  z = r / (squares + shrink);  p = z + beta * p
// The rows of scalars are the precision, the mean, r . z and p . shrink . p. cg_step.wgsl reads the last two.
// One workgroup owns four columns, and alone writes them in each array. z takes the gradient's place.
// The host prepends the constant WORKGROUP_SIZE, random.wgsl and workgroup_sum.wgsl.
struct Params {
  first: u32, end: u32,
  vectors: u32, features: u32, isFirst: u32, draws: u32, key: u32, salt: u32, pinned: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> weights: array<vec4f>;
@group(0) @binding(2) var<storage, read> ridges: array<vec4f>;
@group(0) @binding(3) var<storage, read> groupOf: array<u32>;
@group(0) @binding(4) var<storage, read> squares: array<f32>;
@group(0) @binding(5) var<storage, read_write> scalars: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> gradient: array<vec4f>;
@group(0) @binding(7) var<storage, read_write> origin: array<vec4f>;
@group(0) @binding(8) var<storage, read_write> direction: array<vec4f>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let v = params.first + group.x;
  let variance = select(vec4f(0.0), 1.0 / scalars[v], scalars[v] < vec4f(params.pinned));
  let before = select(scalars[2u * params.vectors + v], vec4f(0.0), params.isFirst != 0u);
  var rho = vec4f(0.0);
  for (var feature = lane; feature < params.features; feature += WORKGROUP_SIZE) {
    let at = feature * params.vectors + v;
    let ridge = ridges[groupOf[feature] * params.vectors + v];
    if (params.isFirst != 0u) {
      origin[at] = f32(params.draws) * normals(at, params.key, params.salt) * inverseSqrt(ridge);
    }
    let shrink = ridge * variance;
    let r = gradient[at] - shrink * (weights[at] - origin[at]);
    gradient[at] = r / (squares[feature] + shrink + 1e-9);
    rho += r * gradient[at];
  }
  rho = sumOverWorkgroup(rho, lane);

  let beta = select(vec4f(0.0), rho / before, before > vec4f(0.0));
  var curvature = vec4f(0.0);
  for (var feature = lane; feature < params.features; feature += WORKGROUP_SIZE) {
    let at = feature * params.vectors + v;
    let p = gradient[at] + beta * direction[at];
    direction[at] = p;
    curvature += ridges[groupOf[feature] * params.vectors + v] * p * p;
  }
  curvature = sumOverWorkgroup(curvature, lane);
  if (lane == 0u) {
    scalars[2u * params.vectors + v] = rho;
    scalars[3u * params.vectors + v] = variance * curvature;
  }
}
