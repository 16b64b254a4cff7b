export interface Label {
  text: string;
  x: number;
  y: number;
  strong: boolean;
  /** Where it may go if `y` is taken. */
  otherY?: number;
}

export const LETTER_WIDTH = 6.2;
const LINE_HEIGHT = 17;
const LONGEST_LABEL = 28;
const MOST_LABELS = 45;

export const shorten = (text: string, longest = LONGEST_LABEL) =>
  text.length > longest
    ? `${[...text]
        .slice(0, longest - 1)
        .join('')
        .trimEnd()}…`
    : text;

/** About how wide a text is at the usual size, in any of the fonts that may draw it. A scene cannot measure. */
export function textWidth(text: string): number {
  const widthOf = (letter: string) =>
    /[ .,:;'|!/()ijlftrI-]/.test(letter)
      ? 4
      : /[MWmw\u2e80-\u{1ffff}]/u.test(letter)
        ? 11
        : /\p{Lu}/u.test(letter)
          ? 8
          : 6.9;
  return [...text].reduce((total, letter) => total + widthOf(letter), 0);
}

/** Takes labels in order of importance, and keeps each that is in view and clear of those already kept. */
export function placeLabels(wanted: Iterable<Label>, width: number, height: number, most = MOST_LABELS): Label[] {
  const placed: (Label & { half: number })[] = [];
  for (const label of wanted) {
    if (placed.length >= most) break;
    if (label.x < 0 || label.x > width || label.y < LINE_HEIGHT || label.y > height) continue;
    const text = shorten(label.text);
    const half = (text.length * LETTER_WIDTH) / 2 + 6;
    const x = Math.min(Math.max(label.x, half), width - half);
    const isFree = (y = -1) =>
      y >= 0 &&
      y <= height &&
      !placed.some((other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < LINE_HEIGHT);
    const y = [label.y, label.otherY].find(isFree);
    if (y !== undefined) placed.push({ ...label, text, x, y, half });
  }
  return placed;
}
