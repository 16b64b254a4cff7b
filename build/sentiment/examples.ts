import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { tokenizeShard } from '../../src/algorithms/text/shard.ts';
import type { SparseRow } from '../../src/core/csr.ts';
import { SentimentFeatures } from '../../src/posts/sentiment/built-in/features.ts';
import { type Language, LANGUAGES } from '../../src/posts/sentiment/built-in/languages.ts';

export const CLASSES = ['negative', 'neutral', 'positive'];

export interface Example {
  row: SparseRow;
  label: number;
  language: number;
}

/** The examples of a file with the columns `text`, `label` and, unless it is in English, `language`. One list a language. */
export function readExamples(folder: string, name: string): Example[][] {
  const contents = String(gunzipSync(readFileSync(join(folder, `${name}.csv.gz`)))).trim();
  const { data } = Papa.parse<{ text: string; label: string; language?: Language }>(contents, { header: true });
  const records = data.filter(({ language = 'en' }) => LANGUAGES.includes(language));
  const shard = tokenizeShard(records.map(({ text }) => text));
  const features = new SentimentFeatures({ ...shard, vocabulary: { ids: shard.vocabulary } });
  const examples = records.map(({ label, language: code = 'en' }, text) => {
    const language = LANGUAGES.indexOf(code);
    const { count, indices, values } = features.encode(text, language);
    const row = { count, indices: indices.slice(0, count), values: values.slice(0, count) };
    return { row, label: CLASSES.indexOf(label), language };
  });
  return [...Map.groupBy(examples, ({ language }) => language).values()];
}

export type Weighted = Example & { weight: number };

/** Gives each class the same weight in all, and an example `weight` on average. */
export function balanced(examples: Example[], weight = 1): Weighted[] {
  const byLabel = Map.groupBy(examples, ({ label }) => label);
  return examples.map((example) => ({
    ...example,
    weight: (weight * examples.length) / (CLASSES.length * byLabel.get(example.label)!.length),
  }));
}
