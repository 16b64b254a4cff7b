const mix = (hash: number, code: number) =>
  Math.imul((hash << 13) | (hash >>> 19), 0x9e3779b1) ^ Math.imul(code + 1, 0x85ebca6b);

/** The hash of a pair of hashes. */
export const joined = (a: number, b: number) => Math.imul(mix(a, b), 0x2c1b3c6d);

export function hashOf(text: string, from = 0, end = text.length): number {
  let hash = 17;
  for (let at = from; at < end; at++) hash = mix(hash, text.charCodeAt(at));
  return Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
}
