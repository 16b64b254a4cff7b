// The page's worker needs none of this until a file is opened.
export { previewFile } from '../io/read.ts';
export { readingFor } from '../jobs/inputs.ts';
export { readInput } from '../jobs/rows.ts';
export { describeRows, runJob } from '../jobs/run.ts';
export { sortFiles } from './sort-files.ts';
