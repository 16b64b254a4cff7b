import { append } from '../../core/columns.ts';
import { Dictionary } from '../../core/dictionary.ts';
import type { PostsContent } from '../../io/content/posts.ts';
import { type Collection, reporter, type Tools } from '../context.ts';
import { embeddingsOfTexts } from '../topics/vector-space.ts';

const TEXTS_PER_SHARD = 8000;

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
  const { markContent } = await import('../../algorithms/text/content-words.ts');
  const corpus = { vocabulary, tokens: { start, columns }, feeling, language };
  return { posts, corpus: { ...corpus, isContent: markContent(corpus), embeddings: embeddingsOfTexts(posts) } };
}
