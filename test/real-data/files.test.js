import { openAsBlob, readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { inspect } from '../../src/io/inspection.ts';
import { openQuestion } from '../../src/io/questions.ts';
import { readFile } from '../../src/io/read.ts';
import { zipOf } from '../support/containers.js';
import { DATA, dataFile } from '../support/paths.js';

const open = async (name) => readFile(await openAsBlob(dataFile(name)));
const ratings = (kept, users, items, more = {}) => ({
  kind: 'ratings',
  users,
  items,
  ...more,
  rows: { kept, ...more.rows },
});
const network = (nodes, read, edges) => ({ kind: 'network', nodes, edges, rows: { read } });

describe.skipIf(!DATA)('files open as published, with no option', () => {
  test.each([
    ['ml-100k/u.data.gz', ratings(100_000, 943, 1682, { mean: expect.closeTo(3.5299, 4) })],
    ['ml-latest-small/ratings.csv.gz', ratings(100_836, 610, 9724, { mean: expect.closeTo(3.5016, 4) })],
    ['ml-1m-sample/ratings.dat.gz', ratings(43_746, 301, 3012)],
    ['recbole-ml-100k/ml-100k.inter.gz', ratings(100_000, 943, 1682)],
    ['filmtrust/ratings.txt', ratings(35_494, 1508, 2071, { rows: { merged: 3 } })],
    ['wikilens/out.wikilens-ratings', ratings(26_937, 326, 5111, { min: 0 })],
    ['jester/jester-data-1.csv.gz', ratings(1_810_455, 24_983, 100, { min: -9.95, max: 10, missing: 99 })],
    ['goodbooks-10k/ratings-sample.csv', ratings(99, 5, 96)],
    ['cellphones/cellphones ratings.csv', ratings(989, 99, 33, { max: 10, rows: { rejected: 1 } })],
    ['netflix-sample/data_sample_medium.txt.gz', ratings(108_870, 2120, 3590)],
    ['netflix-sample/data_sample_tiny.txt', ratings(3415, 302, 426)],
    ...[1, 2, 3, 4, 5].flatMap((fold) => [
      [`ml-100k/u${fold}.base.gz`, { kind: 'ratings', rows: { kept: 80_000, rejected: 0 } }],
      [`ml-100k/u${fold}.test`, { kind: 'ratings', rows: { kept: 20_000, rejected: 0 } }],
    ]),
    ['ml-latest-small/tags.csv', { kind: 'ratings', implicit: true, rows: { read: 3683 } }],
    ['book-crossing-sample/BX-Book-Ratings.csv.gz', { missing: 0, rows: { read: 39_268, rejected: 24_157 } }],
    ['lastfm-2k/user_artists.dat.gz', ratings(92_834, 1892, 17_632, { implicit: true, max: 352_698 })],
    ['personal-exports/letterboxd-ratings.csv', ratings(141, 1, 141)],
    ['personal-exports/goodreads_library_export.csv', ratings(144, 1, 144, { rows: { read: 232 } })],
    ['airline-tweets/Tweets.csv.gz', { kind: 'posts', posts: 14_485, authors: 7701, rows: { read: 14_640 } }],
    ['sentiment140/training.merged.csv.gz', { kind: 'posts', posts: 129_489, authors: 103_777 }],
    ['sentiment140/testdata.manual.2009.06.14.csv', { kind: 'posts', posts: 498 }],
    ['sentiment140/training.head-tail-20k.csv.gz', { kind: 'posts', posts: 20_000, authors: 18_105 }],
    ['sentiment140/sample-20k-with-header.csv.gz', { kind: 'posts', rows: { read: 20_000, merged: 1 } }],
    ['amazon-reviews/Magazine_Subscriptions_5.json.gz', ratings(2302, 348, 157, { rows: { merged: 73 } })],
    ['amazon-reviews/Gift_Cards_5.json.gz', ratings(2965, 458, 148, { rows: { merged: 7 } })],
    ['snap/wiki-Vote.txt.gz', network(7115, 103_689, 103_689)],
    ['snap/CA-GrQc.txt', network(5242, 28_980, 14_484)],
    ['snap/facebook_combined.txt', network(4039, 88_234, 88_234)],
    ['snap/soc-sign-bitcoinotc.csv.gz', network(5881, 35_592, 35_592)],
    ['snap/email-Eu-core.txt', network(1005, 25_571, 24_929)],
    ['blogcatalog/blogcatalog-edges.txt.gz', network(10_312, 333_983, 333_983)],
    ['graph-formats/karate.gml', network(34, 78, 78)],
    ['graph-formats/dolphins.gml', network(62, 159, 159)],
    ['graph-formats/football.gml', network(115, 615, 613)],
    ['graph-formats/polblogs.gml', network(1490, 19_090, 19_022)],
    ['graph-formats/LesMiserables.gexf', network(77, 254, 254)],
    ['graph-formats/airlines.graphml', network(235, 2101, 1297)],
    ['graph-formats/soc-dolphins.mtx', network(62, 159, 159)],
    ['graph-formats/karate.paj', network(34, 66, 65)],
    ['filmtrust/trust.txt', network(874, 1853, 1853)],
    ['networks-other/hospital-contacts.dat', network(75, 32_424, 1139)],
    ['networks-other/quaker-edges.csv', network(96, 162, 162)],
    ['networks-other/marvel-bimodal-edges.csv.gz', network(19_090, 96_104, 96_104)],
    [
      'shop/online-retail.csv.gz',
      { purchases: true, rows: { read: 541_909 }, period: { to: '2011-12-09T12:50:00.000Z' } },
    ],
    ['shop/groceries.csv', { orders: 9835, items: 169, anonymous: true, rows: { rejected: 0 } }],
    ['posts-other/tuits_candidatos.csv', { posts: 2660, authors: 5 }],
    ['posts-other/waimai_10k.csv', { posts: 11_987 }],
    ['short-texts/tweet.csv.gz', { posts: 2472 }],
    ['lastfm-2k/user_friends.dat', network(1892, 25_434, 12_717)],
  ])('%s', async (name, expected) => {
    const found = inspect(await open(name));
    expect(found).toMatchObject(expected);
    expect(openQuestion(found.notes)).toBeUndefined();
  });

  test('a Scopus export asks which of its lists gives the links', async () => {
    const found = inspect(await open('networks-other/scopus-ports.csv.gz'));
    expect(found).toMatchObject({ kind: 'network', nodes: 2028, edges: 5620 });
    expect(openQuestion(found.notes).answers[0].read).toEqual({ linksFrom: 'Authors' });
  });

  test.each([
    ['ml-100k/u.item', 1682, '543', 'Misérables, Les (1995)'],
    ['ml-1m-sample/movies.dat', 3883, '73', 'Misérables, Les (1995)'],
    ['ml-latest-small/movies.csv', 9742, '11', 'American President, The (1995)'],
    ['recbole-ml-100k/ml-100k.item', 1682, '1', 'Toy Story'],
    ['netflix-sample/movie_titles.csv', 17_770, '4825', 'Brazil: The "Love Conquers All" Version'],
    ['lastfm-2k/artists.dat.gz', 17_632, '1', 'MALICE MIZER'],
    ['goodbooks-10k/books.csv.gz', 10_000, '1', 'The Hunger Games (The Hunger Games, #1)'],
    ['ml-100k-plots/plots.csv', 1591, '1', 'Toy Story (1995)'],
    ['cellphones/cellphones data.csv', 33, '1', 'iPhone 13 Mini'],
  ])('%s', async (name, count, id, title) => {
    const { ids, labels } = await open(name);
    expect([ids.size, labels[ids.indexOf(id)]]).toEqual([count, title]);
  });

  test.each([
    ['ml-100k', 100_000, ['u.data'], ['u.user', 'u.item'], '543', 'Misérables, Les (1995)'],
    ['ml-1m-sample', 43_746, ['ratings.dat'], ['users.dat', 'movies.dat'], '73', 'Misérables, Les (1995)'],
    ['ml-latest-small', 100_836, ['ratings.csv'], ['movies.csv'], '11', 'American President, The (1995)'],
    ['lastfm-2k', 92_834, ['user_artists.dat'], ['artists.dat'], '1', 'MALICE MIZER'],
  ])('%s as a zip', async (folder, kept, read, joined, id, title) => {
    const files = readdirSync(dataFile(folder)).map((name) => {
      const bytes = readFileSync(dataFile(`${folder}/${name}`));
      return name.endsWith('.gz') ? [name.slice(0, -3), gunzipSync(bytes)] : [name, bytes];
    });
    const data = await readFile(new Blob([zipOf(Object.fromEntries(files), { level: 0 })]));
    expect(inspect(data)).toMatchObject({ rows: { kept }, members: { read, joined } });
    expect(data.titles[data.items.indexOf(id)]).toBe(title);
    expect(data.preview.notes.filter(({ unsure }) => unsure)).toEqual([]);
  });
});
