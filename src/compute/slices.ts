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

/** A task for every four of `length` numbers. */
export const inFours = (length: number, costEach: number) => evenWork(Math.ceil(length / 4), costEach);

/** Where the run from `first` ends that costs at most `budget`, or is a single task. It goes no further than `limit`. */
export function endOfSlice({ costBefore }: Work, first: number, limit: number, budget: number): number {
  const most = costBefore(first) + budget;
  if (costBefore(limit) <= most) return limit;
  let end = first + 1;
  while (end < limit) {
    const middle = Math.ceil((end + limit) / 2);
    if (costBefore(middle) <= most) end = middle;
    else limit = middle - 1;
  }
  return end;
}

/** Cuts work into runs of at most `longest` tasks that cost at most `budget`, or are a single task. */
export function slices(work: Work, budget: number, longest = Infinity): Slice[] {
  const all: Slice[] = [];
  for (let first = 0; first < work.count;) {
    const end = endOfSlice(work, first, Math.min(work.count, first + longest), budget);
    all.push({ first, end, cost: work.costBefore(end) - work.costBefore(first) });
    first = end;
  }
  return all;
}
