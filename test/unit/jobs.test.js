import { describe, expect, test } from 'vitest';
import { FORMAT } from '../../src/projects/format.ts';
import { syntheticRows, toText } from '../support/data.js';
import { newSession, runIn } from '../support/session.js';

const fileOf = (name, ...lines) => new File([lines.flat().join('\n')], name, { lastModified: 1 });
const side = (file) => ({ file, read: {} });
const range = (length) => Array.from({ length }, (_, at) => at);

const ROWS = syntheticRows({ users: 40, items: 24, share: 0.6 });
const RATINGS = { file: fileOf('ratings.csv', toText(ROWS)), model: { model: 'baseline' } };
const FILMS = fileOf(
  'films.csv',
  'item,genre,year',
  range(24).map((at) => `i${at},${at % 2 ? 'Comedy' : 'Drama'},${1990 + at}`),
);
const linksOf = (nodes) =>
  fileOf(
    `links-${nodes}.csv`,
    'source,target',
    range(nodes).flatMap((at) => [1, 2].map((step) => `n${at},n${(at + step) % nodes}`)),
  );
const columnOf = (name) =>
  fileOf(
    `${name}s.csv`,
    `id,${name}`,
    range(12).map((at) => `n${at},${name}${at % 2}`),
  );

async function open(recipe) {
  const session = newSession();
  return { session, findings: await runIn(session, recipe) };
}

describe('a newer file', () => {
  const scored = (header, toRow) =>
    fileOf(
      `${header}.csv`,
      header,
      ROWS.map(([user, item, stars]) => toRow(user, item, stars)),
    );
  const earlier = scored('user,item,price,fit', (user, item, stars) => `${user},${item},9,${stars}`);
  const chosen = { file: earlier, read: { columns: { user: 1, item: 2, rating: 4 } }, model: RATINGS.model };

  test('is read by the names of the chosen columns, wherever they now are', async () => {
    const { session, findings } = await open(chosen);
    const file = scored('user,item,size,price,fit', (user, item, stars) => `${user},${item},3,${user.length},${stars}`);
    const { read, dropped } = await session.readingFor(file);
    const { inspection } = await runIn(session, { ...chosen, file, read });
    expect([inspection.columns.rating, inspection.mean, dropped]).toEqual([5, findings.inspection.mean, []]);
  });

  test('that lacks a chosen column has it guessed again, and says so', async () => {
    const { session } = await open(chosen);
    const { read, dropped } = await session.readingFor(RATINGS.file);
    expect(read.columns).toEqual({ user: 'user', item: 'item' });
    expect(dropped).toEqual([expect.stringMatching(/^The rating was "fit" in the earlier file/)]);
  });

  test('without a header keeps the numbers of its columns only if it is as wide', async () => {
    const bare = (...more) =>
      fileOf(
        `bare${more.length}.csv`,
        ROWS.map((row) => [...more, ...row].join(',')),
      );
    const { session } = await open({ ...RATINGS, file: bare(), read: { columns: { rating: 3 } } });
    expect((await session.readingFor(bare())).read.columns).toEqual({ rating: 3 });
    expect(await session.readingFor(bare('x'))).toMatchObject({
      read: { columns: {} },
      dropped: [expect.stringContaining('column 3')],
    });
  });

  test('that lacks a starting node is ranked from the others, and names it', async () => {
    const { findings } = await open({ file: linksOf(12), analysis: { from: ['n3', 'n19'] } });
    expect([findings.network.from, findings.recipe.analysis.from]).toEqual([['n3'], ['n3']]);
    expect(findings.dropped).toEqual([expect.stringContaining('"n19"')]);
  });
});

