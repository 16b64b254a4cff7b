// probit.wgsl: draws each rating's latent score from a normal distribution cut to its level's range.
// One invocation owns one part of the ratings: every parts-th vec4, so that neighbours read neighbouring ones. It alone
// writes their scores, and its row of the sums from which move_cuts.wgsl moves the cuts.
// The host prepends the constant WORKGROUP_SIZE, the constant MOST_LEVELS and random.wgsl.
struct Params { first: u32, end: u32, ratings: u32, parts: u32, partLength: u32, levels: u32, key: u32, salt: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> levelOf: array<vec4u>;
@group(0) @binding(2) var<storage, read> cuts: array<f32>;
@group(0) @binding(3) var<storage, read> predicted: array<vec4f>;
@group(0) @binding(4) var<storage, read> weights: array<vec4f>;
@group(0) @binding(5) var<storage, read_write> latent: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> scores: array<vec4f>;

fn cutsAt(at: vec4u) -> vec4f {
  return vec4f(cuts[at.x], cuts[at.y], cuts[at.z], cuts[at.w]);
}

fn density(x: vec4f) -> vec4f {
  return 0.39894228 * exp(-0.5 * min(x * x, vec4f(80.0)));
}

// The share of the distribution below x, from its density there (Abramowitz and Stegun, 26.2.17).
fn below(x: vec4f, height: vec4f) -> vec4f {
  let t = 1.0 / (1.0 + 0.2316419 * abs(x));
  let tail = height * t * (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
  return select(tail, 1.0 - tail, x > vec4f(0.0));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let part = params.first + id.x;
  if (part >= params.end) { return; }
  var sums: array<vec4f, MOST_LEVELS>;
  for (var v = part; 4u * v < params.ratings; v += params.parts) {
    let isRating = 4u * v + vec4u(0u, 1u, 2u, 3u) < vec4u(params.ratings);
    let level = levelOf[v];
    let sharpness = sqrt(select(vec4f(1.0), weights[v], isRating));
    let low = sharpness * (cutsAt(level) - predicted[v]);
    let high = sharpness * (cutsAt(level + 1u) - predicted[v]);
    // 32 bits resolve only the lower tail, so a range in the upper one is mirrored.
    let mirror = select(vec4f(1.0), vec4f(-1.0), low + high > vec4f(0.0));
    let atLow = density(low);
    let atHigh = density(high);
    let begin = below(mirror * low, atLow);
    let span = below(mirror * high, atHigh) - begin;
    let drawn = mirror * quantiles(begin + span * uniforms(v, params.key, params.salt));
    latent[v] = select(vec4f(0.0), predicted[v] + min(high, max(low, drawn)) / sharpness, isRating);

    let scale = select(vec4f(0.0), sharpness / (abs(span) + 1e-12), isRating);
    let down = scale * atLow;
    let up = scale * atHigh;
    let terms = transpose(mat4x4f(down, down * down, up, up * up));
    sums[level.x] += terms[0];
    sums[level.y] += terms[1];
    sums[level.z] += terms[2];
    sums[level.w] += terms[3];
  }
  for (var level = 0u; level < params.levels; level++) {
    scores[part * params.levels + level] = sums[level];
  }
}
