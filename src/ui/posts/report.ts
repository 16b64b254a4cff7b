import { html, nothing } from 'lit';
import { formatCount, formatScore, plural } from '../../core/text.ts';
import { describeAdjustment, describeTest } from '../../posts/sentiment/verdicts.ts';
import { dataTable } from '../parts/table.ts';
import type { Chapter } from '../report/chapter.ts';
import type { Run } from '../run.ts';
import { results } from '../session.ts';
import { chartsView } from './charts.ts';
import { groupsView } from './groups-view.ts';
import { sentimentView } from './method-views.ts';
import { Browse } from './state.ts';

const LISTED_GROUPS = 12;

function methodsOf({ posts: found, inspection }: Run): string {
  const { posts, authors, span, reposts, sampled, sentiment, relevance, groups, influential, settings } = found!;
  const { merged, rejected } = inspection!.rows;
  const period = span?.[0] ? `, from ${span[0].slice(0, 10)} to ${span[1]!.slice(0, 10)} (UTC)` : '';
  const judged =
    sentiment!.method === 'svm'
      ? `Sentiment was learnt from ${plural(sentiment!.trainedOn, 'labelled post')} by a linear support vector machine (C = ${settings.cost}) on words, word pairs and runs of letters, and tested on a held-out fifth, with repeats and reposts on one side only.`
      : 'Sentiment was scored with the lexicon and rules of VADER (Hutto and Gilbert, 2014), with scores within 0.05 of zero as neutral. Posts in other languages than English, or with no word of the lexicon, were not scored.';
  return [
    `The data were ${plural(posts, 'post')}${authors ? ` by ${plural(authors, 'author')}` : ''}${period}, after merging ${formatCount(merged)} repeated and rejecting ${formatCount(rejected)} unusable rows.`,
    found!.pseudonyms
      ? 'Before any analysis, the names of accounts were replaced by pseudonyms, and links and e-mail addresses were removed.'
      : '',
    reposts > 0
      ? `Of these, ${formatCount(reposts)} were reposts (starting “RT @name”), which count as posts in volume and sentiment, and as mentions of that name.`
      : '',
    `${[judged, ...describeAdjustment(sentiment!)].join(' ')} In all, ${formatCount(sentiment!.notScored)} have no sentiment.`,
    describeTest(relevance!, posts),
    `For topics, repeats and reposts counted as one message, and each was linked to its 20 nearest by the cosine of weighted word stems. The ${plural(groups!.length, 'group')} are Leiden communities (Traag, Waltman and van Eck, 2019) of those links at resolution ${settings.resolution}, each named by its most distinctive words.`,
    sampled
      ? `A random ${formatCount(sampled)} of the messages formed these groups, and each other joined the group of its nearest.`
      : '',
    `A group's central posts lead its eigenvector centrality${settings.rounds > 0 ? `, with links weighted by ${plural(settings.rounds, 'round')} of an ant colony` : ''}.`,
    influential
      ? "An account's influence is its PageRank in the network of mentions and replies, where 1 is the average."
      : '',
  ].join(' ');
}

export async function chapter(run: Run): Promise<Chapter> {
  const { posts } = run;
  const { pseudonymise } = run.request;
  // A quoted post can be searched for, so a pseudonymised report has none.
  const groups = posts!.groups!.map((group) => (pseudonymise ? { ...group, digest: [] } : group));
  const state = Object.assign(new Browse(run.project), { posts: { ...posts!, groups } });
  const authors = posts!.influential?.map(({ id, posts: written, mentions, influence }) => [
    id,
    formatCount(written),
    formatCount(mentions),
    formatScore(influence!),
  ]);
  const findings = html`<section>
      <h2>Volume, sentiment and words</h2>
      ${chartsView(state, await results.posts.charts({}))}
      <p class="footnote">
        ${posts!.gaps.join(' ')}
        ${pseudonymise ? 'Accounts have pseudonyms in this report, and no post is quoted.' : nothing}
      </p>
    </section>
    <section>
      <h2>Sentiment</h2>
      ${sentimentView(state)}
    </section>
    <section>
      <h2>The largest topics</h2>
      ${groupsView(state, LISTED_GROUPS, () => {})}
    </section>
    ${
      authors &&
      html`<section>
        <h2>The most influential accounts</h2>
        ${dataTable('Accounts', ['Account', 'Posts', 'Mentions', 'Influence'], authors)}
      </section>`
    }`;
  const caveat = 'Labels that were corrected in the page are in the project file, not in the command.';
  return {
    findings,
    methods: methodsOf(run),
    settings: posts!.settings,
    seed: posts!.seed,
    caveat: posts!.corrected ? caveat : undefined,
  };
}
