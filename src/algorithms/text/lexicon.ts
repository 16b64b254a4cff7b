// The lexicon and rules of VADER (Hutto and Gilbert, 2014), on this product's tokens.
import { lexicon } from 'vader-sentiment/src/vader_lexicon.js';
import { normalizeToken, splitTokens } from './tokens.ts';

const words = (list: string) => list.trim().split(/\s+/);

const VALENCES = new Map(Object.entries(lexicon).map(([token, valence]) => [token.toLowerCase(), valence]));
/** The lexicon has emoticons and no emoji. Each of these counts as the emoticon or word before it. */
const EMOJI = {
  ':)': '🙂😊☺😉😌😎🤗👍👌🙌👏✅',
  ':d': '😀😃😄😁😆😂🤣🥳🎉',
  '<3': '❤♥💕💖💗💙💚💛💜😍🥰😘',
  ':(': '🙁☹😞😔😟😕😒😩😫😓😣😖🙄👎',
  ":'(": '😢😭😥💔',
  angry: '😠😡🤬😤🤮',
};
for (const [like, faces] of Object.entries(EMOJI)) for (const face of faces) VALENCES.set(face, VALENCES.get(like)!);

const BOOST = 0.293;
const BOOSTERS = new Map([
  ...words(`absolutely amazingly completely deeply enormously entirely especially exceptionally extremely freaking fucking
    fully greatly highly hugely incredibly intensely more most particularly purely quite really remarkably so soo
    substantially thoroughly totally tremendously unbelievably unusually utterly very`).map(
    (word) => [word, BOOST] as const,
  ),
  ...words(
    'almost barely hardly kinda less little marginally occasionally partly scarcely slightly somewhat sorta',
  ).map((word) => [word, -BOOST] as const),
]);
const NEGATIONS = new Set(
  words(`aint arent cannot cant couldnt didnt doesnt dont hadnt hasnt havent isnt neither never no none
  nope nor not nothing nowhere rarely seldom shouldnt wasnt werent without wont wouldnt despite`),
);
const NEGATED = -0.74;
const SHOUTED = 0.733;
const EXCLAIMED = 0.292;
/** A booster two and three words back counts a little less. */
const FADING = [1, 0.95, 0.9];

/** What the rules need to know of one token. */
export interface Term {
  token: string;
  valence: number;
  boost: number;
  negates: boolean;
  isShouted: boolean;
}

export function toTerm(written: string, token: string): Term {
  const word = token[0] === '#' ? token.slice(1) : token;
  // Only a word that was drawn out may have doubled letters too many.
  const forms = /(\D)\1\1|[()]{2}/i.test(written)
    ? [word, word.replace(/(\D)\1$/, '$1'), word.replace(/(\D)\1/g, '$1')]
    : [word];
  const known = forms.find((form) => VALENCES.has(form));
  const boost = BOOSTERS.get(token) ?? 0;
  return {
    token,
    valence: known === undefined || boost !== 0 || /^\d+$/.test(token) ? 0 : VALENCES.get(known)!,
    boost,
    negates: NEGATIONS.has(token) || token.endsWith("n't"),
    isShouted: /^[A-Z]{2,}$/.test(written),
  };
}

function inContext(terms: Term[], at: number, shoutingCounts: boolean): number {
  const { token, isShouted, valence } = terms[at]!;
  const next = terms[at + 1];
  // "No" before a word of feeling only negates it, and "kind of" is not kind.
  if ((token === 'no' && next?.valence) || (token === 'kind' && next?.token === 'of')) return 0;
  const sign = Math.sign(valence);
  let value = valence + (isShouted && shoutingCounts ? sign * SHOUTED : 0);
  let turns = 1;
  for (let back = 1; back <= FADING.length && at >= back && !/^([!?.,]+|but)$/.test(terms[at - back]!.token); back++) {
    const { boost, negates, token: before } = terms[at - back]!;
    value += sign * boost * FADING[back - 1]!;
    if (negates && (before !== 'no' || back < 3)) turns *= NEGATED;
  }
  return value * turns;
}

/** What each term adds to the post's feeling. Before "but" it counts half, and after it half as much again. */
function contributions(terms: Term[]): number[] {
  const shoutingCounts = terms.some(({ token, isShouted }) => !isShouted && /^[a-z]{2}/.test(token));
  const but = terms.findIndex(({ token }) => token === 'but');
  return terms.map(
    ({ valence }, at) => valence && inContext(terms, at, shoutingCounts) * (but < 0 ? 1 : at < but ? 0.5 : 1.5),
  );
}

/** From −1 to 1, or NaN if no term has a feeling. */
export function compound(terms: Term[]): number {
  if (!terms.some(({ valence }) => valence)) return NaN;
  const total = contributions(terms).reduce((a, b) => a + b);
  const marks = terms.filter(({ token }) => token === '!').length;
  const stressed = total + Math.sign(total) * EXCLAIMED * Math.min(4, marks);
  return stressed / Math.sqrt(stressed ** 2 + 15);
}

/** What each token of a text adds to its score. */
export function explainFeeling(text: string): { word: string; weight: number }[] {
  const terms = splitTokens(text).map((written) => toTerm(written, normalizeToken(written)));
  return contributions(terms).map((weight, at) => ({ word: terms[at]!.token, weight }));
}
