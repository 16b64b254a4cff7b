import type { SchemaElement } from 'hyparquet';

/** A DECIMAL as it is stored: an integer, or its bytes in two's complement with the highest first. */
export type Unscaled = number | bigint | Uint8Array;

/**
 * The scale of a DECIMAL column. hyparquet would round its values to doubles, which hold 15 digits, so the element is
 * changed to one whose values come as they are stored.
 */
export function takeScale(element: SchemaElement): number | undefined {
  const logical = element.logical_type?.type === 'DECIMAL' ? element.logical_type : undefined;
  if (!logical && element.converted_type !== 'DECIMAL') return undefined;
  element.converted_type = undefined;
  element.logical_type = undefined;
  return element.scale ?? logical?.scale ?? 0;
}

/** unscaled / 10^scale, with every digit and no zeros at the end of its fraction. */
export function decimalText(unscaled: Unscaled, scale: number): string {
  const whole =
    unscaled instanceof Uint8Array
      ? BigInt.asIntN(
          8 * unscaled.length,
          unscaled.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n),
        )
      : unscaled;
  if (scale <= 0) return String(whole);
  const digits = String(whole < 0 ? -whole : whole).padStart(scale + 1, '0');
  const fraction = digits.slice(-scale).replace(/0+$/, '');
  return `${whole < 0 ? '-' : ''}${digits.slice(0, -scale)}${fraction && '.'}${fraction}`;
}
