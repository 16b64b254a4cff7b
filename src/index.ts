// The declarations name WebAssembly and WebGPU, which a Node project does not otherwise know.
/// <reference lib="dom" preserve="true" />
export { inspect } from './api/inspect.ts';
export { network } from './api/network.ts';
export { paper } from './api/paper.ts';
export { posts } from './api/posts.ts';
export { compare, evaluate } from './api/evaluate.ts';
export { recommend, train } from './api/recommend.ts';
export { InputError } from './core/errors.ts';
export { describeModels } from './recommend/choice.ts';

export type { DeviceInfo } from './compute/compute.ts';
export type { Epoch, Progress } from './core/job.ts';
export type { Filtered } from './api/filtering.ts';
export type { Inspection } from './io/inspection.ts';
export type { RowCounts } from './io/table/ledger.ts';
export type { Note } from './io/options.ts';
export type { CompareResult, EvaluateResult } from './api/evaluate.ts';
export type { RecommendResult, TrainedModel } from './api/recommend.ts';
export type { NetworkResult } from './api/network.ts';
export type { PaperOptions, PaperResult } from './api/paper.ts';
export type { PostsResult } from './api/posts.ts';
export type { ComparedPosts } from './posts/compare.ts';
export type { PostRow } from './posts/rows.ts';
export type { ComparedGroup } from './network/mixing.ts';
export type { Statistics } from './network/statistics.ts';
export type { Group, RankedNode } from './network/summary.ts';
export type { InspectOptions, Source } from './api/options/common.ts';
export type { NetworkOptions } from './api/options/network.ts';
export type { PostsOptions } from './api/options/posts.ts';
export type { CompareOptions, EvaluateOptions, RecommendOptions, TrainOptions } from './api/options/ratings.ts';
export type { Item, SimilarItem } from './recommend/catalogue.ts';
export type { Evaluation } from './recommend/evaluation/evaluate.ts';
export type { Metrics } from './recommend/evaluation/scorecard.ts';
export type { Trial } from './recommend/model.ts';
export type { NewItem } from './recommend/lists/new-item.ts';
export type { Companion, ListOptions, Prediction, Recommendation } from './recommend/recommender.ts';
export type { ModelTable } from './recommend/tables.ts';
