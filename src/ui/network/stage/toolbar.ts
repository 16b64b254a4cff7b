import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { plural } from '../../../core/text.ts';
import type { Palette } from '../../../draw/palette.ts';
import type { ReadOptions } from '../../../io/options.ts';
import { scoreTitle } from '../../../network/measures/measure.ts';
import { menu, textBox } from '../../parts/form.ts';
import { results } from '../../session.ts';
import { fileDownload } from '../export-view.ts';
import { answered, nameOf, type ShownScore } from '../names.ts';
import type { Explore } from '../state.ts';
import '../../parts/search.ts';

type Choice = [value: string, label: string];

const PALETTE_LABELS: Record<Palette, string> = {
  bright: 'Bright, 12 colours',
  safe: 'Safe for colour blindness, 7',
  soft: 'Soft, 10',
  many: 'Many, 24',
};

/** A factor from a quarter to four. One drag is undone as one step. */
function scaleSlider(explore: Explore, label: string, key: 'dotScale' | 'labelScale') {
  function onInput(event: Event): void {
    const input = event.target as HTMLInputElement;
    explore.show({ [key]: 2 ** input.valueAsNumber }, input.dataset.moving === 'yes');
    input.dataset.moving = 'yes';
  }
  return html`<label class="field">
    <span>${label}</span>
    <input
      type="range"
      min="-2"
      max="2"
      step="0.25"
      .value=${live(String(Math.log2(explore.view[key] ?? 1)))}
      @input=${onInput}
      @change=${({ target }: Event) => delete (target as HTMLElement).dataset.moving}
    />
  </label>`;
}

function styleMenu(explore: Explore) {
  const { view, shown, workspace, run } = explore;
  const { length: pinned } = view.pins ?? [];
  const setPalette = (palette: string) => explore.show({ palette: palette as Palette });
  const toggleLabels = () => workspace.choose({ hidesLabels: !shown.hidesLabels });
  const release = html`<button class="button" @click=${() => explore.show({ pins: undefined })}>
    Release ${plural(pinned, 'pinned node')}
  </button>`;
  const anew = html`<button class="button" @click=${() => explore.setSetting('positions', 'new')}>
    Lay out anew
  </button>`;
  return html`<button class="button" popovertarget="network-style">Style</button>
    <div id="network-style" class="popover" popover>
      ${textBox('Title', view.title ?? '', 'The finding', (title) => explore.show({ title: title || undefined }))}
      ${menu('Palette', Object.entries(PALETTE_LABELS), view.palette ?? 'bright', setPalette)}
      ${scaleSlider(explore, 'Size of the nodes', 'dotScale')} ${scaleSlider(explore, 'Names shown', 'labelScale')}
      <label class="check">
        <input type="checkbox" .checked=${live(!shown.hidesLabels)} @change=${toggleLabels} /> Labels
      </label>
      ${pinned > 0 ? release : html`<small>Drag a node to pin it somewhere else.</small>`}
      ${run.network!.keepsPositions ? anew : nothing}
    </div>`;
}

/** Direction changes who is influential, and many files do not state it. */
function directionSwitch({ run }: Explore, readAs: (read: ReadOptions) => void) {
  const { directed } = run.network!;
  const { text, unsure } = run.inspection!.notes.find(({ option }) => option === 'directed')!;
  const choose = (chosen: boolean) => chosen !== directed && readAs({ directed: chosen });
  return html`<div
    class="switch ${unsure ? 'unsure' : ''}"
    role="group"
    aria-label="Direction of the links"
    title=${text}
  >
    <button aria-pressed=${directed} @click=${() => choose(true)}>Directed</button>
    <button aria-pressed=${!directed} @click=${() => choose(false)}>Undirected</button>
  </div>`;
}

/** The networks that the file can be made into. */
function readingTools(explore: Explore) {
  const { request, network, preview } = explore.run;
  const { header, roles, listColumns = [], isGrouped } = preview?.plan ?? {};
  const { project } = request.read;
  const readAs = (read: ReadOptions) => explore.change({ read: { ...request.read, ...read } });
  const columnOf = (side: 'source' | 'target') => header?.[roles![side]!] ?? side;
  if (isGrouped) {
    const lists = listColumns.map((name): Choice => [name, name]);
    return menu('Link the names in', lists, columnOf('source'), (linksFrom) => readAs({ linksFrom }));
  }
  const sides: Choice[] = [
    ['', 'Both sides'],
    ...(['source', 'target'] as const).map((side): Choice => [side, `${columnOf(side)} only, by what they share`]),
  ];
  const setSide = (side: string) => readAs({ project: (side || undefined) as typeof project });
  return [
    network!.isTwoMode || project ? menu('Nodes', sides, project ?? '', setSide) : nothing,
    project ? nothing : directionSwitch(explore, readAs),
  ];
}

export function toolbar(explore: Explore, score?: ShownScore) {
  const { run, view, shown } = explore;
  const { rankings, colorChoices, lead } = run.network!;
  const find = async (text: string) =>
    (await results.network.search(text, shown)).map((row) => ({
      value: row.id,
      label: nameOf(row),
      detail: row.community,
    }));
  const sizes = answered(rankings).map((ranking): Choice => [ranking.id, scoreTitle(ranking)]);
  const colors: Choice[] = [['', 'Community'], ...colorChoices.map((name): Choice => [name, name])];
  return html`<div class="tools">
    <f-search label="Find a node" .find=${find} @pick=${({ detail }: CustomEvent<string>) => explore.select(detail)}>
    </f-search>
    ${menu('Size by', sizes, score?.id ?? view.size ?? lead!.measure, (size) => explore.show({ size }))}
    ${menu('Colour by', colors, view.color ?? '', (name) => explore.show({ color: name || undefined }))}
    ${styleMenu(explore)} ${readingTools(explore)}
    <div class="row downloads">
      ${fileDownload(explore, 'network.png', 'PNG')} ${fileDownload(explore, 'network.svg', 'SVG')}
    </div>
  </div>`;
}
