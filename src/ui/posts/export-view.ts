import { html, nothing } from 'lit';
import type { PostTable } from '../../posts/export/tables.ts';
import type { Hiding } from '../../posts/privacy/pseudonymise.ts';
import { EXTENSION } from '../../projects/format.ts';
import { tableDownloads } from '../parts/download.ts';
import { filterOf } from '../parts/exhibit.ts';
import { listRow } from '../parts/lists.ts';
import type { Run } from '../run.ts';
import { results, session } from '../session.ts';
import { privacyView } from './privacy-view.ts';
import type { Scene } from './scene.ts';

const TABLES: Record<PostTable, [title: string, about: string]> = {
  posts: ['Posts', 'Each post with its sentiment and topic, and your labels.'],
  shares: ['Sentiment', "Each class's posts and share, with its interval."],
  timeline: ['Sentiment over time', 'The posts of each period, by sentiment.'],
  groups: ['Topics', "Each topic's name, theme, size, words and sentiment."],
  digest: ['Digest', 'The five most typical posts of each topic.'],
  'significant-words': ['Significant words', 'Those that the Friedman test finds above chance.'],
  authors: ['Authors', "Each account's posts, mentions and influence."],
  'similar-authors': ['Similar authors', 'The ten most like each author, with the words that they share.'],
  mentions: ['Mentions', 'Who mentions or answers whom, as an edge list.'],
};

function wholeProject({ project }: Run) {
  const build = async () => session.projects.archive(await project.packed());
  return listRow(
    html`<b>Project with names</b>`,
    'The file as you gave it, for you alone. The project at the top of the page has only the pseudonymised posts.',
    html`<f-download name="${project.name} with names${EXTENSION}" label="With names" .build=${build}></f-download>`,
  );
}

export function exportView({ workspace, run, found }: Required<Scene>) {
  const { pseudonymise } = run.request;
  // A filter that was computed for may be on a column or a name that pseudonyms hide.
  const apply = (changes: Hiding) =>
    workspace.change(run, { ...changes, ...(changes.pseudonymise && { filter: undefined }) });
  const download = (name: PostTable) =>
    tableDownloads(name, (format) => session.table(name, format, run.project.choices));
  const figure = (name: string) =>
    html`<f-download name=${name} .build=${() => session.file(name, run.project.choices)}></f-download>`;
  const figures = listRow(
    html`<b>Figure</b>`,
    'Volume and shares over time: at print size, or as shapes to edit.',
    html`<div class="row downloads">${figure('timeline.png')}${figure('timeline.svg')}</div>`,
  );
  const label = listRow(
    html`<b>Label another file</b>`,
    `Saves its rows as labelled.csv or labelled.xlsx, in their order and each with a sentiment and one of these topics. ${pseudonymise ? 'Only the pseudonymised columns are kept.' : 'All of its columns are kept.'}`,
    tableDownloads('labelled', (format, file) => results.posts.labelFile(file, format), {
      csv: 'Choose a file to label',
      xlsx: 'For Excel',
    }),
  );
  return html`<section class="card stack">
    ${privacyView((workspace.running ?? workspace.result!).request, found.pseudonyms?.words, apply)}
    <p class="muted">${filterOf(run) ?? 'The files have all the posts.'}</p>
    <ul class="list roomy" aria-label="Tables to download">
      ${found.tables.map((name) => listRow(html`<b>${TABLES[name][0]}</b>`, TABLES[name][1], download(name)))}
      ${found.tables.includes('timeline') ? figures : nothing} ${label} ${pseudonymise ? wholeProject(run) : nothing}
    </ul>
    <small>
      The methods paragraph is in the Report, at the top of the page. In CSV, a text that starts with @, =, + or - gets
      an apostrophe before it, so that a spreadsheet does not run it as a formula.
    </small>
  </section>`;
}
