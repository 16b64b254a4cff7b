import { html } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Mood } from '../../posts/sentiment/moods.ts';
import { PageElement } from '../parts/element.ts';
import { swatch } from '../parts/lists.ts';

const KEYS = '1234567890-=';
const LONGEST_SHOWN = 3000;

/** One post, with no verdict, and a key for each class. Emits `label` with a class or with none, and `back`. */
@customElement('f-labeller')
export class Labeller extends PageElement {
  @property() text = '';
  /** The last is "not scored", which is no choice. */
  @property({ attribute: false }) moods: Mood[] = [];
  @property({ attribute: false }) canGoBack = false;

  private readonly onKey = (event: KeyboardEvent): void => {
    const { key, target, repeat, ctrlKey, metaKey, altKey } = event;
    // The keys work from the list of views too, where the focus is when the view opens.
    const isHere =
      (target as Element).closest('body:not(:has(:focus)), .view, .view-list') &&
      !(target as Element).matches('input, select, textarea');
    if (!isHere || repeat || ctrlKey || metaKey || altKey || !this.checkVisibility()) return;
    const label = KEYS.slice(0, this.moods.length - 1).indexOf(key);
    if (label >= 0) this.emit('label', label);
    else if (key === 's') this.emit('label', undefined);
    else if (key === 'b' && this.canGoBack) this.emit('back', undefined);
  };

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('keydown', this.onKey);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener('keydown', this.onKey);
  }

  override render() {
    const choice = ({ name, color }: Mood, label: number) =>
      html`<button class="button" aria-keyshortcuts=${KEYS[label]!} @click=${() => this.emit('label', label)}>
        ${swatch(color)}${name} <kbd aria-hidden="true">${KEYS[label]}</kbd>
      </button>`;
    return html`<blockquote dir="auto" aria-live="polite" aria-label="The post to label">
        <p>${this.text.slice(0, LONGEST_SHOWN)}</p>
      </blockquote>
      <div class="row" role="group" aria-label="Its label">
        ${this.moods.slice(0, -1).map(choice)}
        <span class="grow"></span>
        <button class="button quiet" aria-keyshortcuts="s" @click=${() => this.emit('label', undefined)}>
          Skip <kbd aria-hidden="true">S</kbd>
        </button>
        <button
          class="button quiet"
          aria-keyshortcuts="b"
          ?disabled=${!this.canGoBack}
          @click=${() => this.emit('back', undefined)}
        >
          Go back <kbd aria-hidden="true">B</kbd>
        </button>
      </div>`;
  }
}
