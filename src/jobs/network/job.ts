import { Compute } from '../../compute/compute.ts';
import { keyOf } from '../../core/key.ts';
import { describeSettings } from '../../core/options.ts';
import { type NetworkData, readNodeTable } from '../../io/read.ts';
import { type AnalysisPlan, analyze, checkAnalysis, findNode, networkSettings } from '../../network/analysis.ts';
import type { NETWORK_SAMPLES } from '../../network/samples.ts';
import type { Rows } from '../../projects/project.ts';
import { storedNetwork, storedNetworkWork } from '../../projects/schemas/network.ts';
import type { NetworkWork } from '../../projects/workspaces/network.ts';
import { passes } from '../applicable.ts';
import { defineJob, type JobDescriptor } from '../descriptor.ts';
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

/** Ranks the nodes, finds communities and lays the network out. */
const descriptor: JobDescriptor<NetworkData, NetworkWork, NetworkResults> = {
  id: 'network',
  reads: 'network',
  stored: { data: storedNetwork, work: storedNetworkWork },
  check: ({ analysis }, only) => void checkAnalysis({ ...analysis, only }),
  join: (data, { file, read }, _, job) => readNodeTable(data, file, read, job),

  async run(recipe, rows, context, earlier) {
    const { compute, job, only, skip } = context;
    const from = recipe.analysis?.from?.filter((name) =>
      passes(() => findNode(rows.data, name), skip, 'Personalized PageRank does not start from it.'),
    );
    const analysis = { ...recipe.analysis, from };
    const plan = checkAnalysis({ ...analysis, only });
    const kept = earlier && hasSameInputs(earlier, rows, plan, compute) ? earlier.work : undefined;
    const work = kept ?? (await analyze(compute, rows.data, plan, job));
    return new NetworkResults({ ...recipe, analysis }, rows, work, context, !!kept);
  },

  open: (recipe, rows, work, context) => new NetworkResults(recipe, rows, work, context),
};

export const networkJob = defineJob(descriptor, {
  describeSettings: () => describeSettings(networkSettings),
  sampleFiles: async (name: SampleName) => (await import('../../network/samples.ts')).NETWORK_SAMPLES[name](),
});
