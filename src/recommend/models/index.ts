import type { Model } from '../model.ts';
import { auto } from './auto.ts';
import { baseline } from './baseline.ts';
import { bayes } from './bayes.ts';
import { cbmf } from './cbmf.ts';
import { content } from './content.ts';
import { ease } from './ease.ts';
import { ials } from './ials.ts';
import { ircd } from './ircd.ts';
import { itemknn } from './itemknn.ts';
import { mf } from './mf.ts';
import { mlp } from './mlp.ts';
import { next, recent, repeat } from './next.ts';
import { fanmf, nmf } from './nmf.ts';
import { popular } from './popular.ts';
import { svdpp, timesvdpp } from './svdpp.ts';
import { svm } from './svm.ts';

/** The first is the default. */
export const MODELS: Model[] = [
  auto,
  baseline,
  mf,
  svdpp,
  timesvdpp,
  nmf,
  fanmf,
  bayes,
  cbmf,
  content,
  ircd,
  mlp,
  svm,
  popular,
  itemknn,
  ials,
  ease,
  recent,
  repeat,
  next,
];
