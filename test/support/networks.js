import { networkJob } from '../../src/jobs/network/job.ts';
import { openCompute } from './compute.js';
import { newSession } from './session.js';

export const LOOK = { camera: { width: 900, height: 700, zoom: 1, x: 0, y: 0 }, theme: 'light' };

const compute = await openCompute('cpu');

/** The results for a network that has been read from a graph format. */
export function resultsOf(data, only, analysis, context) {
  return networkJob.run({ analysis }, { own: data, data, joined: [] }, { compute, job: {}, only, ...context });
}

const session = newSession();

/** The results for a file's text, as the page gets them. */
export async function runNetwork(text, { read, ...recipe } = {}) {
  const file = new File([text], 'links.csv');
  await session.run({ file, read: { as: 'network', encoding: 'utf-8', ...read }, backend: 'cpu', ...recipe }, () => {});
  return session.results.network;
}
