import type { Listings } from '../../filter/facets.ts';
import type { RowSelection } from '../../filter/selection.ts';
import type { Run } from '../run.ts';
import { session } from '../session.ts';

export const NO_LISTINGS: Listings = new Map();

/** The parts of the page that ask the same in turn share one answer. */
function shared<Args extends unknown[], Answer>(ask: (...args: Args) => Answer): (...args: Args) => Answer {
  let last: { args: Args; answer: Answer } | undefined;
  return (...args) => {
    if (!last?.args.every((arg, at) => arg === args[at])) last = { args, answer: ask(...args) };
    return last.answer;
  };
}

export const countsFor = shared((_: Run['number'], selection: RowSelection) =>
  selection.conditions?.length ? session.count(selection) : undefined,
);

export const facetsFor = shared((_: Run['number'], selection: RowSelection, listings: Listings) =>
  session.facets(selection, listings),
);
