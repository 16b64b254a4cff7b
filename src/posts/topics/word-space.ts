import { WeightsByLabel } from '../../algorithms/graph/level.ts';
import type { Partition } from '../../algorithms/graph/parts.ts';
import { buildIndex } from '../../algorithms/text/neighbours.ts';
import { pickRows, rowCount, sliceRows, type WeightedRows } from '../../algorithms/text/vectors.ts';
import { NONE, sum, tally } from '../../core/columns.ts';
import { findEntry } from '../../core/csr.ts';
import { degreeOf, filterLinks, strengths } from '../../core/graph.ts';
import { inTurns, type Job } from '../../core/job.ts';
import type { Clusters, Placing, Space } from './space.ts';

/** A unit vector counts as this many words, since a post's words are far from independent. */
const WORDS = 3;
/** Dirichlet smoothing: each topic is mixed with the whole file's words, as many as this many average topics have. */
const SMOOTHING = 2;
/** How much a topic's size counts. In full, large topics would swallow every vague post. */
const PRIOR = 0.5;
/** A topic is clear if one of the post's words is mostly used there, counting this many more uses elsewhere, … */
const DOUBT = 2;
const LEAST_PURITY = 0.5;
/** … or if its words together are e to this power times as likely there as in the whole file. */
const LEAST_EVIDENCE = 5;

/**
 * Fine topics are known by a few words, so there a post must have those instead. A word that is in the share p of a topic's
 * posts, and has the share q of its uses there, speaks for the topic with p · q. Each times the root of its weight, they must add up to this.
 */
const LEAST_SUPPORT = 0.1;

const xLogX = (x: number) => (x > 0 ? x * Math.log(x) : 0);
/** The entropy, in nats, of telling two masses apart. */
const mixing = (a: number, b: number) => xLogX(a + b) - xLogX(a) - xLogX(b);

function addScaled(
  sums: Float64Array,
  places: Uint32Array,
  values: Float32Array,
  first: number,
  end: number,
  scale: number,
) {
  for (let at = first; at < end; at++) sums[places[at]!]! += scale * values[at]!;
}

/** A mixture of multinomials over terms (Nigam et al. 2000), in which each message has one topic. */
export class WordSpace implements Space {
  private readonly rows: WeightedRows;
  private readonly postings: WeightedRows;
  private readonly uses: Float64Array;
  private readonly lengths: Float64Array;

  /** Messages past the first `counted` are only placed, and add nothing to the counts. */
  constructor(
    vectors: WeightedRows,
    private readonly terms: number,
    private readonly job: Job,
    private readonly isFine = false,
    private readonly counted = rowCount(vectors),
  ) {
    this.rows = filterLinks(vectors, (_, at) => vectors.weights[at]! > 0) as WeightedRows;
    this.postings = buildIndex(sliceRows(this.rows, 0, counted), terms).postings;
    this.uses = strengths(this.postings);
    this.lengths = strengths(this.rows);
  }

  pick(messages: Uint32Array): Space {
    return new WordSpace(pickRows(this.rows, messages), this.terms, this.job, this.isFine);
  }

  /** For each term, the topics that use it in order, with its weight and its holders there. */
  private count({ partOf, count }: Partition) {
    const { postings, terms } = this;
    const labelOf = partOf.map((part) => Math.min(part, count));
    const start = new Uint32Array(terms + 1);
    const topics = new Uint32Array(postings.columns.length);
    const masses = new Float32Array(topics.length);
    const holders = new Uint32Array(topics.length);
    const totals = new Float64Array(count);
    const weighted = new WeightsByLabel(count + 1);
    const plain = new WeightsByLabel(count + 1);
    const pattern = { ...postings, weights: undefined };
    for (let term = 0, to = 0; term < terms; start[++term] = to) {
      if (degreeOf(postings, term) === 0) continue;
      weighted.addLinks(postings, term, labelOf);
      plain.addLinks(pattern, term, labelOf);
      weighted.labels.subarray(0, weighted.count).sort();
      for (let at = 0; at < weighted.count; at++) {
        const topic = weighted.labels[at]!;
        if (topic === count) continue;
        topics[to] = topic;
        holders[to] = plain.weight[topic]!;
        totals[topic]! += masses[to++] = weighted.weight[topic]!;
      }
      weighted.clear();
      plain.clear();
    }
    return { start, topics, masses, holders, totals, sizes: tally(labelOf, count + 1) };
  }