describe('a choice that no longer applies is dropped and named', () => {
  test('filters on a side file that was removed', async () => {
    const { session } = await open({ ...RATINGS, sides: [side(FILMS)] });
    const lists = { top: 3, where: ['genre = Comedy', 'year > 2000'], exclude: ['i1'] };
    expect(await session.applicable({ lists }, true)).toMatchObject({ choices: { lists }, dropped: [] });
    await runIn(session, RATINGS);
    const { choices, dropped } = await session.applicable({ lists }, true);
    expect(choices.lists).toEqual({ top: 3, where: [], exclude: ['i1'] });
    expect(dropped).toEqual(lists.where.map((condition) => expect.stringContaining(`"${condition}" is removed`)));
  });

  test("a network's colour, and its filters on a value, a node and a community", async () => {
    const { session } = await open({ file: linksOf(20), sides: [side(columnOf('team'))] });
    const view = {
      size: 'degree',
      color: 'team',
      filter: { neighbours: 2, category: 'team1', around: { node: 'n19', steps: 1 } },
    };
    const kept = await session.applicable({ view }, true);
    const conditions = ['degree>=2', 'team=team1', 'steps from n19<=1'];
    expect(kept).toEqual({
      choices: { view: { size: 'degree', color: 'team' }, selection: { conditions } },
      dropped: [],
    });
    const community = (await session.applicable({ view: { filter: { category: '1' } } }, false)).choices;
    expect(community.selection.conditions).toEqual([expect.stringMatching(/^community=/)]);
    const [named] = community.selection.conditions;
    await runIn(session, { file: fileOf('other.csv', 'source,target', 'a,b', 'b,c', 'c,a') });
    expect((await session.applicable(community, true)).dropped).toEqual([expect.stringContaining(named.split('=')[1])]);
    await runIn(session, { file: linksOf(12) });
    const { choices, dropped } = await session.applicable(kept.choices, true);
    expect(choices).toEqual({ view: { size: 'degree' }, selection: { conditions: ['degree>=2'] } });
    expect(dropped).toEqual(['"team"', 'team1', 'n19'].map((name) => expect.stringContaining(name)));
  });

  test('a filter on a topic, but only once that topic is gone', async () => {
    const session = newSession();
    const [file] = await session.jobs.posts.sampleFiles();
    await runIn(session, { file });
    await runIn(session, { file });
    const kept = await session.applicable({ filter: { group: 1, search: 'bus' } }, true);
    expect(kept.choices.selection.conditions).toEqual(['text~bus', expect.stringMatching(/^topic=/)]);
    expect(kept.dropped).toEqual([]);
    const texts = range(40).map(
      (at) => `the ${['bus was late at the stop', 'soup is cold in this cafe'][at % 2]} ${at}`,
    );
    await runIn(session, { file: fileOf('other.csv', 'text', texts) });
    expect(await session.applicable(kept.choices, true)).toMatchObject({
      choices: { selection: { conditions: ['text~bus'] } },
      dropped: [expect.stringMatching(/“topic is .*” is removed/)],
    });
  });
});

test('a comparison records its inputs, which a side file changes and another model does not', async () => {
  const { session, findings } = await open(RATINGS);
  const { inputs } = await session.results.ratings.compare({ models: ['baseline'] }, {}, () => {});
  expect(inputs).toBe(findings.inputs);
  expect((await runIn(session, { ...RATINGS, model: { model: 'popular' } })).inputs).toBe(inputs);
  expect((await runIn(session, { ...RATINGS, sides: [side(FILMS)] })).inputs).not.toBe(inputs);
});

test('rows that are read in the same way are not read again', async () => {
  const recipe = { ...RATINGS, read: { columns: { rating: 3 } }, sides: [side(FILMS)] };
  const { session } = await open(recipe);
  const { own, data } = session.results.ratings.rows;
  await runIn(session, { ...recipe, model: { model: 'popular' } });
  expect(session.results.ratings.rows.data).toBe(data);
  await runIn(session, { ...recipe, sides: [] });
  expect(session.results.ratings.rows.own).toBe(own);
  await runIn(session, { ...recipe, read: { implicit: true } });
  expect(session.results.ratings.rows.own.implicit).toBe(true);
});

