import { LitElement } from 'lit';

/** Renders into the page itself, so that one style sheet and one set of ids serve every element. */
export class PageElement extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected emit<T>(type: string, detail: T): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
