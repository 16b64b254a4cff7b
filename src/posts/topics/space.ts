import type { Partition } from '../../algorithms/graph/parts.ts';

/** Each message's best topic, given the topics of the others. */
export interface Placing {
  /** `NONE` for a message that has nothing in common with any. */
  partOf: Uint32Array;
  /** How well it fits there. */
  fit: Float32Array;
  /** 1 where that topic is clearly the message's. */
  isClear: Uint8Array;
}

/** Topics that can be joined, two at a time. */
export interface Clusters {
  /** What is lost by joining them. */
  cost(a: number, b: number): number;
  /** `a` takes in `b`. */
  absorb(a: number, b: number): void;
}

/** What messages are compared by: their words, or the user's embeddings. In a partition, `NONE` is a message with no topic. */
export interface Space {
  place(topics: Partition): Promise<Placing>;
  /** `evenness` runs from 0, where only likeness counts, to 1, where small topics are joined first. */
  clusters(topics: Partition, evenness: number): Clusters;
  /** The same for some of the messages. */
  pick(messages: Uint32Array): Space;
}
