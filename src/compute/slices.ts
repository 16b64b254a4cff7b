/** `count` independent tasks. `costBefore(n)` is the cost of the first n, in multiply-adds on scattered rows. */
export interface Work {
  count: number;
  costBefore: (tasks: number) => number;
}

export interface Slice {
  first: number;
  end: number;
  cost: number;
}

export function evenWork(count: number, costEach: number): Work {
  return { count, costBefore: (tasks) => tasks * costEach };
}

/** Cuts work into runs of at most `longest` tasks that cost at most `budget`, or are a single task. */
export function* slices({ count, costBefore }: Work, budget: number, longest = Infinity): Generator<Slice> {
  for (let first = 0; first < count;) {
    let [end, limit] = [first + 1, Math.min(count, first + longest)];
    while (end < limit) {
      const middle = Math.ceil((end + limit) / 2);
      if (costBefore(middle) - costBefore(first) <= budget) end = middle;
      else limit = middle - 1;
    }
    yield { first, end, cost: costBefore(end) - costBefore(first) };
    first = end;
  }
}
