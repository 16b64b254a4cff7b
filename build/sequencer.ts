import { BaseSequencer, type TestSpecification } from 'vitest/node';

const SLOWEST_FIRST = ['browser/movielens', 'real-data/accuracy', 'unit/model-contract', 'browser/', 'real-data/', ''];
const rank = ({ moduleId }: TestSpecification) => SLOWEST_FIRST.findIndex((part) => moduleId.includes(`test/${part}`));

/** Vitest starts with the largest files. A short file that takes minutes would then run last, beside an idle core. */
export class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}
