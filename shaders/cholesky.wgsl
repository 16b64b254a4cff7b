// cholesky.wgsl: solves the systems that gram.wgsl made, in place and in blocks of 4 x 4.
//   P = matrix + common + diag(diagonal + rowLength * penalty) = U^T * U
//   own[r] = U^-1 * (U^-T * (own[r] + right-hand side) + noise)
// One invocation owns one row and its system, and alone writes both. A segment of a split row is left for a later
// dispatch with params.merges, whose records are the splits: it adds each row's slots into the first.
// Column r of a mat4x4f is row r of its block.
// The host prepends the constant WORKGROUP_SIZE, and random.wgsl.
struct Params {
  first: u32, end: u32,
  vectors: u32, firstRecord: u32, slots: u32, merges: u32, hasDiagonal: u32, hasCommon: u32, penalized: u32,
  key: u32, salt: u32, penalty: f32, deviation: f32,
}
struct Segment { row: u32, begin: u32, end: u32, rowLength: u32, slot: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> records: array<Segment>;
@group(0) @binding(2) var<storage, read_write> systems: array<vec4f>;
@group(0) @binding(3) var<storage, read> diagonal: array<vec4f>;
@group(0) @binding(4) var<storage, read> commonPart: array<vec4f>;
@group(0) @binding(5) var<storage, read_write> own: array<vec4f>;

const WHOLE_ROW = 0xffffffffu;
const SMALLEST_PIVOT = 1e-12;

var<private> system: u32;

fn placeOf(i: u32, j: u32) -> u32 {
  return system + 2u * j * (j + 1u) + 4u * i;
}

fn blockAt(i: u32, j: u32) -> mat4x4f {
  let at = placeOf(i, j);
  return mat4x4f(systems[at], systems[at + 1u], systems[at + 2u], systems[at + 3u]);
}

fn putBlock(i: u32, j: u32, block: mat4x4f) {
  let at = placeOf(i, j);
  systems[at] = block[0];
  systems[at + 1u] = block[1];
  systems[at + 2u] = block[2];
  systems[at + 3u] = block[3];
}

// Block (i, j) of P, less what the rows of U above it account for.
fn reduced(i: u32, j: u32) -> mat4x4f {
  var block = blockAt(i, j);
  if (params.hasCommon != 0u) {
    let at = (4u * i + vec4u(0u, 1u, 2u, 3u)) * params.vectors + j;
    block += mat4x4f(commonPart[at.x], commonPart[at.y], commonPart[at.z], commonPart[at.w]);
  }
  for (var k = 0u; k < i; k++) {
    block -= blockAt(k, j) * transpose(blockAt(k, i));
  }
  return block;
}

// The inverse of the Cholesky factor of block + diag(extra), by elimination on it and on the identity together.
fn inverseFactor(block: mat4x4f, extra: vec4f) -> mat4x4f {
  let d0 = inverseSqrt(max(block[0].x + extra.x, SMALLEST_PIVOT));
  let u0 = d0 * block[0];
  let r1 = block[1] - u0.y * u0;
  let d1 = inverseSqrt(max(r1.y + extra.y, SMALLEST_PIVOT));
  let u1 = d1 * r1;
  let r2 = block[2] - u0.z * u0 - u1.z * u1;
  let d2 = inverseSqrt(max(r2.z + extra.z, SMALLEST_PIVOT));
  let u2 = d2 * r2;
  let d3 = inverseSqrt(max(block[3].w + extra.w - u0.w * u0.w - u1.w * u1.w - u2.w * u2.w, SMALLEST_PIVOT));
  let v0 = vec4f(d0, 0.0, 0.0, 0.0);
  let v1 = d1 * (vec4f(0.0, 1.0, 0.0, 0.0) - u0.y * v0);
  let v2 = d2 * (vec4f(0.0, 0.0, 1.0, 0.0) - u0.z * v0 - u1.z * v1);
  return mat4x4f(v0, v1, v2, d3 * (vec4f(0.0, 0.0, 0.0, 1.0) - u0.w * v0 - u1.w * v1 - u2.w * v2));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let task = params.first + id.x;
  if (task >= params.end) { return; }
  let record = records[params.firstRecord + task];
  if (record.slot != WHOLE_ROW) { return; }
  let size = params.vectors * (2u * params.vectors + 3u);
  system = select(params.slots + task, record.begin, params.merges != 0u) * size;
  for (var slot = record.begin + 1u; slot < record.end && params.merges != 0u; slot++) {
    for (var at = 0u; at < size; at++) {
      systems[system + at] += systems[slot * size + at];
    }
  }

  // A diagonal block of U is replaced by its inverse.
  let side = system + size - params.vectors;
  let row = record.row * params.vectors;
  for (var i = 0u; i < params.vectors; i++) {
    let isPenalized = 4u * i + vec4u(0u, 1u, 2u, 3u) < vec4u(params.penalized);
    var extra = select(vec4f(0.0), vec4f(f32(record.rowLength) * params.penalty), isPenalized);
    if (params.hasDiagonal != 0u) { extra += diagonal[i]; }
    let inverse = inverseFactor(reduced(i, i), extra);
    putBlock(i, i, inverse);
    for (var j = i + 1u; j < params.vectors; j++) {
      putBlock(i, j, reduced(i, j) * inverse);
    }
    var rest = systems[side + i] + own[row + i];
    for (var k = 0u; k < i; k++) {
      rest -= blockAt(k, i) * systems[side + k];
    }
    systems[side + i] = rest * inverse;
  }
  for (var i = params.vectors; i > 0u;) {
    i--;
    var rest = systems[side + i];
    if (params.deviation != 0.0) { rest += params.deviation * normals(row + i, params.key, params.salt); }
    for (var j = i + 1u; j < params.vectors; j++) {
      rest -= own[row + j] * blockAt(i, j);
    }
    own[row + i] = blockAt(i, i) * rest;
  }
}
