import { isHashtag, isWord } from '../../algorithms/text/tokens.ts';
import { append, tally } from '../../core/columns.ts';
import type { Pattern } from '../../core/csr.ts';
import { Dictionary } from '../../core/dictionary.ts';
import type { PostsContent } from '../../io/content/posts.ts';
import { type Collection, reporter, type Tools } from '../context.ts';

const TEXTS_PER_SHARD = 8000;
const COMMON_LANGUAGE = 0.02;

/** Another language's stop word, such as "die" or "son", is English unless that language is common or has most of its uses. */
async function markContent(
  { ids }: Dictionary,
  { start, columns }: Pattern,
  language: Uint8Array,
): Promise<Uint8Array> {
  const { isEnglishStop, STOP_WORDS } = await import('../../algorithms/text/languages.ts');
  const counts = tally(Uint32Array.from(language), STOP_WORDS.length + 1);
  const foreignLead = new Int32Array(ids.length);
  language.forEach((own, text) => {
    for (let at = start[text]!; at < start[text + 1]!; at++) foreignLead[columns[at]!]! += own > 0 ? 1 : -1;
  });
  const others = STOP_WORDS.filter((_, at) => at > 0 && counts[at]! > 0);
  const common = STOP_WORDS.filter((_, at) => at > 0 && counts[at]! > COMMON_LANGUAGE * language.length);
  const isStop = (token: string, index: number) =>
    isEnglishStop(token) || (foreignLead[index]! > 0 ? others : common).some((words) => words.has(token));
  return Uint8Array.from(ids, (token, index) => +(isHashtag(token) || (isWord(token) && !isStop(token, index))));
}

/** F-FMCR's first agent. It maps shards of texts to tokens in the pool, and reduces their vocabularies to one. */
export async function collect(posts: PostsContent, { map, job }: Pick<Tools, 'map' | 'job'>): Promise<Collection> {
  const texts = posts.text.dictionary.ids;
  const vocabulary = new Dictionary();
  const start = new Uint32Array(texts.length + 1);
  const feeling = new Float32Array(texts.length);
  const language = new Uint8Array(texts.length);
  let columns: Uint32Array = new Uint32Array();
  let done: number = 0;
  const input = (first: number, end: number) => texts.slice(first, end);
  for await (const shard of map(
    'tokenize',
    { count: texts.length, length: TEXTS_PER_SHARD, input, onProgress: reporter(job, 'collect') },
    job,
  )) {
    const indices = Uint32Array.from(shard.vocabulary, (token) => vocabulary.add(token));
    start.set(
      shard.tokens.start.map((at) => columns.length + at),
      done,
    );
    feeling.set(shard.feeling, done);
    language.set(shard.language, done);
    done += shard.feeling.length;
    columns = append(
      columns,
      shard.tokens.columns.map((token) => indices[token]!),
      Math.ceil((start[done]! * texts.length) / done),
    );
  }
  return {
    posts,
    corpus: {
      vocabulary,
      tokens: { start, columns },
      feeling,
      language,
      isContent: await markContent(vocabulary, { start, columns }, language),
    },
  };
}
