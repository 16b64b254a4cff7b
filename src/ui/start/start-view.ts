import { html } from 'lit';
import { capitalize } from '../../core/text.ts';
import { CLASSROOM } from '../classroom/address.ts';
import { fileButton } from '../parts/form.ts';
import { icon } from '../parts/icons.ts';
import { describeError } from '../run.ts';
import type { Sample, Workspace } from '../workspace.ts';
import { PICTURES } from './pictures.ts';
import '../offline-view.ts';
import '../projects/recent-projects.ts';

interface Offer {
  kind: keyof typeof PICTURES;
  answers: string;
  samples: [Sample, label: string][];
  source: string;
}

const OFFERS: Offer[] = [
  {
    kind: 'orders',
    answers: 'What sells together, who your customers are, and what to offer each of them.',
    samples: [['orders', 'Try a shop’s orders']],
    source: 'Synthetic: a made-up shop',
  },
  {
    kind: 'ratings',
    answers: 'A personal top ten with reasons, and a tested verdict on how good it is.',
    samples: [['ratings', 'Try film ratings']],
    source: 'Synthetic: made-up films and viewers',
  },
  {
    kind: 'posts',
    answers: 'What people talk about, how they feel about it, and when that changed.',
    samples: [['posts', 'Try posts about a town']],
    source: 'Synthetic: made-up posts and accounts',
  },
  {
    kind: 'links',
    answers: 'Who is influential and which communities form, in a picture to explore.',
    samples: [
      ['miserables', 'Try Les Misérables'],
      ['karate', 'Try the karate club'],
    ],
    source: 'From Knuth (1993) and Zachary (1977)',
  },
];

function offerView(workspace: Workspace, { kind, answers, samples, source }: Offer) {
  const tell = (error: unknown) => workspace.say({ text: describeError(error), isError: true });
  const button = ([name, label]: Offer['samples'][number]) =>
    html`<button class="link" @click=${() => workspace.openSample(name).catch(tell)}>${label}</button>`;
  return html`<article class="card">
    <div class="glimpse" aria-hidden="true">${PICTURES[kind]()}</div>
    <h2>${capitalize(kind)}</h2>
    <p>${answers}</p>
    <div class="row">${samples.map(button)}</div>
    <small>${source}</small>
  </article>`;
}

export function startView(workspace: Workspace) {
  return html`<section class="start">
    <f-update></f-update>
    <div class="hero">
      <div class="stack">
        <h1 tabindex="-1">Drop a file,<br />get answers</h1>
        <p class="lead">
          Recommendations from orders and ratings. Topics and sentiment from posts. Influence and communities from
          links.
        </p>
        <p class="privacy">
          ${icon('lock')} Your files never leave this computer: everything is computed in this page.
        </p>
      </div>
      <div class="drop-zone">
        ${icon('upload')}
        <h2>Drop a file anywhere on this page</h2>
        ${fileButton('Choose files', 'primary', (files) => workspace.open(files))}
        <small>
          CSV, Excel, Parquet, JSON, GML, GEXF, GraphML, Pajek, Matrix Market, a zip of them, or a saved project. A
          second table can name the items or nodes.
        </small>
      </div>
    </div>
    <f-recent-projects .workspace=${workspace}></f-recent-projects>
    <section class="samples" aria-label="Samples">${OFFERS.map((offer) => offerView(workspace, offer))}</section>
    <footer>
      <a class="link underlined" href=${CLASSROOM}>Learn how the methods work, in lessons to play with</a>
      <f-offline></f-offline>
    </footer>
  </section>`;
}
