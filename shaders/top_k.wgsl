// top_k.wgsl: merges a range of candidates into each query's list of the best.
//   score = biases[c] + dot(queries[q], vectors[c]) + boosts[q][c]
// One invocation owns one query and alone writes its list. Neighbours read the same candidate at the same time,
// so each is fetched once per subgroup. Few candidates beat the end of the list, and only those pay for the search
// in skipColumns and the insertion. The first range starts the list as a heap, and the last sorts it.
// Writers:
//   params                    host, before each dispatch
//   queries, vectors, biases  host
//   skipStart, skipColumns    host; each row sorted
//   boosts                    spgemm.wgsl; not read if params.boostWidth is 0
//   ids, scores               this kernel
// The host prepends the constants WORKGROUP_SIZE and VECTORS (vec4s a row).
struct Params {
  first: u32, end: u32, vectors: u32,
  firstCandidate: u32, endCandidate: u32, candidates: u32, length: u32, firstQuery: u32, boostWidth: u32,
  lowestScore: f32,
}
struct Entry { id: u32, score: f32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> queries: array<vec4f>;
@group(0) @binding(2) var<storage, read> vectors: array<vec4f>;
@group(0) @binding(3) var<storage, read> biases: array<f32>;
@group(0) @binding(4) var<storage, read> skipStart: array<u32>;
@group(0) @binding(5) var<storage, read> skipColumns: array<u32>;
@group(0) @binding(6) var<storage, read_write> ids: array<u32>;
@group(0) @binding(7) var<storage, read_write> scores: array<f32>;
@group(0) @binding(8) var<storage, read> boosts: array<f32>;

const NONE = 0xffffffffu;

fn isSkipped(query: u32, candidate: u32) -> bool {
  var low = skipStart[query];
  var high = skipStart[query + 1u];
  while (low < high) {
    let middle = (low + high) / 2u;
    if (skipColumns[middle] == candidate) { return true; }
    if (skipColumns[middle] < candidate) { low = middle + 1u; } else { high = middle; }
  }
  return false;
}

// Of equal scores, the higher id is the worse.
fn isWorse(a: Entry, b: Entry) -> bool {
  return a.score < b.score || (a.score == b.score && a.id > b.id);
}

fn entryAt(place: u32) -> Entry {
  return Entry(ids[place], scores[place]);
}

fn put(place: u32, entry: Entry) {
  ids[place] = entry.id;
  scores[place] = entry.score;
}

// Puts an entry in place of the root of a heap, which is its worst, and lets it sink.
fn replaceWorst(root: u32, size: u32, entry: Entry) {
  var place = 0u;
  for (var child = 1u; child < size; child = 2u * place + 1u) {
    if (child + 1u < size && isWorse(entryAt(root + child + 1u), entryAt(root + child))) { child++; }
    if (!isWorse(entryAt(root + child), entry)) { break; }
    put(root + place, entryAt(root + child));
    place = child;
  }
  put(root + place, entry);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let task = params.first + id.x;
  if (task >= params.end) { return; }
  let query = params.firstQuery + task;
  var p: array<vec4f, VECTORS>;
  for (var v = 0u; v < VECTORS; v++) {
    p[v] = queries[query * VECTORS + v];
  }
  let root = query * params.length;
  for (var place = 0u; place < params.length && params.firstCandidate == 0u; place++) {
    put(root + place, Entry(NONE, params.lowestScore));
  }

  var bar = scores[root];
  for (var candidate = params.firstCandidate; candidate < params.endCandidate; candidate++) {
    var total = vec4f(0.0);
    for (var v = 0u; v < VECTORS; v++) {
      total += p[v] * vectors[candidate * VECTORS + v];
    }
    var score = biases[candidate] + dot(total, vec4f(1.0));
    if (params.boostWidth != 0u) { score += boosts[task * params.boostWidth + candidate]; }
    if (score > bar && !isSkipped(query, candidate)) {
      replaceWorst(root, params.length, Entry(candidate, score));
      bar = scores[root];
    }
  }

  for (var size = params.length - 1u; size > 0u && params.endCandidate == params.candidates; size--) {
    let last = entryAt(root + size);
    put(root + size, entryAt(root));
    replaceWorst(root, size, last);
  }
}
