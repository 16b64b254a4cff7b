import { gather, NONE, sequence } from '../../core/columns.ts';
import { Dictionary } from '../../core/dictionary.ts';
import { InputError } from '../../core/errors.ts';
import { Random } from '../../core/random.ts';
import { formatCount, plural } from '../../core/text.ts';
import type { PostsContent } from '../../io/content/posts.ts';
import type { TextColumn } from '../../io/table/table.ts';
import { type Labels, readLabels } from '../../posts/sentiment/labels.ts';
import type { PaperPlan, PaperTrial } from './paper.ts';

/** Fewer would leave under twenty to test on. */
const FEWEST_POSTS = 100;
const WARM_UP_POSTS = 1000;

export interface PostSample {
  posts: PostsContent;
  labels: Labels;
}

/** A row of a paper's tables. */
export interface Claim extends Record<string, number> {
  posts: number;
}

/** Its dictionary holds only these rows, or each sample would cost as much as the whole file. */
function pickColumn({ indices, dictionary: { ids } }: TextColumn, rows: Uint32Array): TextColumn {
  const dictionary = new Dictionary();
  return { dictionary, indices: gather(indices, rows).map((id) => (id === NONE ? NONE : dictionary.add(ids[id]!))) };
}

function pickPosts({ text, author, time, rows: read }: PostsContent, rows: Uint32Array): PostsContent {
  return {
    count: rows.length,
    text: pickColumn(text, rows),
    author: author && pickColumn(author, rows),
    time: time && gather(time, rows),
    rows: read,
  };
}

export async function requireLabels(posts: PostsContent): Promise<Labels> {
  const labels = await readLabels(posts);
  const count = labels.classOf.filter((label) => label !== NONE).length;
  if (count >= FEWEST_POSTS) return labels;
  throw new InputError(
    `${labels.note ?? `The file has ${plural(count, 'labelled post')}.`} Measuring accuracy needs at least ${FEWEST_POSTS} labelled posts.`,
  );
}

/**
 * A trial for each of a paper's sizes, on labelled posts drawn at random: files often come sorted by label. Each sample
 * holds the one before. A file that is too small for the last is also measured whole.
 */
export async function growingSamples(
  posts: PostsContent,
  labels: Labels,
  claims: Claim[],
  seed: number,
  measure: (sample: PostSample) => ReturnType<NonNullable<PaperTrial['measure']>>,
): Promise<PaperPlan> {
  const labelled = sequence(posts.count).filter((post) => labels.classOf[post] !== NONE);
  const order = gather(labelled, new Random(seed, 'samples').permutation(labelled.length));
  const { length } = labelled;
  function measureFirst(count: number) {
    // Left shuffled: the search for neighbours favours posts that are near in the file, whose order would leak labels.
    const rows = order.subarray(0, count);
    return measure({ posts: pickPosts(posts, rows), labels: { ...labels, classOf: gather(labels.classOf, rows) } });
  }
  // Untimed, so that the first row does not pay for loading word lists and compiling.
  await measureFirst(WARM_UP_POSTS);

  const isShort = length < claims.at(-1)!.posts;
  const whole = isShort && claims.every((claim) => claim.posts !== length) ? [{ posts: length }] : [];
  return {
    trials: [...claims, ...whole]
      .sort((a, b) => a.posts - b.posts)
      .map((given) => ({
        label: plural(given.posts, 'post'),
        given,
        effort: given.posts,
        measure: given.posts <= length ? () => measureFirst(given.posts) : undefined,
      })),
    notes: [
      `Each row draws its posts at random from the file’s ${formatCount(length)} labelled ones, and holds out a fifth of them.`,
      ...(isShort ? ['The file is too small for the paper’s larger sizes, so those rows hold only its claims.'] : []),
    ],
  };
}
