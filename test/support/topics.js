import { Random } from '../../src/core/random.ts';

export const SUBJECTS = {
  luggage: 'lost luggage,suitcase,carousel,claim,missing,tag',
  delay: 'weather delay,storm,runway,waiting,snow,tarmac',
  food: 'cold meal,sandwich,coffee,snack,hungry,menu',
  wifi: 'slow wifi,internet,login,streaming,signal,laptop',
};

/** Synthetic posts on four subjects. Those on wifi come late, and every tenth post has words of its own. */
export function topicalPosts(count = 400, seed = 1) {
  const random = new Random(seed, 'topical posts');
  const names = Object.keys(SUBJECTS);
  return Array.from({ length: count }, (_, at) => {
    const subject = at % 10 === 9 ? 'none' : names[random.below(at < 0.7 * count ? 3 : 4)];
    const [first, ...others] = SUBJECTS[subject]?.split(',') ?? [`zq${seed}x${at}`, `xq${seed}x${at}`];
    const words = Array.from(random.permutation(others.length).subarray(0, 3), (place) => others[place]);
    const text = `the ${first} and ${words.join(' or ')} ${at} https://example.org/${at}`;
    return { id: `p${at}`, time: new Date(Date.UTC(2024, 0, 1, at)).toISOString(), text, subject };
  });
}

export const toLines = (posts) => posts.map((post) => JSON.stringify(post)).join('\n');

/** Of the posts that have a topic in both runs, the share that agree once the topics are paired, largest overlap first. */
export function agreement(first, second) {
  const pairs = first.map((group, at) => [group, second[at]]).filter((pair) => pair.every(Boolean));
  const overlaps = [...Map.groupBy(pairs, String).values()].sort((a, b) => b.length - a.length);
  const taken = [new Set(), new Set()];
  let agreed = 0;
  for (const own of overlaps) {
    if (own[0].some((group, run) => taken[run].has(group))) continue;
    own[0].forEach((group, run) => taken[run].add(group));
    agreed += own.length;
  }
  return agreed / pairs.length;
}
