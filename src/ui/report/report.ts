import { html, nothing, render } from 'lit';
import { version } from '../../../package.json';
import { formatCount } from '../../core/text.ts';
import { describeFilter } from '../../filter/describe.ts';
import { describeColumns } from '../../io/roles/plan.ts';
import type { WorkspaceId } from '../../jobs/index.ts';
import { inputPath } from '../../projects/format.ts';
import { EMBEDDED_FONT } from '../parts/embedded-font.ts';
import { type Run, titleOf } from '../run.ts';
import { session } from '../session.ts';
import { sizesOf } from '../sizes.ts';
import type { Chapter } from './chapter.ts';
import { commandFor } from './command.ts';
import '../styles/report.css';

const CHAPTERS: Record<WorkspaceId, () => Promise<{ chapter(run: never): Promise<Chapter> }>> = {
  ratings: () => import('../recommend/report.ts'),
  network: () => import('../network/report.ts'),
  posts: () => import('../posts/report.ts'),
};
const ON_PAPER = `:root { color-scheme: light; print-color-adjust: exact } body { background: white }
@page { size: A4; margin: 16mm 12mm; @bottom-right { content: counter(page) ' of ' counter(pages); font: 8pt sans-serif } }`;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";

async function repeatView(run: Run, fileName: string, chapter: Chapter) {
  const { settings, seed, caveat } = chapter;
  const { members } = await run.project.packed();
  const files = [run.request.file, ...run.sides.map(({ file }) => file)];
  const hashes = await Promise.all(files.map((file) => session.projects.hash(members.get(inputPath(file)) ?? file)));
  const { rows, columns, format, notes } = run.inspection!;
  const changedSides = run.sides.filter(({ read }) => read.columns || read.delimiter || read.header !== undefined);
  const facts: [string, unknown][] = [
    ...files.map(({ name, size }, at): [string, unknown] => [
      at === 0 ? fileName : name,
      html`${formatCount(size)} bytes. SHA-256 <code>${hashes[at]}</code>`,
    ]),
    [
      'Rows',
      `${formatCount(rows.read)} read = ${formatCount(rows.kept)} kept + ${formatCount(rows.merged)} merged + ${formatCount(rows.rejected)} rejected`,
    ],
    [
      'Reading',
      [
        format.layout === 'rows'
          ? `Read as ${describeColumns(columns, format.header)}.`
          : `Read as ${format.layout ?? format.name}.`,
        ...notes.map(({ text }) => text),
      ].join(' '),
    ],
    [
      'Settings',
      Object.entries(settings)
        .flatMap(([key, value]) => (value === undefined ? [] : [`${key} = ${value}`]))
        .join(', ') || 'None',
    ],
    ['Seed', seed],
    ['Program', `Frobenius ${version}`],
    ['Command', html`<code class="command">${commandFor(run, fileName, chapter)}</code>`],
  ];
  return html`<dl>
      ${facts.map(
        ([name, value]) =>
          html`<dt>${name}</dt>
            <dd>${value}</dd>`,
      )}
    </dl>
    <p class="footnote">
      The same seed gives the same figures on the same kind of device; between a GPU and a CPU the last digits can
      differ.
      ${changedSides.length > 0 ? 'How a side file was read is not in the command. The project file has it.' : ''}
      ${caveat}
    </p>`;
}

/** Paper does not scroll, so a wide table is set smaller. */
function fitToPage(table: HTMLTableElement): void {
  const share = table.parentElement!.clientWidth / table.offsetWidth;
  if (share < 1) table.style.zoom = (0.98 * share).toFixed(3);
}

/**
 * Charts draw themselves only where they have a width, so the report is first laid out, unseen, in the page.
 * Controls go, with whatever else has the class `for-page`.
 */
async function toMarkup(template: unknown): Promise<string> {
  const stage = Object.assign(document.createElement('div'), { inert: true });
  stage.style.cssText = 'position: fixed; top: 0; width: 700px; visibility: hidden';
  render(template, document.body.appendChild(stage));
  try {
    await import('../parts/plot.ts');
    while (stage.querySelector('f-chart:not(:has(svg))')) await new Promise((resume) => setTimeout(resume, 20));
    stage.querySelectorAll('table').forEach(fitToPage);
    const copy = stage.cloneNode(true) as HTMLElement;
    copy.querySelectorAll('.for-page, .button, .downloads, label').forEach((control) => control.remove());
    copy.querySelectorAll('button').forEach((button) => (button.tabIndex = -1));
    return copy.innerHTML.replace(/<!--(\?lit\$\d+\$|\??)-->/g, '');
  } finally {
    stage.remove();
  }
}

/** One HTML file with no script, made from the page's own views. */
export async function buildReport(run: Run): Promise<Blob> {
  const chapter = await (await CHAPTERS[run.recipe!.workspace as WorkspaceId]()).chapter(run as never);
  const name = titleOf(run);
  const filter = describeFilter(run.recipe!, run.project.choices);
  const body = await toMarkup(
    html`<main class="report">
      <header>
        <p class="kicker">Frobenius report</p>
        <h1>${name}</h1>
        <p class="muted">
          ${[...sizesOf(run), new Date().toLocaleDateString('en-GB', { dateStyle: 'long' })].join(' · ')}
        </p>
        ${chapter.verdict ? html`<p class="verdict">${chapter.verdict}</p>` : nothing}
        ${filter ? html`<p class="note">${filter}</p>` : nothing}
      </header>
      ${chapter.findings}
      <section>
        <h2>Methods</h2>
        <p class="methods">${chapter.methods}</p>
      </section>
      <section>
        <h2>To repeat this</h2>
        ${await repeatView(run, run.posts?.pseudonyms?.fileName ?? run.request.file.name, chapter)}
      </section>
    </main>`,
  );
  const rules = [...document.styleSheets].flatMap(({ cssRules }) => Array.from(cssRules, ({ cssText }) => cssText));
  const title = Object.assign(document.createElement('title'), { textContent: name }).outerHTML;
  const head = `<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">${title}<style>${EMBEDDED_FONT}${rules.join('\n')}${ON_PAPER}</style>`;
  return new Blob([`<!doctype html>\n<html lang="en"><head>${head}</head><body>${body}</body></html>\n`], {
    type: 'text/html',
  });
}
