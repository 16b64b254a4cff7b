import type { Model } from '../model.ts';
import { baseline } from './baseline.ts';
import { mf } from './mf.ts';
import { popular } from './popular.ts';

/** The first is the default. */
export const MODELS: Model[] = [mf, baseline, popular];
