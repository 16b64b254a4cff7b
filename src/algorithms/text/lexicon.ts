// VADER (Hutto and Gilbert, 2014). The rules are those of its release 3.3.2, oddities included, so that scores compare.
import { lexicon } from 'vader-sentiment/src/vader_lexicon.js';

const words = (list: string) => list.trim().split(/\s+/);

const VALENCES = new Map(Object.entries(lexicon));
/** The original reads an emoji as its name, from a list that this edition lacks. Here each counts as an emoticon or word. */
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
  ...words(`absolutely amazingly awfully completely considerable considerably decidedly deeply effing enormous enormously
    entirely especially exceptional exceptionally extreme extremely fabulously flipping flippin frackin fracking fricking
    frickin frigging friggin fully fuckin fucking fuggin fugging greatly hella highly hugely incredible incredibly
    intensely major majorly more most particularly purely quite really remarkably so substantially thoroughly total
    totally tremendous tremendously uber unbelievably unusually utter utterly very`).map(
    (word) => [word, BOOST] as const,
  ),
  ...words(`almost barely hardly kinda kindof kind-of less little marginal marginally occasional occasionally partly
    scarce scarcely slight slightly somewhat sorta sortof sort-of`).map((word) => [word, -BOOST] as const),
]);
const HEDGES = new Set(['just enough', 'kind of', 'sort of']);
const IDIOMS = new Map([
  ['the shit', 3],
  ['the bomb', 3],
  ['bad ass', 1.5],
  ['bus stop', 0],
  ['yeah right', -2],
  ['kiss of death', -1.5],
  ['to die for', 3],
  ['beating heart', 3.1],
  ['broken heart', -2.9],
]);
/** Where an idiom may lie around a word of feeling. Of several, the first in this list counts. */
const IDIOM_SPANS = [
  [0, 2],
  [0, 1],
  [-1, 0],
  [-2, 0],
  [-2, -1],
  [-3, -1],
  [-3, -2],
] as const;
const NEGATIONS = new Set(
  words(`aint arent cannot cant couldnt darent didnt doesnt dont hadnt hasnt havent isnt mightnt mustnt neither neednt
    never none nope nor not nothing nowhere oughtnt shant shouldnt uhuh uh-uh wasnt werent without wont wouldnt rarely
    seldom despite`),
);
const NEGATED = -0.74;
const STRESSED = 1.25;
const SHOUTED = 0.733;
const EXCLAIMED = 0.292;
const QUESTIONED = [0, 0, 0.36, 0.54, 0.96];
/** A booster two and three words back counts a little less. */
const FADING = [1, 0.95, 0.9];
const RULE_WORDS = words("no or nor so this doubt least at very but kind of n't");
const PHRASE_WORDS = new Set([...IDIOMS.keys(), ...HEDGES].flatMap(words));
const PIECES = /[^\s\p{Extended_Pictographic}]+|\p{Extended_Pictographic}/gu;

interface Term {
  word: string;
  valence?: number;
  boost: number;
  isInPhrase: boolean;
  isShouted: boolean;
}

/** A word as it is usually written, and in capitals. */
const formsOf = (word: string) =>
  [false, true].map((isShouted): Term => ({
    word,
    valence: VALENCES.get(word),
    boost: BOOSTERS.get(word) ?? 0,
    isInPhrase: PHRASE_WORDS.has(word),
    isShouted,
  }));
/** Every word that a rule looks at. All others are alike. */
const TERMS = new Map(
  [...VALENCES.keys(), ...BOOSTERS.keys(), ...NEGATIONS, ...PHRASE_WORDS, ...RULE_WORDS].map((word) => [
    word,
    formsOf(word),
  ]),
);
const OTHER = formsOf('');

const isPunctuation = (code: number) =>
  code < 48 || (code > 57 && code < 65) || (code > 90 && code < 97) || (code > 122 && code < 127);

function toTerm(written: string): Term {
  let [first, end] = [0, written.length];
  while (first < end && isPunctuation(written.charCodeAt(first))) first++;
  while (first < end && isPunctuation(written.charCodeAt(end - 1))) end--;
  // What is short without its punctuation may be an emoticon.
  const kept = end - first > 2 ? written.slice(first, end) : written;
  const word = kept.toLowerCase();
  const forms = TERMS.get(word) ?? (word.includes("n't") ? TERMS.get("n't")! : OTHER);
  return forms[+(kept !== word && kept === kept.toUpperCase())]!;
}