test('a node table that adds no node leaves the scores and a filter on a community as they are', async () => {
  const { session } = await open({ file: linksOf(12) });
  const { work } = session.results.network;
  await runIn(session, { file: linksOf(12), sides: [side(columnOf('team'))] });
  expect(session.results.network.work).toBe(work);
  expect((await session.applicable({ view: { filter: { category: '1' } } }, true)).dropped).toEqual([]);
  await runIn(session, { file: linksOf(12), sides: [side(fileOf('more.csv', 'id,team', 'n1,a', 'n99,b'))] });
  expect(session.results.network.work.graph.nodes).toBe(13);
});

describe('a filter that is computed for', () => {
  const whole = { file: linksOf(12), sides: [side(columnOf('team'))] };
  const only = (...conditions) => ({ ...whole, filter: { conditions } });

  test('narrows the rows, and another filter or none starts from all of them again', async () => {
    const { session, findings } = await open(only('team=team0'));
    expect(findings.narrowed[0]).toEqual({ noun: 'node', count: 6, total: 12 });
    expect(findings.network).toMatchObject({ nodes: 6, edges: 6 });
    await runIn(session, only('team=team1'));
    expect(session.results.network.rows.data.nodes.ids).toEqual(range(6).map((at) => `n${2 * at + 1}`));
    expect(await runIn(session, whole)).toMatchObject({ narrowed: undefined, network: { nodes: 12, edges: 24 } });
  });

  test('is saved, and takes the place of the same selection', async () => {
    const { session, findings } = await open(only('team=team0'));
    const later = newSession();
    const opened = await later.open({ format: FORMAT, notes: {}, members: await session.pack(findings.number) }, 'cpu');
    expect(opened.findings).toMatchObject({ narrowed: findings.narrowed, network: { nodes: 6 } });
    const { choices } = await later.applicable({ selection: { conditions: ['team=team0', 'degree>1'] } }, false);
    expect(choices.selection.conditions).toEqual(['degree>1']);
    expect((await runIn(later, { ...opened.recipe, filter: undefined })).network.nodes).toBe(12);
  });

  test('is dropped and named where the file cannot answer it', async () => {
    const { findings } = await open(only('floor=2', 'team=team0'));
    expect(findings.recipe.filter.conditions).toEqual(['team=team0']);
    expect(findings.dropped).toEqual([expect.stringContaining('“floor is 2” is removed')]);
  });
});

test('a project with two node tables has both when it is run again', async () => {
  const { session, findings } = await open({ file: linksOf(12), sides: ['team', 'floor'].map(columnOf).map(side) });
  const later = newSession();
  const { recipe } = await later.open(
    { format: FORMAT, notes: {}, members: await session.pack(findings.number) },
    'cpu',
  );
  const again = await runIn(later, { ...recipe, read: { ...recipe.read, directed: true } });
  expect(again.network.attributes).toEqual(['team', 'floor']);
});

test('a corrected label moves in the counts of its topic at once', async () => {
  const session = newSession();
  const [file] = await session.jobs.posts.sampleFiles();
  await runIn(session, { file });
  const { posts } = session.results;
  const before = await posts.overview();
  const { name, moods } = before.topics[0];
  const selection = { conditions: [`topic=${name}`, 'sentiment=negative'] };
  const [{ post, mood }] = (await posts.page({ selection }, 0, 1)).rows;
  posts.correct(post, mood + 1);
  const after = await posts.overview();
  const [first, second, ...rest] = moods;
  expect(after.topics[0].moods).toEqual([first - 1, second + 1, ...rest]);
  expect(after.moods[0]).toBe(before.moods[0] - 1);
});

test('saves of one run that overlap are packed once, and another run keeps its own', async () => {
  const { session } = await open(RATINGS);
  const save = (run, seed) =>
    session.projects.packRun(
      { ...session.results.ratings, recipe: { ...session.results.ratings.recipe, model: { seed } } },
      run,
    );
  const saves = await Promise.all([save(1, 1), save(2, 2), save(2, 3), save(2, 4)]);
  const opened = await Promise.all(
    saves.map((members) => newSession().open({ format: FORMAT, notes: {}, members }, 'cpu')),
  );
  expect(opened.map(({ recipe }) => recipe.model.seed)).toEqual([1, 4, 4, 4]);
});
