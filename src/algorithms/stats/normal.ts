import erfc from '@stdlib/math-base-special-erfc';
import erfcinv from '@stdlib/math-base-special-erfcinv';

/** The share of the standard normal distribution below x. */
export const normalCdf = (x: number) => erfc(-x / Math.SQRT2) / 2;

export const normalQuantile = (share: number) => -Math.SQRT2 * erfcinv(2 * share);
