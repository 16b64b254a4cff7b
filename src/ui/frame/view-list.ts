import { html, nothing } from 'lit';
import { slugOf } from '../address.ts';
import { pathIcon } from '../parts/icons.ts';
import { VIEW_ICONS } from './view-icons.ts';
import type { View } from './view.ts';

export const tabId = ({ label }: View) => `tab-${slugOf(label)}`;
export const panelId = ({ label }: View) => `panel-${slugOf(label)}`;

/** Tabs in the ARIA pattern. They run down a wide window and across a narrow one, so both pairs of arrows work. */
export function viewList(views: View[], open: View, turnTo: (label: string) => void) {
  function onKey(event: KeyboardEvent): void {
    const at = views.indexOf(open);
    const places = { ArrowDown: at + 1, ArrowRight: at + 1, ArrowUp: at - 1, ArrowLeft: at - 1, Home: 0, End: -1 };
    if (!(event.key in places) || event.altKey) return;
    event.preventDefault();
    const next = views.at(places[event.key as keyof typeof places] % views.length)!;
    turnTo(next.label);
    document.getElementById(tabId(next))!.focus();
  }
  const tab = (view: View, at: number) => html`
    ${view.group === views[at - 1]?.group ? nothing : html`<span class="group" aria-hidden="true">${view.group}</span>`}
    <button
      id=${tabId(view)}
      role="tab"
      aria-controls=${panelId(view)}
      aria-selected=${view === open}
      tabindex=${view === open ? 0 : -1}
      @click=${() => turnTo(view.label)}
    >
      ${pathIcon(VIEW_ICONS[view.icon])}${view.label}
    </button>
  `;
  return html`<div class="view-list" role="tablist" aria-label="Views" @keydown=${onKey}>${views.map(tab)}</div>`;
}