const splitTerms = (text: string) => (text.match(PIECES) ?? []).map(toTerm);

/** The factor of the word `back` places before a word of feeling. `before` lists the words from the nearest on. */
function negation(before: string[], back: number): number {
  const word = before[back - 1]!;
  const between = before.slice(0, back - 1);
  const isStress = (other?: string) => other === 'so' || other === 'this';
  if ((word === 'never' && between.some(isStress)) || (back === 3 && isStress(before[0]))) return STRESSED;
  if (word === 'without' && between.includes('doubt')) return 1;
  return NEGATIONS.has(word) || word.includes("n't") ? NEGATED : 1;
}

function withIdioms(value: number, terms: Term[], at: number): number {
  // Every phrase that counts has the word itself or the second before it.
  if (!terms[at]!.isInPhrase && !terms[at - 2]!.isInPhrase) return value;
  const phrase = (from: number, to: number) =>
    `${terms[at + from]?.word} ${to - from > 1 ? `${terms[at + from + 1]?.word} ` : ''}${terms[at + to]?.word}`;
  const idiom = IDIOM_SPANS.map(([from, to]) => IDIOMS.get(phrase(from, to))).find((found) => found !== undefined);
  return (idiom ?? value) - BOOST * (+HEDGES.has(phrase(-3, -2)) + +HEDGES.has(phrase(-2, -1)));
}

function inContext(terms: Term[], at: number, shouting: number): number {
  const { word, valence, boost, isShouted } = terms[at]!;
  const next = terms[at + 1];
  if (valence === undefined || boost !== 0 || (word === 'kind' && next?.word === 'of')) return 0;
  const before = FADING.map((_, back) => terms[at - back - 1]?.word ?? '');
  let value = word === 'no' && next?.valence !== undefined ? 0 : valence;
  if (before[0] === 'no' || before[1] === 'no' || (before[2] === 'no' && /^n?or$/.test(before[0]!)))
    value = valence * NEGATED;
  if (isShouted) value += value > 0 ? shouting : -shouting;
  for (let back = 1; back <= Math.min(at, FADING.length); back++) {
    const other = terms[at - back]!;
    if (other.valence !== undefined) continue;
    const stress = other.boost && other.isShouted ? (value > 0 ? shouting : -shouting) : 0;
    value += ((value < 0 ? -other.boost : other.boost) + stress) * FADING[back - 1]!;
    value *= negation(before, back);
    if (back === FADING.length) value = withIdioms(value, terms, at);
  }
  return before[0] === 'least' && before[1] !== 'at' && before[1] !== 'very' ? value * NEGATED : value;
}

/** What each term adds to the post's feeling. Before "but" it counts half, and after it half as much again. */
function contributions(terms: Term[]): number[] {
  const shouting = terms.every(({ isShouted }) => isShouted) ? 0 : SHOUTED;
  const values = terms.map((_, at) => inContext(terms, at, shouting));
  const but = terms.findIndex(({ word }) => word === 'but');
  if (but < 0) return values;
  for (const value of values) {
    // The original finds a term by its value, and so may scale an earlier one twice.
    const at = value === 0 ? but : values.indexOf(value);
    values[at]! *= at < but ? 0.5 : 1.5;
  }
  return values;
}

/** From −1 to 1, or NaN if no word has a feeling. */
export function compound(text: string): number {
  const terms = splitTerms(text);
  if (terms.every(({ valence }) => valence === undefined)) return NaN;
  const total = contributions(terms).reduce((a, b) => a + b);
  const count = (mark: string) => (text.includes(mark) ? text.split(mark, 5).length - 1 : 0);
  const stressed = total + Math.sign(total) * (EXCLAIMED * count('!') + QUESTIONED[count('?')]!);
  return stressed / Math.sqrt(stressed ** 2 + 15);
}

/** What each word of a text adds to its score. */
export function explainFeeling(text: string): { word: string; weight: number }[] {
  const terms = splitTerms(text);
  return contributions(terms).flatMap((weight, at) => (weight === 0 ? [] : [{ word: terms[at]!.word, weight }]));
}
