import { NONE, orderDescending } from '../../core/columns.ts';
import type { Study } from '../study.ts';
import { marginsOf } from './model.ts';

const CANDIDATES = 3000;

/**
 * Unlabelled posts with different texts, those first whose two likeliest classes are closest (margin sampling: Scheffer and
 * others, 2001). A post with no verdict counts as middling, so that a file in an unknown language is offered as it comes.
 * `posts` should be in random order, as only the first few thousand are weighed.
 */
export function propose(study: Study, posts: Iterable<number>, wanted: number): number[] {
  const { sentiment, labels } = study;
  const { indices } = study.posts.text;
  const texts = new Set(indices.filter((_, post) => labels.classOf[post] !== NONE));
  const candidates: number[] = [];
  for (const post of posts) {
    if (!texts.has(indices[post]!) && candidates.push(post) === CANDIDATES) break;
    texts.add(indices[post]!);
  }
  const doubts = candidates.map((post) => {
    const [first, second] = (marginsOf(sentiment!, study, post) ?? [0.5, 0]).sort((a, b) => b - a);
    return second! - first!;
  });
  return Array.from(orderDescending(doubts).subarray(0, wanted), (at) => candidates[at]!);
}
