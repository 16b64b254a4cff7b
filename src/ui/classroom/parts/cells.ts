import { html } from 'lit';

const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** For a table's `keydown`. Tab reaches one cell of the table, and the arrow keys the rest. */
export function moveInTable(event: KeyboardEvent): void {
  const move = MOVES[event.key];
  const from = (event.target as HTMLElement).dataset.cell;
  if (!move || !from) return;
  event.preventDefault();
  const to = from.split(',').map((at, axis) => Number(at) + move[axis]!);
  (event.currentTarget as HTMLElement).querySelector<HTMLElement>(`[data-cell="${to}"]`)?.focus();
}

export const tabIndexOf = (row: number, column: number) => (row + column === 0 ? 0 : -1);

export const withCell = (table: number[][], row: number, column: number, value: number) =>
  table.with(row, table[row]!.with(column, value));

export interface CellRule {
  pattern: string;
  digits: number;
  /** What to say of any other text. */
  hint: string;
}

/** A whole number that is typed over, and counts at once. An empty cell is 0. */
export function numberCell(
  label: string,
  [row, column]: [number, number],
  text: string,
  rule: CellRule,
  onChange: (value: number) => void,
) {
  const boxOf = (event: Event) => event.target as HTMLInputElement;
  function onInput(event: Event): void {
    const box = boxOf(event);
    box.setCustomValidity(box.validity.patternMismatch ? rule.hint : '');
    if (box.reportValidity()) onChange(Number(box.value));
    if (box.value.length >= rule.digits || !box.validity.valid) box.select();
  }
  function onBlur(event: Event): void {
    boxOf(event).value = text;
    boxOf(event).setCustomValidity('');
  }
  const selectAll = (event: Event) => boxOf(event).select();
  return html`<input
    class="cell"
    inputmode="numeric"
    autocomplete="off"
    aria-label=${label}
    data-cell="${row},${column}"
    tabindex=${tabIndexOf(row, column)}
    pattern=${rule.pattern}
    .value=${text}
    @focus=${selectAll}
    @click=${selectAll}
    @input=${onInput}
    @blur=${onBlur}
  />`;
}

/** A cell's background: blue at 1, orange at −1, and plain at 0. */
export function shade(value: number): string {
  const strength = Math.round(42 * Math.min(1, Math.abs(value) || 0));
  return `background: color-mix(in srgb, var(${value > 0 ? '--accent' : '--highlight'}) ${strength}%, var(--sunken))`;
}

export const STARS: CellRule = { pattern: '[1-5]', digits: 1, hint: 'Type 1 to 5, or leave it empty.' };
export const starShade = (stars: number) => shade((stars - 3) / 2);
