import { countTerms, singletons, TermProbe, toUnitRows, type WeightedRows } from '../../../algorithms/text/vectors.ts';
import { NONE, sequence, sum } from '../../../core/columns.ts';
import { toPattern } from '../../../core/csr.ts';
import { groupLinks } from '../../../core/graph.ts';
import { TOUR_STEPS, type Tours } from '../../../posts/hdao-pfec/ants.ts';
import { appealOf, layPheromone } from '../../../posts/hdao-pfec/colony.ts';
import type { LessonTools } from '../tracer.ts';
import { POSTS, ROUNDS, type State } from './state.ts';

export interface Frame {
  /** By link: τ after the round, and the appeal that the next round's ants will feel. */
  pheromone: number[];
  appeal: number[];
  /** The share of all pheromone that lies between posts of one topic. */
  withinTopics: number;
  round?: {
    /** By ant: the posts that it saw, from its own on, and what it left on each link. */
    paths: number[][];
    deposits: number[];
    /** By link. */
    laid: number[];
    meanLaid: number;
  };
}

/** Every word weighs the same, so that a cosine is the share of words in common. */
function postVectors(): { vectors: WeightedRows; terms: number } {
  const uses = POSTS.flatMap(({ text }, post) => text.split(' ').map((word) => ({ post, word })));
  const words = [...new Set(uses.map(({ word }) => word))];
  const tokens = toPattern(
    POSTS.length,
    Uint32Array.from(uses, ({ post }) => post),
    Uint32Array.from(uses, ({ word }) => words.indexOf(word)),
  );
  const counts = countTerms(tokens, singletons(sequence(POSTS.length)), sequence(words.length), words.length);
  return { vectors: toUnitRows(counts, words.length, Number, () => 1), terms: words.length };
}

/** The colony on posts that are linked wherever they share a word. Each way along a link has its own pheromone. */
export async function trace({ alpha, beta, evaporation, seed }: State, tools: LessonTools) {
  const { vectors, terms } = postVectors();
  const probe = new TermProbe(terms);
  const links = POSTS.flatMap((_, from) =>
    POSTS.map((_, to) => ({ from, to, cosine: probe.load(vectors, from).dot(vectors, to) })),
  ).filter(({ from, to, cosine }) => from !== to && cosine > 0);
  const ends = (end: 'from' | 'to') => Uint32Array.from(links, (link) => link[end]);
  const rows = groupLinks(
    POSTS.length,
    ends('from'),
    ends('to'),
    Float32Array.from(links, ({ cosine }) => cosine),
  );

  const habits = { alpha, beta, evaporation };
  const frameOf = (pheromone: number[], round?: Frame['round']): Frame => ({
    pheromone,
    appeal: links.map(({ cosine }, at) => appealOf(pheromone[at]!, cosine, habits)),
    withinTopics:
      sum(links.map(({ from, to }, at) => (POSTS[from]!.topic === POSTS[to]!.topic ? pheromone[at]! : 0))) /
      sum(pheromone),
    round,
  });
  const frames = [frameOf(links.map(() => 1))];
  let tours: Tours;
  const pathOf = (ant: number) => [
    ant,
    ...tours.links
      .subarray(ant * TOUR_STEPS, (ant + 1) * TOUR_STEPS)
      .filter((at) => at !== NONE)
      .map((at) => links[at]!.to),
  ];
  await layPheromone(
    rows as WeightedRows,
    vectors,
    terms,
    ROUNDS,
    { ...tools, seed },
    {
      ...habits,
      onTours: (walked) => (tours = walked),
      onRound(pheromone, laid, meanLaid) {
        const paths = POSTS.map((_, ant) => pathOf(ant));
        frames.push(frameOf([...pheromone], { paths, deposits: [...tours.deposits], laid: [...laid], meanLaid }));
      },
    },
  );
  return { frames, links };
}
