// Sorts the posts of another file into a study's topics.
import { countTerms, singletons, toUnitRows } from '../../algorithms/text/vectors.ts';
import { concatenate, NONE, sequence, tally } from '../../core/columns.ts';
import { cellOf } from '../../io/content/posts.ts';
import type { Collection, Tools } from '../context.ts';
import { onlyClear } from './clustering.ts';
import type { Groups } from './groups.ts';
import type { Space } from './space.ts';
import { embeddingsOf, VectorSpace } from './vector-space.ts';
import { dampCount, rarity, termFinder } from './weights.ts';
import { WordSpace } from './word-space.ts';

type Kit = Pick<Tools, 'compute' | 'job'>;

/** The study's messages and then the other posts, weighted as the study's were. */
async function jointSpace(study: Collection, groups: Groups, other: Collection, tools: Kit): Promise<Space> {
  const { vectors, terms, firstPost, ignored } = groups;
  if (study.posts.vector) {
    const own = embeddingsOf(study.posts, firstPost);
    const added = embeddingsOf(other.posts, sequence(other.posts.count), study.posts);
    const joint = { ...own, rows: own.rows + added.rows, vectors: concatenate(own.vectors, added.vectors) };
    return new VectorSpace(joint, tools);
  }
  const termOf = Uint32Array.from(other.corpus.vocabulary.ids, await termFinder(study.corpus, terms));
  const counts = countTerms(other.corpus.tokens, singletons(other.posts.text.indices), termOf, terms.length);
  const holders = tally(vectors.columns, terms.length);
  const dropped = new Set(ignored);
  const added = toUnitRows(counts, terms.length, dampCount, (_, __, term) =>
    dropped.has(terms[term]!) ? 0 : rarity(holders[term]!, firstPost.length),
  );
  const joint = {
    start: concatenate(
      vectors.start,
      added.start.subarray(1).map((at) => at + vectors.columns.length),
    ),
    columns: concatenate(vectors.columns, added.columns),
    weights: concatenate(vectors.weights, added.weights),
  };
  return new WordSpace(joint, terms.length, tools.job, groups.isFine, firstPost.length);
}

/** Each other post's topic, or `NONE`. A text that the study has keeps its topic, wherever the user has moved it. */
export async function sortIntoTopics(study: Collection, groups: Groups, other: Collection, tools: Kit) {
  const { groupOf, count, messageOf } = groups;
  const partOf = concatenate(groupOf, new Uint32Array(other.posts.count).fill(NONE));
  const placing = await (await jointSpace(study, groups, other, tools)).place({ partOf, count });
  const { indices, dictionary } = study.posts.text;
  const known = new Uint32Array(dictionary.size);
  indices.forEach((text, post) => (known[text] = groupOf[messageOf[post]!]!));
  return onlyClear({ ...placing, count })
    .partOf.subarray(groupOf.length)
    .map((topic, post) => known[dictionary.indexOf(cellOf(other.posts.text, post)!)] ?? topic);
}
