import { z } from 'zod';
import type { Corpus } from '../../algorithms/text/corpus.ts';
import type { PostsData } from '../../io/content/file-data.ts';
import type { TextColumn } from '../../io/table/table.ts';
import type { Accounts } from '../../posts/authors/accounts.ts';
import type { Grades } from '../../posts/f-fmcr/grades.ts';
import type { Relevance } from '../../posts/f-fmcr/miner.ts';
import type { HiddenWord } from '../../posts/privacy/pseudonyms.ts';
import { Classifier } from '../../posts/sentiment/classifier.ts';
import type { Corrected, Stray } from '../../posts/sentiment/corrections.ts';
import type { Category, Labels } from '../../posts/sentiment/labels.ts';
import type { Adjustment } from '../../posts/sentiment/model.ts';
import type { ClassificationScore, Sentiment } from '../../posts/sentiment/sentiment.ts';
import type { StudyPlan } from '../../posts/study.ts';
import { topicEdit } from '../../posts/topics/edit.ts';
import type { Groups } from '../../posts/topics/groups.ts';
import type { Reading } from '../../algorithms/text/corpus.ts';
import type { PostsWork } from '../workspaces/posts.ts';
import {
  dictionary,
  fields,
  flag,
  float32s,
  float64s,
  longList,
  number,
  range,
  storedOnce,
  text,
  uint32s,
  uint8s,
  word,
} from './fields.ts';
import { factors, pattern, weightedRows } from './matrices.ts';
import { ledger, rowCounts, tablePreview } from './reading.ts';

const column = fields<TextColumn>({ indices: uint32s, dictionary });

export const storedPosts = fields<PostsData>({
  kind: z.literal('posts'),
  count: number,
  text: column,
  id: column.optional(),
  author: column.optional(),
  label: column.optional(),
  reply: column.optional(),
  language: column.optional(),
  time: float64s.optional(),
  vector: float32s.optional(),
  lines: uint32s.optional(),
  rows: rowCounts,
  preview: tablePreview,
  ledger,
});

/** A study and its classifiers have one corpus, and must open with one. */
const corpus = storedOnce(
  fields<Corpus>({
    vocabulary: dictionary,
    tokens: pattern,
    feeling: float32s,
    language: uint8s,
    isContent: uint8s,
    embeddings: z.object({ width: number, vectors: float32s }).optional(),
    reading: fields<Reading>({ language: uint8s, logOdds: float32s }).optional(),
  }),
);

const classifier = storedOnce(
  z.codec(
    z.object({ corpus, wordBits: number, classes: number, weights: float32s, scale: float32s }),
    z.custom<Classifier>((value) => value instanceof Classifier),
    { decode: Classifier.restore, encode: (trained) => trained.stored() },
  ),
);

const category = fields<Category>({ label: text, name: text, grade: number.optional() });
const labels = fields<Labels>({ classes: category.array(), classOf: uint32s, note: text.optional() });
const corrections = z.map(number, number);

const score = fields<ClassificationScore>({
  accuracy: number,
  interval: range,
  tested: number,
  coverage: number,
  baseline: number,
  confusion: number.array().array(),
}).optional();

const adjustment = fields<Adjustment>({ residual: classifier, examples: number, judgesUnscored: flag });

const sentiment = fields<Sentiment>({
  ...labels.shape,
  method: word(),
  verdicts: uint32s,
  score,
  lexiconScore: score,
  tested: classifier.optional(),
  final: classifier.optional(),
  inherited: adjustment.array().optional(),
  adjustment: adjustment.optional(),
  trainedOn: number,
  notes: text.array(),
});

const relevance = fields<Relevance>({
  blocks: number,
  treatments: number,
  statistic: number,
  p: number,
  significant: uint32s,
  z: float64s,
  isRelevant: uint8s,
});

const grades = fields<Grades>({
  values: float32s,
  authors: factors,
  from: word(),
  cuts: number.array().optional(),
  fitted: score,
  bands: number.optional(),
  mae: number.optional(),
});

const groups = fields<Groups>({
  messageOf: uint32s,
  firstPost: uint32s,
  vectors: weightedRows,
  terms: longList(),
  groupOf: uint32s,
  count: number,
  linked: uint32s,
  trails: weightedRows,
  centrality: float32s,
  isFine: flag.optional(),
  themeOf: uint32s.optional(),
  names: z.map(number, text).optional(),
  ignored: text.array().optional(),
});

const study = fields<PostsWork['study']>({
  corpus,
  plan: fields<StudyPlan>({
    steps: text.array(),
    settings: fields<StudyPlan['settings']>({
      sentiment: word(),
      cost: number,
      resolution: number,
      topics: number.optional(),
      rounds: number,
      grouping: word(),
    }),
    seed: number,
  }),
  labels,
  learnt: corrections.optional(),
  accounts: fields<Accounts>({
    names: longList(),
    numbers: z.custom<Accounts['numbers']>((value) => value instanceof Map),
    source: uint32s,
    target: uint32s,
  }),
  sentiment: sentiment.optional(),
  relevance: relevance.optional(),
  grades: grades.optional(),
  groups: groups.optional(),
  influence: float32s.optional(),
  ms: z.record(text, number),
});

const corrected = fields<Corrected>({
  corrections,
  strays: fields<Stray>({
    place: z.object({ numbering: text, line: number }).optional(),
    text,
    repeat: number,
    category: category.optional(),
  })
    .array()
    .optional(),
});

export const storedPostsWork = fields<PostsWork>({
  study,
  ...corrected.shape,
  blind: corrected.optional(),
  checks: corrected.optional(),
  tickets: uint32s.optional(),
  edited: z.object({ edits: topicEdit.array(), found: groups }).optional(),
  areas: uint32s.array().optional(),
  pseudonyms: z.object({ words: fields<HiddenWord>({ word: text, uses: number }).array(), fileName: text }).optional(),
});
