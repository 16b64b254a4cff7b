import { html, nothing } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import { formatCount, percent, plural } from '../../core/text.ts';
import type { PostsFindings } from '../../jobs/posts/results.ts';
import { LANGUAGES, languageName } from '../../posts/sentiment/built-in/languages.ts';
import measured from '../../posts/sentiment/built-in/measured.json' with { type: 'json' };
import { describeGrades, describeTest, sentimentVerdict } from '../../posts/sentiment/verdicts.ts';
import { listRow, swatch } from '../parts/lists.ts';
import { type Column, table } from '../parts/table.ts';
import { moodsIn, read, type Scene } from './scene.ts';
import { describeTopics } from './topics/method.ts';

export const BUILT_IN_CREDIT =
  'It learnt from the tweets of SemEval-2017 (Rosenthal, Farra and Nakov, 2017) and UMSAB (Barbieri, Espinosa Anke and Camacho-Collados, 2022) and the comments of GoEmotions (Demszky and others, 2020), with the AFINN (Nielsen, 2011) and VADER (Hutto and Gilbert, 2014) word lists as features.';

function wordButtons(scene: Scene, words: string[]) {
  if (!scene.workspace) return html`<span class="words">${words.join(', ')}</span>`;
  const button = (word: string) => html`<button class="link" @click=${() => read(scene, { word })}>${word}</button>`;
  return html`<span class="words">${words.map(button)}</span>`;
}

function confusionTable(scene: Scene, confusion: number[][]) {
  const { classes } = scene.found;
  function cell(row: number[], label: number, verdict: number) {
    const share = row[verdict]! / (row.reduce((a, b) => a + b) || 1);
    const background = `color-mix(in srgb, var(--accent) ${Math.round(30 * share)}%, transparent)`;
    const open = () => read(scene, { sentiment: classes[label]!.name, predicted: classes[verdict]!.name });
    return html`<button class="link plain confusion" style=${styleMap({ background })} @click=${open}>
      ${formatCount(row[verdict]!)}
    </button>`;
  }
  const verdicts = classes.map(({ name }, verdict): Column<number[]> => ({
    name: `Judged ${name}`,
    value: (row) => row[verdict]!,
    show: (row, label) => cell(row, label, verdict),
  }));
  return table(scene.run, {
    name: 'confusion',
    title: 'Labels against verdicts',
    subtitle: scene.workspace && 'Click a number to read those posts, and to correct any wrong labels.',
    label: 'Confusion matrix',
    method: 'Each verdict is of a post whose label the model had not seen.',
    ignoresSelection: true,
    columns: [{ name: 'Labelled', value: (_, label) => classes[label]!.name }, ...verdicts],
    rows: confusion,
  });
}

function languagesTable({ run }: Scene, found: NonNullable<NonNullable<PostsFindings['sentiment']>['languages']>) {
  const rows = measured
    .map((own) => ({ ...own, posts: found.find(({ language }) => language === own.language)?.posts ?? 0 }))
    .sort((a, b) => b.posts - a.posts);
  return table<(typeof rows)[number]>(run, {
    name: 'built-in-model',
    title: `The built-in model reads ${plural(LANGUAGES.length, 'language')}`,
    subtitle: 'Its scores are on public test tweets in three classes. On your posts they may be higher or lower.',
    method: `${BUILT_IN_CREDIT} Languages are detected by ELD.`,
    ignoresSelection: true,
    columns: [
      { name: 'Language', value: ({ language }) => languageName(language) },
      { name: 'Posts here', value: ({ posts }) => posts },
      { name: 'Accuracy', value: ({ accuracy }) => accuracy, show: ({ accuracy }) => percent(accuracy) },
      { name: 'Macro F1', value: ({ macroF1 }) => macroF1, show: ({ macroF1 }) => macroF1.toFixed(2) },
      { name: 'Test tweets', value: ({ tested }) => tested },
    ],
    rows,
  });
}

export function sentimentView(scene: Scene) {
  const sentiment = scene.found.sentiment!;
  const [headline, ...basis] = sentimentVerdict(sentiment);
  const moods = moodsIn(scene);
  const drivers = sentiment.classes.map(({ name, words }, at) =>
    listRow(
      html`<b>${swatch(moods[at]!.color)}${name}</b>${wordButtons(scene, words)}`,
      words.length > 0 ? '' : 'None',
      nothing,
    ),
  );
  return html`<div class="tiles">
      <section class="card stack">
        <h3>${headline}</h3>
        ${basis.map((sentence) => html`<p>${sentence}</p>`)}
      </section>
      <section class="card">
        <h3>Words that drive the verdicts, over all posts</h3>
        <ul class="list">
          ${drivers}
        </ul>
      </section>
    </div>
    ${sentiment.confusion && confusionTable(scene, sentiment.confusion)}
    ${sentiment.languages && languagesTable(scene, sentiment.languages)}`;
}

export function relevanceView(scene: Scene) {
  const relevance = scene.found.relevance!;
  const { words, grade } = relevance;
  return html`<div class="tiles">
    <section class="card stack">
      <h3>Which words matter?</h3>
      <p>A word is significant if more authors use it than chance would have it. A post that holds one is relevant.</p>
      <p class="muted">${describeTest(relevance)}</p>
      ${wordButtons(
        scene,
        words.map(({ word }) => word),
      )}
      <div class="row">
        <button class="button" @click=${() => read(scene, { relevant: 'yes' })}>Read the relevant posts</button>
        <button class="button" @click=${() => read(scene, { relevant: 'no' })}>Read the others</button>
      </div>
    </section>
    <section class="card stack">
      <h3>The grade</h3>
      <p>
        ${grade ? describeGrades(grade) : 'There are too few relevant posts with a label or a score to fit grades.'}
      </p>
      <p class="footnote">
        The test and the grade are a published method, F-FMCR, and are of all the posts, whatever is selected. The grade
        is in the export of the posts. It is less exact than the sentiment.
      </p>
    </section>
  </div>`;
}

export function linksView({ found, workspace }: Required<Scene>) {
  return html`<div class="tiles">
    <section class="card stack">
      <h3>How the topics were found</h3>
      ${describeTopics(found).map((sentence) => html`<p>${sentence}</p>`)}
    </section>
    <section class="card stack">
      <h3>The ants</h3>
      <p>
        In a published method, HDAO-PFEC, an ant walks five links from each post and lays pheromone where it stays on
        the subject.
        ${found.settings.rounds > 0 ? `They walked ${plural(found.settings.rounds, 'round')} here.` : 'They are off here, as they have not improved the topics or their typical posts on test data.'}
      </p>
      <div><button class="button" @click=${() => workspace.turnTo('Advanced')}>Set the rounds of ants</button></div>
    </section>
  </div>`;
}
