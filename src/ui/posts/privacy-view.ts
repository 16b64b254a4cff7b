import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { live } from 'lit/directives/live.js';
import { formatCount, plural } from '../../core/text.ts';
import type { Hiding } from '../../posts/privacy/pseudonymise.ts';
import type { HiddenWord } from '../../posts/privacy/pseudonyms.ts';

const LISTED_WORDS = 60;

function releaseForm(words: HiddenWord[], released: string[], apply: (changes: Hiding) => void) {
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const chosen = form.getAll('word').flatMap((text) => String(text).split(','));
    apply({ release: [...new Set(chosen.map((word) => word.trim()).filter(Boolean))] });
  }
  const tick = (word: string, uses?: number) =>
    html`<label class="check">
      <input type="checkbox" name="word" value=${word} ?checked=${uses === undefined} />
      <span>${word} <small>${uses === undefined ? 'released' : formatCount(uses)}</small></span>
    </label>`;
  const ticks = (some: HiddenWord[]) => some.map(({ word, uses }) => tick(word, uses));
  const rarer = words.slice(LISTED_WORDS);
  return html`<form class="stack release" @submit=${submit}>
    <h3>Names that are also words</h3>
    <p>
      ${
        words.length > 0
          ? 'These are the names of accounts, or parts of them, so the text has <name> in their place, this many times. Tick those that are only words here, to give them back to the topics and the sentiment.'
          : 'No English dictionary word is hidden.'
      }
      Authors and @mentions keep their pseudonyms.
    </p>
    <div class="words-to-release" role="group" aria-label="Words to release">
      ${released.map((word) => tick(word))} ${ticks(words.slice(0, LISTED_WORDS))}
    </div>
    ${
      rarer.length > 0
        ? html`<details>
            <summary>${plural(rarer.length, 'rarer word')}</summary>
            <div class="words-to-release">${ticks(rarer)}</div>
          </details>`
        : nothing
    }
    <label class="field">
      <span>Other words, such as places or words of another language</span>
      <input type="text" name="word" placeholder="Chicago, gracias" />
    </label>
    <div><button class="button">Release these words</button></div>
  </form>`;
}

/** `wanted` is what the work in progress was asked for, or else the finished work. */
export function privacyView(wanted: Hiding, words: HiddenWord[] | undefined, apply: (changes: Hiding) => void) {
  const { pseudonymise = false, release = [] } = wanted;
  return html`<label class="check note">
      <input type="checkbox" .checked=${live(pseudonymise)} @change=${() => apply({ pseudonymise: !pseudonymise })} />
      <span
        ><b>Pseudonymise authors.</b> Accounts become user_1, user_2 and so on, in the text too, and links, e-mail
        addresses and post ids go. The posts are then analysed again, so the results and their downloads are free of
        those names. Columns that could name someone can no longer be filtered by, and a filter that was computed for is
        removed. Someone who searches the web for a post's words may still find its author.</span
      >
    </label>
    ${words && keyed(words, releaseForm(words, release, apply))}`;
}
