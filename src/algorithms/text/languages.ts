import { ara, deu, eng, fra, ind, ita, jpn, nld, pol, por, rus, spa, swe, tur, zho } from 'stopword';

/** What the package's short English list lacks: more function words, and the filler of posts. */
const MORE_ENGLISH = `
  again ago almost already always am anyone anything around away back cannot does doing done down else even ever every
  few going gonna gotta having hers its just let lol may mine much need next no not off oh ok okay once one own per pls
  please quite really rt say says see she so something soon sure thing things though til till two until upon us via
  want wanna went when why will within without yeah yes yet yours getting go goes know think today im ive dont cant
  didnt wont isnt doesnt thats youre ur amp hey hi omg haha hahaha guys u ya yo tell told trying give`;

const MORE_SPANISH =
  'este esta esto hay nada muy pero para más todo ya cuando también mejor hoy bien estoy tengo'.split(' ');

/** Stop words by language. English is first. */
export const STOP_WORDS = [
  [...eng, ...MORE_ENGLISH.trim().split(/\s+/)],
  [...spa, ...MORE_SPANISH],
  por,
  fra,
  deu,
  ita,
  nld,
  swe,
  pol,
  tur,
  ind,
  rus,
  ara,
  jpn,
  zho,
].map((words) => new Set(words));
/** The ISO 639-1 code of each list. */
export const STOP_LANGUAGES = 'en es pt fr de it nl sv pl tr id ru ar ja zh'.split(' ');
const ENGLISH = 0;
/** A script that none of the lists is needed to tell from English. */
const OTHER_SCRIPT = STOP_WORDS.length;

export function isEnglishStop(token: string): boolean {
  return STOP_WORDS[ENGLISH]!.has(token.replace(/'(s|m|re|ve|ll|d)$/, '')) || token.endsWith("n't");
}

/** One bit for each language that a token speaks for. */
export function languagesOf(token: string): number {
  if (isEnglishStop(token))
    return STOP_WORDS.some((words, at) => at > 0 && words.has(token)) && token.length < 3 ? 0 : 1 << ENGLISH;
  const script = /^(?!\p{Script=Latin})\p{L}/u.test(token) ? 1 << OTHER_SCRIPT : 0;
  return token.length < 2 && !script
    ? 0
    : STOP_WORDS.reduce((bits, words, at) => bits | (+words.has(token) << at), script);
}

/** The language with most votes. It takes two to outvote English, which is the answer for a post too short to tell. */
export function guessLanguage(votes: number[]): number {
  let best = ENGLISH;
  let most = 1;
  if (votes.every((bits) => bits <= 1)) return best;
  for (let language = 0; language <= OTHER_SCRIPT; language++) {
    const count = votes.reduce((total, bits) => total + ((bits >> language) & 1), 0);
    // A known language in another script keeps its name.
    if (count > most && (language < OTHER_SCRIPT || best === ENGLISH)) {
      best = language;
      most = count;
    }
  }
  return best;
}
