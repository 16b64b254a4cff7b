import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { TASTES } from '../../src/classroom/lessons/cold-start/state.ts';
import { GRAPHS as COMMUNITY_GRAPHS } from '../../src/classroom/lessons/louvain/state.ts';
import { GRAPHS } from '../../src/classroom/lessons/power/state.ts';
import { toggleLink } from '../../src/classroom/lessons/sketch.ts';
import { LESSONS } from '../../src/ui/classroom/lessons/index.ts';
import { hashOf, readPosition } from '../../src/ui/classroom/link.ts';
import { Engine } from '../../src/runtime/engine.ts';
import { traceLesson } from '../../src/session/lessons-session.ts';

const engine = new Engine({ cores: 1, adapter: async () => 'There is no adapter here.' });
const lessonOf = (id) => LESSONS.find((lesson) => lesson.id === id);
const run = (id, { step, ...state } = {}) => traceLesson(engine, id, lessonOf(id).schema.parse(state));
const ending = async (id, state) => (await run(id, state)).frames.at(-1);
/** What "Show me" sets up for a question. */
const shown = (id, question) => lessonOf(id).questions[question].setup;
const near = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));

const sketches = fc.integer({ min: 1, max: 12 }).chain((nodes) =>
  fc.array(fc.tuple(fc.nat(nodes - 1), fc.nat(nodes - 1)), { maxLength: 30 }).map((pairs) => {
    const empty = { places: Array.from({ length: nodes }, () => [50, 50]), links: [] };
    return pairs.reduce((sketch, [a, b]) => (a === b ? sketch : toggleLink(sketch, a, b)), empty);
  }),
);

describe('links', () => {
  const pack = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

  test.each(LESSONS)('$id: every prepared state survives a link', (lesson) => {
    for (const { setup: { step, ...changes } = {} } of [...lesson.guide, ...lesson.questions]) {
      const position = { state: lesson.schema.parse(changes), step: 7 };
      expect(readPosition(lesson, hashOf(lesson, position).split('/')[3])).toEqual(position);
    }
  });

  test.each([
    ['cut short or changed', pack({ state: {}, step: 3 }).slice(0, -5)],
    ['cut short or changed', '%%%'],
    ['value for “damping”', pack({ state: { damping: 2 }, step: 0 })],
    ['value for “step”', pack({ state: {}, step: -1 })],
    ['value for “graph”', pack({ state: { graph: { places: [[1, 1]], links: [[0, 4]] } }, step: 0 })],
    ['other settings', pack({ state: { dampning: 0.5 }, step: 0 })],
    ['other settings', pack(null)],
  ])('a damaged link is refused: %s', (message, packed) => {
    expect(() => readPosition(lessonOf('power'), packed)).toThrow(message);
  });
});

describe('matrix factorization', () => {
  test('high ranks fit best, and the lowest predicts best', async () => {
    const ends = [];
    for (const rank of [1, 2, 3, 4]) ends.push(await ending('factorization', { rank }));
    expect(ends.map(({ training }) => training < 0.05)).toEqual([false, false, true, true]);
    expect(ends[0].heldOut).toBeLessThan(0.8 * Math.min(...ends.slice(1).map(({ heldOut }) => heldOut)));
  });

  test('a light penalty helps, and a heavy one leaves the mean', async () => {
    const [free, light] = [
      await ending('factorization', { rank: 4 }),
      await ending('factorization', shown('factorization', 1)),
    ];
    expect(light.training).toBeGreaterThan(free.training);
    expect(light.heldOut).toBeLessThan(0.6 * free.heldOut);
    const { frames, mean } = await run('factorization', { rank: 4, penalty: 2 });
    expect(frames.at(-1).predictions).toEqual(near(Array(36).fill(mean)));
  });

  test('one factor tells the genres apart, with either sign', async () => {
    const signs = new Set();
    for (const seed of [1, 2, 3, 4, 5, 6]) {
      signs.add((await ending('factorization', { rank: 1, seed })).films.map(([q]) => (q > 0 ? '+' : '-')).join(''));
    }
    expect([...signs].sort()).toEqual(['+++---', '---+++']);
  });

  test('a held-out rating changes no factor', async () => {
    const { ratings } = lessonOf('factorization').schema.parse({});
    const changed = await ending('factorization', { ratings: ratings.with(0, ratings[0].with(1, 1)) });
    const before = await ending('factorization');
    expect(changed.predictions).toEqual(before.predictions);
    expect(changed.heldOut).not.toBe(before.heldOut);
  });

  test('the most extreme table and rate stay finite, and an empty table has no steps', async () => {
    const table = (cell) =>
      Array.from({ length: 6 }, (_, row) => Array.from({ length: 6 }, (_, column) => cell(row, column)));
    const ratings = table((row, column) => (row === column || (row + column) % 3 === 0 ? 5 : 1));
    expect((await ending('factorization', { ratings, rank: 4, rate: 0.3 })).predictions.every(Number.isFinite)).toBe(
      true,
    );
    expect((await run('factorization', { ratings: table(() => 0) })).frames).toHaveLength(1);
  });
});

