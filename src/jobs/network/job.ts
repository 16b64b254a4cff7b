import { Compute } from '../../compute/compute.ts';
import type { NumericField } from '../../core/fields.ts';
import { keyOf } from '../../core/key.ts';
import { describeSettings } from '../../core/options.ts';
import { subnetwork } from '../../io/content/network/subnetwork.ts';
import { type NetworkData, readNodeTable } from '../../io/read.ts';
import { namesADistance } from '../../io/roles/names.ts';
import { type AnalysisPlan, analyze, checkAnalysis, findNode, networkSettings } from '../../network/analysis.ts';
import type { Score } from '../../network/measures/measure.ts';
import type { NETWORK_SAMPLES } from '../../network/samples.ts';
import type { Rows } from '../../projects/project.ts';
import { storedNetwork, storedNetworkWork } from '../../projects/schemas/network.ts';
import type { NetworkWork } from '../../projects/workspaces/network.ts';
import { passes } from '../applicable.ts';
import { defineJob, type JobDescriptor } from '../descriptor.ts';
import { linkFields, LINKS, networkTables, NODES } from './columns.ts';
import { NetworkResults } from './results.ts';

export type SampleName = keyof typeof NETWORK_SAMPLES;

/** A node table changes no score unless it adds nodes, or changes which ones a label names. */
function hasSameInputs(
  earlier: NetworkResults,
  { own, data }: Rows<NetworkData>,
  plan: AnalysisPlan,
  { choice }: Compute,
) {
  const keyFor = (content: NetworkData, { from, ...rest }: AnalysisPlan) =>
    keyOf([content.nodes.size, from, from.map((name) => findNode(content, name)), rest]);
  return (
    earlier.rows.own === own &&
    earlier.compute.choice === choice &&
    keyFor(earlier.rows.data, earlier.work.plan) === keyFor(data, plan)
  );
}

/** Older projects tell of an estimate only in its note. */
function withMarks(work: NetworkWork): NetworkWork {
  const mark = (score: Score) => (score.note?.startsWith('An estimate') ? { ...score, isEstimate: true } : score);
  return { ...work, scores: work.scores.map(mark) };
}

/** Ranks the nodes, finds communities and lays the network out. */
const descriptor: JobDescriptor<NetworkData, NetworkWork, NetworkResults> = {
  id: 'network',
  reads: 'network',
  stored: { data: storedNetwork, work: storedNetworkWork },
  check: ({ analysis }, only) => void checkAnalysis({ ...analysis, only }),
  join: (data, { file, read }, _, job) => readNodeTable(data, file, read, job),
  columns: async (recipe, { data }, context) => networkTables(data, await linkFields(recipe, data, context)),

  async narrow(_, rows, selected) {
    const data = subnetwork(rows.data, selected.rows(NODES), selected.rows(LINKS));
    // Narrowed rows are read again before another node table is joined, so none needs them without this one.
    return { ...rows, own: data, data };
  },

  async run(recipe, rows, context, earlier) {
    const { compute, job, only, skip, preliminary } = context;
    const from = recipe.analysis?.from?.filter((name) =>
      passes(() => findNode(rows.data, name), skip, 'Personalized PageRank does not start from it.'),
    );
    const analysis = { ...recipe.analysis, from };
    const plan = checkAnalysis({ ...analysis, only });
    const kept = earlier && hasSameInputs(earlier, rows, plan, compute) ? earlier.work : undefined;
    const fields = !kept && plan.settings.paths === 'lengths' ? await linkFields(recipe, rows.data, context) : [];
    const distance = fields.find(
      (field): field is NumericField => field.type === 'number' && namesADistance(field.name),
    );
    const work = kept ?? (await analyze(compute, rows.data, plan, job, { distance, hurries: preliminary }));
    return new NetworkResults({ ...recipe, analysis }, rows, work, context, !!kept);
  },

  open: (recipe, rows, work, context) => new NetworkResults(recipe, rows, withMarks(work), context),
};

export const networkJob = defineJob(descriptor, {
  describeSettings: () => describeSettings(networkSettings),
  sampleFiles: async (name: SampleName) => (await import('../../network/samples.ts')).NETWORK_SAMPLES[name](),
});
