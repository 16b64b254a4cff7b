import { NONE, orderDescending } from '../../core/columns.ts';
import type { Study } from '../study.ts';
import { marginsOf } from './model.ts';

const CANDIDATES = 3000;
/** One proposal in so many is taken at random, or what the model is sure of and gets wrong would never come up. */
const EXPLORING = 4;

/**
 * Unlabelled posts with different texts, those first whose two likeliest classes are closest (margin sampling: Scheffer and
 * others, 2001). A post with no verdict counts as middling, so that a file in an unknown language is offered as it comes.
 * `posts` should be in random order, as only the first few thousand are weighed. `taught` counts the earlier turns.
 */
export function propose(study: Study, posts: Iterable<number>, wanted: number, taught: number): number[] {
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
  const ranked = Array.from(orderDescending(doubts), (at) => candidates[at]!);
  const picks = new Set<number>();
  for (let turn = 1; picks.size < Math.min(wanted, candidates.length); turn++)
    picks.add(((taught + turn) % EXPLORING === 0 ? candidates : ranked).find((post) => !picks.has(post))!);
  return [...picks];
}