describe('power iteration', () => {
  const settlesAt = ({ frames }) => frames.findIndex(({ step }) => step?.change < 1e-3);

  test('the star swings until it is shifted or gets a triangle', async () => {
    expect(settlesAt(await run('power', { graph: GRAPHS.Star }))).toBe(-1);
    expect(settlesAt(await run('power', { graph: toggleLink(GRAPHS.Star, 1, 2) }))).toBeGreaterThan(0);
    const { scores, step } = await ending('power', shown('power', 0));
    expect([step.length, ...scores]).toEqual(near([3, 2 ** -0.5, ...Array(4).fill(8 ** -0.5)]));
  });

  test('the weaker island gets no eigenvector score, but an equal PageRank', async () => {
    expect([...(await ending('power', shown('power', 1))).scores]).toEqual(near([0.5, 0.5, 0.5, 0.5, 0, 0, 0]));
    expect([...(await ending('power', { ...shown('power', 1), method: 'pagerank' })).scores]).toEqual(
      near(Array(7).fill(1 / 7)),
    );
  });

  test.each([
    [0.5, 10, 0.4],
    [0.85, 41, 0.48],
  ])('a damping of %d settles in %d steps', async (damping, steps, hub) => {
    const trace = await run('power', { ...shown('power', 2), damping });
    expect([settlesAt(trace), trace.frames.at(-1).scores[0]]).toEqual([steps, expect.closeTo(hub, 2)]);
  });

  test('PageRank adds up to 1 on any drawing', () =>
    fc.assert(
      fc.property(sketches, async (graph) => {
        const { scores } = await ending('power', { graph, method: 'pagerank' });
        expect(scores.reduce((total, score) => total + score)).toBeCloseTo(1, 4);
      }),
      { numRuns: 30 },
    ));
});

test('Friedman: an outlier and a row of ties change nothing, and full agreement gives n(k − 1)', async () => {
  const { frames } = await run('friedman');
  const statistics = [];
  for (const question of [0, 1, 2]) statistics.push((await ending('friedman', shown('friedman', question))).statistic);
  expect(statistics).toEqual(near([frames[6].statistic, 18, frames[5].statistic], 9));
  expect(statistics[2]).toBeCloseTo(9.818, 3);
});

describe('ants', () => {
  const inUse = ({ pheromone }) => pheromone.filter((own) => own > 0.21).length / pheromone.length;

  test('trust in pheromone leaves a fifth of the links in use, against half', async () => {
    expect([inUse(await ending('ants', shown('ants', 0))), inUse(await ending('ants'))]).toEqual(near([0.2, 0.5], 1));
  });

  test('ants that ignore likeness still find the topics, less sharply', async () => {
    const { frames } = await run('ants', shown('ants', 1));
    expect(frames.at(-1).withinTopics).toBeGreaterThan(frames[0].withinTopics + 0.05);
    expect(frames.at(-1).withinTopics).toBeLessThan((await ending('ants')).withinTopics);
  });

  test('full evaporation keeps only the last round, and none changes nothing', async () => {
    const { pheromone, round } = await ending('ants', shown('ants', 2));
    expect(pheromone).toEqual(near(round.laid.map((laid) => Math.min(5, Math.max(0.2, laid / round.meanLaid)))));
    expect(new Set((await ending('ants', { evaporation: 0 })).pheromone)).toEqual(new Set([1]));
  });
});

describe('Louvain', () => {
  test('on any drawing, a step takes the best choice and raises Q by its gain over m', () =>
    fc.assert(
      fc.property(sketches, fc.constantFrom(0.3, 1, 2.5), async (graph, resolution) => {
        const { frames, links } = await run('louvain', { graph, resolution });
        frames.slice(1).forEach(({ visit, modularity }, before) => {
          const gain = (option) => option.links - (resolution * visit.strength * option.strength) / (2 * links || 1);
          const best = visit
            ? Math.max(...visit.options.map(gain)) - gain(visit.options.find(({ isOwn }) => isOwn))
            : 0;
          expect(modularity - frames[before].modularity).toBeCloseTo(best / (links || 1), 6);
        });
      }),
      { numRuns: 60 },
    ));

  test('triangles merge on the ring of ten, unless the resolution is raised', async () => {
    expect((await ending('louvain', { graph: COMMUNITY_GRAPHS['Ring of six triangles'] })).communities).toBe(6);
    expect((await ending('louvain', shown('louvain', 1))).communities).toBeLessThan(8);
    expect((await ending('louvain', { ...shown('louvain', 1), resolution: 1.5 })).communities).toBe(10);
  });

  test('the order matters on the ring, and not for the three groups', async () => {
    async function division(state) {
      const { communityOf } = await ending('louvain', state);
      return communityOf.map((community) => communityOf.indexOf(community)).join();
    }
    expect(await division(shown('louvain', 2))).not.toBe(await division(shown('louvain', 1)));
    for (let seed = 1; seed <= 20; seed++) expect(await division({ seed })).toBe('0,0,0,0,0,5,5,5,5,9,9,9,9,9');
  });
});

