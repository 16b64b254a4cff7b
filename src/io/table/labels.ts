import { type Readings, readNumber } from './cells.ts';

/** From the lowest step up, with commas between the words for one step. */
type Ladder = { steps: string[]; lowest: number; apart: number };

const from1 = (...steps: string[]): Ladder => ({ steps, lowest: 1, apart: 1 });

/** A scale between two opposites. "Somewhat agree" and "agree" are one step, unless a form has both. */
function between(low: string, high: string): Ladder[] {
  const each = (degrees: string, word: string) =>
    degrees
      .split(',')
      .map((degree) => `${degree} ${word}`)
      .join();
  const strongly = (word: string) => each('strongly,very,completely,totally,extremely,highly', word);
  const somewhat = (word: string) => each('somewhat,slightly,partly,rather,mostly,fairly,tend to', word);
  const middle = `neutral,undecided,unsure,not sure,neither,neither ${high} nor ${low},neither ${low} nor ${high},neither ${high} or ${low}`;
  return [
    from1(strongly(low), low, middle, high, strongly(high)),
    from1(strongly(low), somewhat(low), middle, somewhat(high), strongly(high)),
    from1(strongly(low), low, somewhat(low), middle, somewhat(high), high, strongly(high)),
  ];
}

const OPPOSITES = {
  agreement: ['disagree', 'agree'],
  satisfaction: ['dissatisfied', 'satisfied'],
  contentment: ['unsatisfied', 'satisfied'],
  likelihood: ['unlikely', 'likely'],
  happiness: ['unhappy', 'happy'],
} as const;

const LADDERS: Record<string, Ladder> = {
  yes: {
    steps: [
      'false,no,n,down,dislike,thumbs down,nein,non,👎',
      'neutral,maybe,unsure,not sure,undecided,meh',
      'true,yes,y,up,like,thumbs up,ja,oui,sí,👍',
    ],
    lowest: 0,
    apart: 0.5,
  },
  signs: { steps: ['-,−,negative,neg', 'neutral', '+,positive,pos'], lowest: -1, apart: 1 },
  quality: from1(
    'terrible,awful,very poor,very bad',
    'poor',
    'fair,average,ok,okay',
    'good',
    'very good,great,excellent',
  ),
  excellence: from1('poor', 'fair', 'good', 'very good', 'excellent'),
  frequency: from1('never', 'rarely,seldom', 'sometimes,occasionally', 'often,frequently', 'always'),
  ...Object.fromEntries(
    Object.entries(OPPOSITES).flatMap(([name, [low, high]]) =>
      between(low, high).map((ladder, form) => [`${name} ${form + 1}`, ladder]),
    ),
  ),
};

const wordsOf = ({ steps, lowest, apart }: Ladder) =>
  new Map(steps.flatMap((words, step) => words.split(',').map((word) => [word, lowest + apart * step] as const)));
/** For a few words among numbers, or words that the profile did not see. */
const USUAL_WORDS = new Map([...wordsOf(LADDERS.yes!), ...wordsOf(LADDERS['agreement 1']!)]);
const WORDS = new Map(Object.entries(LADDERS).map(([name, ladder]) => [name, wordsOf(ladder)]));

/** How a column writes its ratings. What one cell means depends on the others: "Neutral" is 3 of 5, or half a yes. */
export interface Wording {
  ladder?: string;
  /** Where scores are out of different numbers, the one that all are brought to. */
  outOf?: number;
}

const FRACTION = /^(\d+(?:[.,]\d+)?)\s*(?:\/|out of )\s*(4|5|6|7|10|20|100)(?:\.0)?(?: stars)?$/;
/** "4 stars", "1 - Poor", "5 (best)". */
const NUMBER_WITH_LABEL = /^(-?\d+(?:[.,]\d+)?)\s*(?:stars?$|out of |[-–=:(]\s*\p{L}\D*$)/u;
const STARS = /^((?:★|⭐\uFE0F?)*)\s*(½)?☆*$/u;
/** A scale has few words. */
const MOST_WORDS = 200;

const plain = (cell: string) => cell.trim().toLowerCase();

/** The wording of a column with these different values: the ladder that tells most of them apart. */
export function findWording(values: string[]): Wording {
  const texts = [...new Set([...new Set(values)].slice(0, MOST_WORDS).map(plain))];
  const tops = new Set(texts.flatMap((text) => FRACTION.exec(text)?.[2] ?? []).map(Number));
  const fits = [...WORDS].map(([ladder, words]) => {
    const known = texts.filter((text) => words.has(text));
    // A lone dash is a blank, and no sign.
    return {
      ladder,
      merit: known.join() === '-' ? 0 : known.length + new Set(known.map((text) => words.get(text))).size,
      known,
    };
  });
  const best = fits.reduce((a, b) => (b.merit > a.merit ? b : a));
  return {
    ladder: best.merit > 0 && best.known.length > texts.length / 2 ? best.ladder : undefined,
    outOf: tops.size > 1 ? Math.max(...tops) : undefined,
  };
}

/** Gives the function that reads a rating as a number, or in the words that forms and shops write. */
export function ratingReader({ ladder, outOf }: Wording = {}): (cell: string, into: Readings) => boolean {
  const words = WORDS.get(ladder ?? '') ?? USUAL_WORDS;
  function numberIn(text: string): string | number | undefined {
    const [, score, top] = FRACTION.exec(text) ?? [];
    if (score) return outOf ? ((Number(score.replace(',', '.')) * outOf) / Number(top)).toFixed(4) : score;
    const [, whole = '', half] = STARS.exec(text) ?? [];
    if (whole || half) return whole.replaceAll('\uFE0F', '').length + (half ? 0.5 : 0);
    return words.get(text) ?? NUMBER_WITH_LABEL.exec(text)?.[1];
  }
  return (cell, into) => readNumber(cell, into) || readNumber(String(numberIn(plain(cell)) ?? ''), into);
}
