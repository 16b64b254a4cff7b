import { describeSettings } from '../../core/options.ts';
import { type NetworkData, readNodeTable } from '../../io/read.ts';
import { analyze, checkAnalysis, findNode, networkSettings } from '../../network/analysis.ts';
import type { NETWORK_SAMPLES } from '../../network/samples.ts';
import type { NetworkWork } from '../../projects/project.ts';
import { storedNetwork, storedNetworkWork } from '../../projects/schemas/network.ts';
import { passes } from '../applicable.ts';
import { defineJob, type JobDescriptor } from '../descriptor.ts';
import { NetworkResults } from './results.ts';

export type SampleName = keyof typeof NETWORK_SAMPLES;

/** Ranks the nodes, finds communities and lays the network out. */
const descriptor: JobDescriptor<NetworkData, NetworkWork, NetworkResults> = {
  id: 'network',
  reads: 'network',
  stored: { data: storedNetwork, work: storedNetworkWork },
  check: ({ analysis }, only) => void checkAnalysis({ ...analysis, only }),
  join: (data, { file, read }, _, job) => readNodeTable(data, file, read, job),

  async run(recipe, rows, context) {
    const { compute, job, only, skip } = context;
    const from = recipe.analysis?.from?.filter((name) =>
      passes(() => findNode(rows.data, name), skip, 'Personalized PageRank does not start from it.'),
    );
    const analysis = { ...recipe.analysis, from };
    const work = await analyze(compute, rows.data, checkAnalysis({ ...analysis, only }), job);
    return new NetworkResults({ ...recipe, analysis }, rows, work, context);
  },

  open: (recipe, rows, work, context) => new NetworkResults(recipe, rows, work, context),
};

export const networkJob = defineJob(descriptor, {
  describeSettings: () => describeSettings(networkSettings),
  sampleFiles: async (name: SampleName) => (await import('../../network/samples.ts')).NETWORK_SAMPLES[name](),
});
