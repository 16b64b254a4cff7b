import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { JumpableRandomGenerator } from 'pure-rand/types/JumpableRandomGenerator';

export const DEFAULT_SEED = 1;

/**
 * A seeded stream of random numbers, from xoroshiro128+ (Blackman and Vigna 2021). Each purpose has its own, so that
 * one step's draws never shift another's.
 */
export class Random {
  private readonly generator: JumpableRandomGenerator;

  constructor(seed: number, purpose: string) {
    const mixed = Array.from(purpose).reduce((hash, letter) => Math.imul(hash, 16777619) ^ letter.charCodeAt(0), seed);
    this.generator = xoroshiro128plus(mixed);
    this.generator.jump(); // The first draws after seeding resemble the seed.
  }

  /** Uniform on [0, 1). */
  uniform(): number {
    return (this.generator.next() >>> 0) / 2 ** 32;
  }

  /** Uniform on the integers 0 to `limit` − 1. */
  below(limit: number): number {
    return (this.uniform() * limit) >>> 0;
  }

  /** Standard normal (Box and Muller 1958). */
  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  /** The numbers from 0 to `length` − 1, in random order, by the inside-out Fisher–Yates shuffle. */
  permutation(length: number): Uint32Array {
    const order = new Uint32Array(length);
    for (let at = 0; at < length; at++) {
      const other = this.below(at + 1);
      order[at] = order[other]!;
      order[other] = at;
    }
    return order;
  }

  /** A mask of `length` zeros and ones with exactly `count` ones, every such mask being equally likely. */
  choose(count: number, length: number): Uint8Array {
    const mask = new Uint8Array(length);
    // Floyd's sampling (Bentley and Floyd 1987): one draw per chosen position.
    for (let last = length - count; last < length; last++) {
      const drawn = this.below(last + 1);
      mask[mask[drawn] ? last : drawn] = 1;
    }
    return mask;
  }
}
