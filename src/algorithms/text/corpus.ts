import type { Pattern } from '../../core/csr.ts';
import type { Dictionary } from '../../core/dictionary.ts';

/** What the built-in sentiment model makes of each text. */
export interface Reading {
  /** Its place among the model's languages, or a larger number. */
  language: Uint8Array;
  /** Two a text: of negative and of positive, against neutral. NaN where the model has nothing to go on. */
  logOdds: Float32Array;
}

/** Texts as sequences of tokens. */
export interface Corpus {
  vocabulary: Dictionary;
  tokens: Pattern;
  /** The lexicon's score of each text, from −1 to 1, or NaN. */
  feeling: Float32Array;
  /** 0 for English. */
  language: Uint8Array;
  /** 1 for each token that can say what a text is about: a hashtag, or a word that is no stop word. */
  isContent: Uint8Array;
  /** The user's embedding of each text, at length 1. */
  embeddings?: { width: number; vectors: Float32Array };
  /** It is added when first needed. */
  reading?: Reading;
}
