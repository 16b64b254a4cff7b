// track_errors.wgsl: the root mean squared errors of an epoch, whether to keep it, and whether to stop.
// The first `trained` pairs are training rows, and the rest validation rows.
// One workgroup adds up the errors, and its first invocation alone writes the log.
// The host prepends the constant WORKGROUP_SIZE, and workgroup_sum.wgsl.
struct Params { first: u32, end: u32, trained: u32, pairs: u32, keepsBest: u32, low: f32, high: f32, epoch: f32, patience: f32 }
struct Log { last: vec2f, best: vec2f, bestEpoch: f32, isKept: f32, stopped: f32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> predicted: array<f32>;
@group(0) @binding(2) var<storage, read> actual: array<f32>;
@group(0) @binding(3) var<storage, read_write> logs: array<Log>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  var share = vec4f(0.0);
  for (var at = lane; at < params.pairs; at += WORKGROUP_SIZE) {
    // Unlike clamp, this lets through the NaN of a model that has diverged.
    let raised = select(predicted[at], params.low, predicted[at] < params.low);
    let error = select(raised, params.high, raised > params.high) - actual[at];
    share[u32(at >= params.trained)] += error * error;
  }
  let squares = sumOverWorkgroup(share, lane).xy;
  if (lane != 0u) { return; }
  var log = logs[0];
  log.last = sqrt(squares / vec2f(max(vec2u(params.trained, params.pairs - params.trained), vec2u(1u))));
  let improves = log.stopped == 0.0 && (log.bestEpoch == 0.0 || log.last.y < log.best.y);
  log.isKept = f32(select(log.stopped == 0.0, improves, params.keepsBest != 0u));
  if (improves) {
    log.best = log.last;
    log.bestEpoch = params.epoch;
  } else if (params.epoch - log.bestEpoch >= params.patience && log.last.x <= 0.98 * log.best.x) {
    log.stopped = 1.0;
  }
  logs[0] = log;
}