describe('one model per community', () => {
  const errors = ({ training, heldOut, oneModel }) => [training.rmse, heldOut.rmse, oneModel];

  test('cuts lower the training error and raise the held-out one, as the lab plan says', async () => {
    const { frames } = await run('local-models');
    expect(frames.map(({ communities }) => communities)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
    expect([errors(frames[0]), errors(frames[7])]).toEqual([near([0.39, 0.6, 0.6], 2), near([0.2, 0.76, 0.55], 2)]);
  });

  test('with more numbers than ratings it learns the noise, unless it has a penalty', async () => {
    const last = await ending('local-models', shown('local-models', 0));
    expect(last.training.misses.length).toBeLessThan(128 * (4 + 1));
    expect(errors(last).slice(0, 2)).toEqual(near([0.09, 0.69], 2));
    const { frames } = await run('local-models', shown('local-models', 1));
    expect(frames[7].training.rmse).toBeGreaterThan(frames[0].training.rmse + 0.05);
  });

  test('two models win where the halves disagree, until one has room for both views', async () => {
    const inTwo = async (state) => errors((await run('local-models', state)).frames[1]);
    const [, local, global] = await inTwo(shown('local-models', 2));
    expect([local, global]).toEqual(near([0.68, 0.85], 2));
    expect((await inTwo({ ...shown('local-models', 2), rank: 2 }))[2]).toBeLessThan(local);
  });
});

describe('cold start', () => {
  test('on any table, each frame solves the two equations that the page shows', () => {
    const tables = fc.array(fc.array(fc.nat(5), { minLength: 6, maxLength: 6 }), { minLength: 5, maxLength: 5 });
    return fc.assert(
      fc.property(tables, fc.constantFrom(0.25, 4, 20), async (ratings, hold) => {
        const { frames, arrivals } = await run('cold-start', { ratings, hold, reviews: 'Panned' });
        expect(arrivals.length).toBe(ratings.slice(0, 3).flat().filter(Boolean).length);
        frames.forEach(({ both: { bias, factor } }, count) => {
          const pulls = [hold * (frames[0].both.bias - bias), hold * (frames[0].both.factor - factor)];
          for (const { column, stars } of arrivals.slice(0, count)) {
            const miss = stars - 3 - bias - factor * TASTES[column];
            [pulls[0], pulls[1]] = [pulls[0] + miss, pulls[1] + miss * TASTES[column]];
          }
          expect(pulls).toEqual(near([0, 0]));
        });
      }),
      { numRuns: 15 },
    );
  });

  test('the genre tilts the line, and the reviews lift it', async () => {
    const start = async (genre, reviews) => (await run('cold-start', { genre, reviews })).frames[0].both;
    const signs = ({ factor, bias }) => [factor, bias].map((value) => Math.round(1.5 * value) + 0);
    expect(signs(await start('Space', 'None'))).toEqual([1, 0]);
    expect(signs(await start('Romance', 'Panned'))).toEqual([-1, -1]);
    expect(signs(await start('None', 'Praised'))).toEqual([0, 1]);
  });

  test('the genre is worth three ratings, and a firm hold keeps a wrong one', async () => {
    const { frames } = await run('cold-start');
    expect([frames[0].both.error, frames[0].ratingsOnly.error]).toEqual(near([0.73, 1.19], 2));
    expect(frames.findIndex(({ ratingsOnly }) => ratingsOnly.error < frames[0].both.error)).toBe(3);
    const wrong = async (hold) => (await ending('cold-start', { ...shown('cold-start', 2), hold })).both.error;
    expect([await wrong(20), await wrong(1)]).toEqual(near([1, 0.42], 2));
  });
});

test('the race says why it has no GPU, and its errors fall and repeat', async () => {
  const [first, second] = [await run('race', { ratings: 10_000 }), await run('race', { ratings: 10_000 })];
  expect(first).toMatchObject({ gpu: undefined, whyNoGpu: expect.stringContaining('There is no adapter here.') });
  const errors = ({ cpu }) => cpu.laps.map(({ error }) => error);
  expect(errors(first)).toEqual(errors(second));
  expect([errors(first)[0], errors(first).at(-1)]).toEqual(near([1, 0], 1));
});
