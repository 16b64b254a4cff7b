import { real } from './simd';

// Places in the log, in bytes.
const TRAINING = 0;
const VALIDATION = 4;
const BEST_TRAINING = 8;
const BEST_VALIDATION = 12;
const BEST_EPOCH = 16;
const IS_KEPT = 20;
const STOPPED = 24;

function rootMeanSquare(predicted: usize, actual: usize, begin: u32, end: u32, low: f32, high: f32): f32 {
  let squares: f64 = 0;
  for (let at = begin; at < end; at++) {
    const value = real(predicted, at);
    const error = (value < low ? low : value > high ? high : value) - real(actual, at);
    squares += error * error;
  }
  return f32(sqrt(squares / max(end - begin, 1)));
}

/** There is one task. */
export function trackErrors(
  _first: u32,
  _end: u32,
  predicted: usize,
  actual: usize,
  log: usize,
  trained: u32,
  pairs: u32,
  keepsBest: bool,
  low: f32,
  high: f32,
  epoch: f32,
  patience: f32,
): void {
  const training = rootMeanSquare(predicted, actual, 0, trained, low, high);
  const validation = rootMeanSquare(predicted, actual, trained, pairs, low, high);
  const bestEpoch = load<f32>(log, BEST_EPOCH);
  const goesOn = load<f32>(log, STOPPED) === 0;
  const improves = goesOn && (bestEpoch === 0 || validation < load<f32>(log, BEST_VALIDATION));
  store<f32>(log, training, TRAINING);
  store<f32>(log, validation, VALIDATION);
  store<f32>(log, (keepsBest ? improves : goesOn) ? 1 : 0, IS_KEPT);
  if (improves) {
    store<f32>(log, training, BEST_TRAINING);
    store<f32>(log, validation, BEST_VALIDATION);
    store<f32>(log, epoch, BEST_EPOCH);
  } else if (epoch - bestEpoch >= patience && training <= 0.98 * load<f32>(log, BEST_TRAINING)) {
    store<f32>(log, 1, STOPPED);
  }
}

/** A task is four numbers. */
export function keepEpoch(first: u32, end: u32, log: usize, current: usize, kept: usize): void {
  if (load<f32>(log, IS_KEPT) !== 0) memory.copy(kept + (first << 4), current + (first << 4), (end - first) << 4);
}
