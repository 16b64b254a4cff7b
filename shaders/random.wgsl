// random.wgsl: counter-based random numbers. The v-th four of a stream are a hash of their places, its key and its salt.

// The finalizer of MurmurHash3.
fn scramble(given: vec4u) -> vec4u {
  var x = (given ^ (given >> vec4u(16u))) * 0x85ebca6bu;
  x = (x ^ (x >> vec4u(13u))) * 0xc2b2ae35u;
  return x ^ (x >> vec4u(16u));
}

// Between 0 and 1, and never either.
fn uniforms(v: u32, key: u32, salt: u32) -> vec4f {
  let bits = scramble(scramble(4u * v + vec4u(0u, 1u, 2u, 3u) + key) ^ vec4u(salt));
  return (vec4f(bits >> vec4u(9u)) + 0.5) / 8388608.0;
}

// Of the standard normal distribution, to 5.3 deviations (Giles 2011, "Approximating the erfinv function").
fn quantiles(share: vec4f) -> vec4f {
  let w = -log(max(4.0 * share * (1.0 - share), vec4f(2e-7)));
  let c = w - 2.5;
  var centre = 3.43273939e-7 + c * 2.81022636e-8;
  centre = 0.00021858087 + c * (-4.39150654e-6 + c * (-3.5233877e-6 + c * centre));
  centre = 1.50140941 + c * (0.246640727 + c * (-0.00417768164 + c * (-0.00125372503 + c * centre)));
  let t = sqrt(max(w, vec4f(5.0))) - 3.0;
  var tail = 0.000100950558 + t * -0.000200214257;
  tail = 0.00573950773 + t * (-0.00367342844 + t * (0.00134934322 + t * tail));
  tail = 2.83297682 + t * (1.00167406 + t * (0.00943887047 + t * (-0.0076224613 + t * tail)));
  return 1.41421356 * (2.0 * share - 1.0) * select(tail, centre, w < vec4f(5.0));
}

fn normals(v: u32, key: u32, salt: u32) -> vec4f {
  return quantiles(uniforms(v, key, salt));
}

// Gamma(count / 2, rate squares / 2), by Marsaglia and Tsang's method (2000), which needs a shape of at least 1.
// Over 95% of tries succeed. Each has streams of its own, and the first success counts.
fn precisions(count: vec4f, squares: vec4f, v: u32, key: u32, salt: u32) -> vec4f {
  let d = max(vec4f(1.0), count / 2.0) - 1.0 / 3.0;
  var found = vec4f(0.0);
  for (var tries = 0u; tries < 8u && any(found == vec4f(0.0)); tries++) {
    let x = normals(v, key, salt + 2u * tries);
    let y = x * inverseSqrt(9.0 * d);
    let root = max(1.0 + y, vec4f(1e-9));
    let cube = root * root * root;
    // x^2 / 2 + d * (1 - cube + log(cube)), by its series where the terms would cancel.
    let series = x * x * y * y * (-1.0 / 12.0 + y * (1.0 / 15.0 - y / 18.0));
    let bound = select(x * x / 2.0 + d * (1.0 - cube + 3.0 * log(root)), series, abs(y) < vec4f(0.1));
    let passes = log(uniforms(v, key, salt + 2u * tries + 1u)) < bound;
    found = select(found, cube, passes & (found == vec4f(0.0)));
  }
  return 2.0 * d * select(found, vec4f(1.0), found == vec4f(0.0)) / squares;
}
