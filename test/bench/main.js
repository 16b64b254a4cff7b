// Usage: npm run bench [-- PART …]
import { rmSync } from 'node:fs';
import { benchAccuracy } from './accuracy.js';
import { benchDefaults, benchSlowGpu } from './defaults.js';
import { benchEverything } from './everything.js';
import { benchFilter } from './filter.js';
import { benchGpu, rehearseGpu } from './gpu.js';
import { folder } from './harness.js';
import { benchNetworks, benchPaths } from './networks.js';
import { benchLargePages, benchPage } from './page.js';
import { benchMap, benchPicture } from './picture.js';
import { benchPostAccuracy, benchPosts } from './posts.js';
import { benchCpu } from './ratings.js';
import { benchShop } from './shop.js';

const PARTS = {
  cpu: benchCpu,
  gpu: benchGpu,
  'gpu-rehearsal': rehearseGpu,
  'slow-gpu': benchSlowGpu,
  defaults: benchDefaults,
  accuracy: benchAccuracy,
  network: benchNetworks,
  paths: benchPaths,
  picture: benchPicture,
  map: benchMap,
  filter: benchFilter,
  shop: benchShop,
  posts: benchPosts,
  'post-accuracy': benchPostAccuracy,
  page: benchPage,
  'page-large': benchLargePages,
  'all-parts': benchEverything,
};

try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) await PARTS[name]();
} finally {
  rmSync(folder, { recursive: true });
}
