export { evaluate, inspect, recommend, train } from './library/jobs.ts';
export { InputError } from './data/errors.ts';
export { describeModels } from './recommend/choice.ts';

export type { DeviceInfo } from './compute/compute.ts';
export type { Epoch, Progress } from './data/job.ts';
export type { Inspection } from './io/inspection.ts';
export type { RowCounts } from './io/ledger.ts';
export type { Note } from './io/options.ts';
export type { EvaluateResult, RecommendResult, TrainedModel } from './library/jobs.ts';
export type { EvaluateOptions, InspectOptions, RecommendOptions, Source, TrainOptions } from './library/options.ts';
export type { Item } from './recommend/catalogue.ts';
export type { Metrics } from './recommend/evaluate.ts';
export type { Recommendation, SimilarItem } from './recommend/recommender.ts';
export type { ModelTable } from './recommend/tables.ts';
