import { html, nothing } from 'lit';
import type { PostFigure } from '../../posts/export/figure.ts';
import type { PostTable } from '../../posts/export/tables.ts';
import type { Hiding } from '../../posts/privacy/pseudonymise.ts';
import { EXTENSION } from '../../projects/format.ts';
import { tableDownloads } from '../parts/download.ts';
import { listRow } from '../parts/lists.ts';
import type { Run } from '../run.ts';
import { results, session } from '../session.ts';
import { privacyView } from './privacy-view.ts';
import type { Browse } from './state.ts';

const TABLES: Record<PostTable, [title: string, about: string]> = {
  posts: ['Posts', 'Every post with its sentiment, grade and group, and your corrections.'],
  timeline: ['Sentiment over time', 'The posts of each period, by sentiment.'],
  groups: ['Groups', "Each group's size, words and sentiment."],
  digest: ['Digest', 'The five most central posts of each group.'],
  'significant-words': ['Significant words', 'Those that the Friedman test finds above chance.'],
  authors: ['Authors', "Each account's posts, mentions and influence."],
  'similar-authors': ['Similar authors', 'The ten most like each author, with the words that they share.'],
  mentions: ['Mentions', 'Who mentions or answers whom, as an edge list.'],
};

const FIGURES: PostFigure[] = ['timeline.png', 'timeline.svg'];
const figure = (name: PostFigure) => html`<f-download name=${name} .build=${() => session.file(name)}></f-download>`;

function wholeProject({ project }: Run) {
  const build = async () => session.projects.archive(await project.packed());
  return listRow(
    html`<b>Project with names</b>`,
    'The file as you gave it, for you alone. The project at the top of the page has only the pseudonymised posts.',
    html`<f-download name="${project.name} with names${EXTENSION}" label="With names" .build=${build}></f-download>`,
  );
}

export function exportView({ posts }: Browse, run: Run, wanted: Hiding, apply: (changes: Hiding) => void) {
  const { pseudonymise } = run.request;
  const download = (name: PostTable) => tableDownloads(name, (format) => session.table(name, format));
  const label = tableDownloads('labelled', (format, file) => results.posts.labelFile(file, format), {
    csv: 'Choose a file to label',
    xlsx: 'For Excel',
  });
  return html`<div class="stack">
    ${privacyView(wanted, posts.pseudonyms?.words, apply)}
    <ul class="list roomy" aria-label="Tables to download">
      ${posts.tables.includes('timeline') ? listRow(html`<b>Figure</b>`, 'Sentiment over time for all posts: at print size, or as shapes to edit.', html`<div class="row downloads">${FIGURES.map(figure)}</div>`) : nothing}
      ${posts.tables.map((name) => listRow(html`<b>${TABLES[name][0]}</b>`, TABLES[name][1], download(name)))}
      ${listRow(html`<b>Label another file</b>`, `Saves its rows as labelled.csv or labelled.xlsx, in their order and each with a sentiment. ${pseudonymise ? 'Only the pseudonymised columns are kept.' : 'All of its columns are kept.'}`, label)}
      ${pseudonymise ? wholeProject(run) : nothing}
    </ul>
    <small>The methods paragraph is in the Report, at the top of the page.</small>
    <small
      >In CSV, a text that starts with @, =, + or - gets an apostrophe before it, so that a spreadsheet does not run it
      as a formula.</small
    >
  </div>`;
}
