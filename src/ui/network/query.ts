import { Task } from '@lit/task';
import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { PageElement } from '../parts/element.ts';
import { answer } from '../parts/lists.ts';

/** Asks the worker again whenever `about` changes, and shows the answer. */
@customElement('f-network-query')
export class NetworkQuery extends PageElement {
  @property({ attribute: false }) about: unknown;
  @property({ attribute: false }) ask!: () => Promise<unknown>;
  @property({ attribute: false }) show!: (found: never) => TemplateResult;
  private readonly task = new Task(this, { args: () => [this.about], task: () => this.ask() });

  override render() {
    return answer(this.task, (found) => this.show(found as never));
  }
}

export function query<Found>(about: unknown, ask: () => Promise<Found>, show: (found: Found) => TemplateResult) {
  return html`<f-network-query .about=${about} .ask=${ask} .show=${show}></f-network-query>`;
}
