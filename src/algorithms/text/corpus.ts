import type { Pattern } from '../../core/csr.ts';
import type { Dictionary } from '../../core/dictionary.ts';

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
}
