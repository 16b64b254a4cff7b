import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { PageElement } from './element.ts';
import { icon } from './icons.ts';

export interface Match<T = unknown> {
  value: T;
  label: string;
  detail: string;
}

let instances = 0;

/** A search box with a list of matches, in the ARIA combobox pattern. Emits `pick` with the match's value. */
@customElement('f-search')
export class Search extends PageElement {
  @property() label = '';
  @property({ attribute: false }) find!: (query: string) => Promise<Match[]>;
  /** Absent while the list is closed. */
  @state() private found?: Match[];
  @state() private active = 0;
  private readonly listId = `matches-${instances++}`;
  private latest?: Promise<Match[]>;

  private get input(): HTMLInputElement {
    return this.querySelector('input')!;
  }

  private async look(): Promise<void> {
    const lookup = (this.latest = this.find(this.input.value));
    const matches = await lookup;
    if (lookup === this.latest) {
      this.found = matches;
      this.active = 0;
    }
  }

  private close(): void {
    this.found = this.latest = undefined;
  }

  private pick(match?: Match): void {
    if (!match) return;
    this.input.value = '';
    this.close();
    this.emit('pick', match.value);
  }

  private async onKey(event: KeyboardEvent): Promise<void> {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      if (this.found?.length) this.active = (this.active + step + this.found.length) % this.found.length;
      else await this.look();
    } else if (event.key === 'Escape') this.close();
    // A quick typist presses Enter before the matches arrive.
    else if (event.key === 'Enter') this.pick((await this.latest)?.[this.active]);
  }

  override render() {
    const { found: matches = [], listId, active } = this;
    return html`
      ${icon('search')}
      <input
        type="text"
        role="combobox"
        autocomplete="off"
        spellcheck="false"
        placeholder=${this.label}
        aria-label=${this.label}
        aria-autocomplete="list"
        aria-controls=${listId}
        aria-expanded=${matches.length > 0}
        aria-activedescendant=${matches.length > 0 ? `${listId}-${active}` : nothing}
        @input=${this.look}
        @click=${this.look}
        @blur=${this.close}
        @keydown=${this.onKey}
      />
      <ul
        id=${listId}
        class="popover"
        role="listbox"
        aria-label="Matches"
        ?hidden=${matches.length === 0}
        @mousedown=${(event: Event) => event.preventDefault()}
      >
        ${matches.map(
          (match, at) =>
            html`<li id="${listId}-${at}" role="option" aria-selected=${at === active} @click=${() => this.pick(match)}>
              <span>${match.label}</span><small>${match.detail}</small>
            </li>`,
        )}
      </ul>
      ${this.found?.length === 0 ? html`<p class="popover empty" role="status">Nothing matches.</p>` : nothing}
    `;
  }
}