  /**
   * A message's evidence for topic k is Σ_t x_t · log(p(t | k) / p(t)), where p(t | k) = (n_kt + μ · p(t)) / (n_k + μ).
   * The message is left out of its own topic's counts, or it would always stay.
   */
  async place(partition: Partition): Promise<Placing> {
    const { rows, postings, uses, lengths } = this;
    const { count } = partition;
    const { start, topics, masses, holders, totals, sizes } = this.count(partition);
    const messages = rowCount(rows);
    const mu = (SMOOTHING * sum(uses)) / count;
    const perUse = count / SMOOTHING;
    const lifts = new Float32Array(start[this.terms]!);
    for (let term = 0; term < this.terms; term++)
      for (let at = start[term]!; at < start[term + 1]!; at++)
        lifts[at] = Math.log1p((perUse * masses[at]!) / uses[term]!);
    const dilutions = totals.map((total) => Math.log1p(total / mu));
    const priors = Float64Array.from(totals, (_, topic) => PRIOR * Math.log((sizes[topic]! * count) / this.counted));
    const placing = {
      partOf: new Uint32Array(messages).fill(NONE),
      fit: new Float32Array(messages),
      isClear: new Uint8Array(messages),
    };
    const scores = new Float64Array(count);
    const byTerm = { start, columns: topics };
    /** How many other messages of a topic hold the term at a place. */
    const othersAt = (at: number, isOwn: boolean) => (at < 0 ? 0 : holders[at]! - +isOwn);

    const isClear = (message: number, topic: number, evidence: number) => {
      let purity = 0;
      let support = 0;
      for (let entry = rows.start[message]!; entry < rows.start[message + 1]!; entry++) {
        const term = rows.columns[entry]!;
        const others = othersAt(findEntry(byTerm, term, topic), topic === partition.partOf[message]);
        const share = others / (degreeOf(postings, term) - 1 + DOUBT);
        purity = Math.max(purity, share);
        support += (Math.sqrt(rows.weights[entry]!) * share * others) / sizes[topic]!;
      }
      return this.isFine ? support >= LEAST_SUPPORT : purity >= LEAST_PURITY || evidence >= LEAST_EVIDENCE;
    };

    await inTurns(messages, this.job, (message) => {
      const own = partition.partOf[message]!;
      const length = lengths[message]!;
      let ownScore = 0;
      for (let entry = rows.start[message]!; entry < rows.start[message + 1]!; entry++) {
        const term = rows.columns[entry]!;
        const weight = rows.weights[entry]!;
        addScaled(scores, topics, lifts, start[term]!, start[term + 1]!, weight);
        const at = own === NONE ? -1 : findEntry(byTerm, term, own);
        if (othersAt(at, true) > 0) ownScore += weight * Math.log1p((perUse * (masses[at]! - weight)) / uses[term]!);
      }
      let best = NONE;
      let most = -Infinity;
      for (let topic = 0; topic < count; topic++) {
        const score = topic === own ? ownScore : scores[topic]!;
        const dilution = topic === own ? Math.log1p((totals[topic]! - length) / mu) : dilutions[topic]!;
        const fit = WORDS * (score - length * dilution) + priors[topic]!;
        scores[topic] = 0;
        if (!(fit > most && score > 0)) continue;
        best = topic;
        most = fit;
      }
      if (best === NONE) return;
      placing.partOf[message] = best;
      placing.fit[message] = most;
      placing.isClear[message] = +isClear(message, best, most - priors[best]!);
    });
    return placing;
  }

  /**
   * The agglomerative information bottleneck (Slonim and Tishby 1999). Joining two topics loses their mass times the
   * Jensen–Shannon divergence of their words. That is the entropy of their sizes, less that within each term.
   */
  clusters(partition: Partition, evenness: number): Clusters {
    const { count } = partition;
    const { start, topics, masses, totals } = this.count(partition);
    const overlaps = new Float64Array(count * count);
    /** For each topic, the place of each of its terms in `masses`. */
    const places = Array.from({ length: count }, () => new Map<number, number>());
    function addOverlap(a: number, b: number, change: number): void {
      overlaps[a * count + b] = overlaps[b * count + a]! += change;
    }
    for (let term = 0; term < this.terms; term++) {
      for (let at = start[term]!, end = start[term + 1]!; at < end; at++) {
        if (end - start[term]! > 1) places[topics[at]!]!.set(term, at);
        for (let other = at + 1; other < end; other++)
          addOverlap(topics[at]!, topics[other]!, mixing(masses[at]!, masses[other]!));
      }
    }
    return {
      cost(a, b) {
        const whole = mixing(totals[a]!, totals[b]!);
        return whole > 0 ? (1 - overlaps[a * count + b]! / whole) * whole ** evenness : 0;
      },
      absorb(a, b) {
        totals[a]! += totals[b]!;
        for (const [term, from] of places[b]!) {
          const to = places[a]!.get(term) ?? from;
          const before = to === from ? 0 : masses[to]!;
          const after = before + masses[from]!;
          masses[from] = 0;
          for (let at = start[term]!; at < start[term + 1]!; at++)
            if (at !== to && masses[at]! > 0)
              addOverlap(a, topics[at]!, mixing(after, masses[at]!) - mixing(before, masses[at]!));
          masses[to] = after;
          topics[to] = a;
          places[a]!.set(term, to);
        }
      },
    };
  }
}
