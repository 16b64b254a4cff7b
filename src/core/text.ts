/** Whole numbers do without `Intl`, whose start takes longer than reading a small file. */
export function formatCount(count: number): string {
  return Number.isSafeInteger(count) ? String(count).replace(/\B(?=(\d{3})+$)/g, ',') : count.toLocaleString('en-US');
}

/** "1 row", "2,000 rows". */
export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Text from a user's file, quoted and short enough for a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

/** Text as a regular expression that matches only it. */
export const escapePattern = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

export function percent(share: number): string {
  return `${(100 * share).toLocaleString('en-US', { maximumSignificantDigits: 2 })}%`;
}

/** Unix seconds as "4 Mar 2024", in UTC. */
export function formatTime(seconds: number, withHour = false): string {
  const clock = withHour ? ({ hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const) : {};
  return new Date(1000 * seconds).toLocaleString('en-GB', {
    day: 'numeric',
    month: 'short',
    year: 'numeric',
    timeZone: 'UTC',
    ...clock,
  });
}

/** A score as short as reading it in a list allows. */
export function formatScore(score: number): string {
  if (Number.isInteger(score)) return formatCount(score);
  return Math.abs(score) < 1e-4
    ? score.toExponential(1)
    : score.toLocaleString('en-US', {
        minimumSignificantDigits: 3,
        maximumSignificantDigits: Math.abs(score) < 1000 ? 3 : 6,
      });
}

/** Text for an XML attribute or element. XML cannot hold most control characters, so they become their pictures. */
export function escapeXml(text: string): string {
  // oxlint-disable-next-line no-control-regex
  return text.replace(/[&<>"\0-\x1f\ufffe\uffff]/g, (letter) => {
    const code = letter.charCodeAt(0);
    if (code > 0xff) return '\ufffd';
    return code < 32 && !'\t\n\r'.includes(letter) ? String.fromCharCode(0x2400 + code) : `&#${code};`;
  });
}

export const capitalize = (text: string) => text[0]!.toUpperCase() + text.slice(1);
