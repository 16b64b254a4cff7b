// The kernels' formulas in plain float64, written from the comments in `Kernels` and sharing no code with them.

function dot(a, rowA, b, rowB) {
  let total = 0;
  for (let f = 0; f < a.width; f++) total += a.vectors[rowA * a.width + f] * b.vectors[rowB * a.width + f];
  return total;
}

export function sweep({ start, columns, values }, own, other, settings) {
  const { width } = own;
  const result = { vectors: Float64Array.from(own.vectors), biases: Float64Array.from(own.biases) };
  const local = { width, vectors: new Float64Array(width) };
  for (let row = 0; row < own.rows; row++) {
    const n = start[row + 1] - start[row];
    const parts = Math.ceil(n / 1024);
    if (n === 0) continue;
    result.vectors.fill(0, row * width, (row + 1) * width);
    result.biases[row] = 0;
    for (let part = 0; part < parts; part++) {
      const begin = start[row] + Math.floor((n * part) / parts);
      const end = start[row] + Math.floor((n * (part + 1)) / parts);
      const step = 1 / (1 / settings.rate + (end - begin) / settings.reach);
      const biasStep = 1 / (1 / settings.biasRate + (end - begin) / settings.biasReach);
      const p = local.vectors;
      for (let f = 0; f < width; f++) p[f] = own.vectors[row * width + f];
      let bias = own.biases[row];
      for (let first = begin; first < end; first += 4) {
        const errors = [];
        for (let at = first; at < Math.min(end, first + 4); at++) {
          const error = values[at] - bias - other.biases[columns[at]] - dot(local, 0, other, columns[at]);
          errors.push(Math.max(-8, Math.min(8, error)));
        }
        errors.forEach((error, j) => {
          for (let f = 0; f < width; f++) p[f] += step * error * other.vectors[columns[first + j] * width + f];
          bias += biasStep * error;
        });
        for (let f = 0; f < width; f++) p[f] /= 1 + step * (settings.penalty + settings.prior / n) * errors.length;
        bias /= 1 + ((biasStep * settings.biasPrior) / n) * errors.length;
      }
      for (let f = 0; f < width; f++) result.vectors[row * width + f] += p[f] / parts;
      result.biases[row] += bias / parts;
    }
  }
  return result;
}

export function sampledDots(leftRows, rightRows, left, right) {
  return Float64Array.from(
    leftRows,
    (a, n) => left.biases[a] + right.biases[rightRows[n]] + dot(left, a, right, rightRows[n]),
  );
}

export const score = (queries, query, candidates, id) => candidates.biases[id] + dot(queries, query, candidates, id);

export function topK(queries, query, candidates, skipped, count) {
  return Array.from({ length: candidates.rows }, (_, index) => ({
    index,
    score: score(queries, query, candidates, index),
  }))
    .filter(({ index }) => !skipped.includes(index))
    .sort((a, b) => b.score - a.score || a.index - b.index)
    .slice(0, count);
}
