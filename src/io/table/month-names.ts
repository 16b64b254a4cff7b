// The names of months and weekdays, from the platform's own locale data (Intl, which follows Unicode's CLDR).
import { fold } from '../../core/search.ts';

const LANGUAGES = 'de fr es pt it nl sv da nb fi pl cs sk hu ro tr el ru uk bg id ar he hi'.split(' ');
/** Stands for any weekday, and for the words that locales put between a date's parts. */
export const NO_MONTH = 0;

const plain = (word: string) => fold(word).replace(/\P{L}/gu, '');

/** Each word of the dates that some languages write, with its month from 1. Of two meanings, the first language's counts. */
function wordsOf(languages: string[]): Map<string, number> {
  const months = new Map<string, number>();
  const others = new Set<string>();
  for (const language of languages) {
    // With a day, many languages inflect the month.
    const forms: Intl.DateTimeFormatOptions[] = [
      { dateStyle: 'full', timeStyle: 'short', hourCycle: 'h23' },
      { weekday: 'short', day: 'numeric', month: 'short' },
      { month: 'long' },
    ];
    for (const form of forms) {
      const format = new Intl.DateTimeFormat(language, { ...form, calendar: 'gregory', timeZone: 'UTC' });
      // These twelve days of 2024 include every weekday.
      for (let month = 1; month <= 12; month++) {
        for (const { type, value } of format.formatToParts(Date.UTC(2024, month - 1, 1))) {
          if (type === 'month' && !months.has(plain(value))) months.set(plain(value), month);
          else if (type !== 'month') value.split(/[\s-]+/).forEach((word) => others.add(plain(word)));
        }
      }
    }
  }
  return new Map([...Array.from(others, (word) => [word, NO_MONTH] as const), ...months]);
}

let english: Map<string, number> | undefined;
let foreign: Map<string, number> | undefined;

/** A word's month, `NO_MONTH` if it is another word of dates, or else nothing. The other languages load only when needed. */
export function monthOf(word: string): number | undefined {
  const key = plain(word);
  return (english ??= wordsOf(['en-US', 'en-GB'])).get(key) ?? (foreign ??= wordsOf(LANGUAGES)).get(key);
}
