// spgemm.wgsl: rows of a sparse matrix times another sparse matrix, as dense rows.
//   out[r][c] += scale * sum_m(left[firstRow + r][m] * right[m][c])
// One workgroup owns one row of out. Its invocations share each row of right, whose columns differ, and meet at a
// barrier before the next, so there are no atomics and the order of the sums is fixed.
// A dispatch adds one of `rounds` equal runs of each row of left, after clearing the row if params.clears.
// Writers:
//   params        host, before each dispatch
//   left…, right…  host
//   out           this kernel
// The host prepends the constant WORKGROUP_SIZE.
struct Params { first: u32, end: u32, firstRow: u32, width: u32, round: u32, rounds: u32, clears: u32, scale: f32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> leftStart: array<u32>;
@group(0) @binding(2) var<storage, read> leftColumns: array<u32>;
@group(0) @binding(3) var<storage, read> leftValues: array<f32>;
@group(0) @binding(4) var<storage, read> rightStart: array<u32>;
@group(0) @binding(5) var<storage, read> rightColumns: array<u32>;
@group(0) @binding(6) var<storage, read> rightValues: array<f32>;
@group(0) @binding(7) var<storage, read_write> out: array<f32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let row = params.first + group.x;
  for (var column = lane; column < params.width && params.clears != 0u; column += WORKGROUP_SIZE) {
    out[row * params.width + column] = 0.0;
  }
  storageBarrier();
  let end = leftStart[params.firstRow + row + 1u];
  let run = (end - leftStart[params.firstRow + row]) / params.rounds + 1u;
  let begin = leftStart[params.firstRow + row] + params.round * run;
  for (var entry = begin; entry < min(end, begin + run); entry++) {
    let middle = leftColumns[entry];
    for (var at = rightStart[middle] + lane; at < rightStart[middle + 1u]; at += WORKGROUP_SIZE) {
      out[row * params.width + rightColumns[at]] += params.scale * leftValues[entry] * rightValues[at];
    }
    storageBarrier();
  }
}
