import { describe, expect, test } from 'vitest';
import { read } from '../support/data.js';
import { range } from '../support/graphs.js';

/** The inverse of TextDecoder, for letters of one or two bytes. */
function encode(text, encoding) {
  const decoder = new TextDecoder(encoding);
  const pairs = range(0x8000).map((at) => [0x80 + (at >> 8), at & 0xff]);
  const codes = [...pairs, ...range(256).map((byte) => [byte])];
  const bytesOf = new Map(codes.map((bytes) => [decoder.decode(Uint8Array.from(bytes)), bytes]));
  return Buffer.from([...text].flatMap((letter) => bytesOf.get(letter)));
}

const ratingsOf = (titles, before = 0) =>
  [
    'user,item,rating',
    ...range(before).map((at) => `u${at},Heat,${1 + (at % 5)}`),
    ...titles.map((title, at) => `ann,${title},${1 + (at % 5)}`),
    '',
  ].join('\n');

describe.each([
  ['windows-1250', 'Człowiek z żelaza;Popiół i diament;Nóż w wodzie;Przesłuchanie;Pociąg;Dzień świra;Żółty szalik'],
  ['windows-1251', 'Война и мир;Мастер и Маргарита;Белое солнце пустыни'],
  ['windows-1252', 'Amélie;Das weiße Band;El espíritu de la colmena'],
  ['windows-1253', 'Το λιβάδι που δακρύζει;Μια αιωνιότητα και μια μέρα;Ο θίασος'],
  ['windows-1254', 'Kış Uykusu;Ahlat Ağacı;Babam ve Oğlum;Eşkıya;Hababam Sınıfı;Güneşi Gördüm'],
  ['windows-1255', 'ביקור התזמורת;ואלס עם באשיר;הערת שוליים'],
  ['windows-1256', 'باب الحديد;الناصر صلاح الدين;عمارة يعقوبيان'],
  ['gb18030', '霸王别姬;大红灯笼高高挂;我不是药神;让子弹飞;一个都不能少'],
  ['big5', '臥虎藏龍;悲情城市;那些年我們一起追的女孩;飲食男女'],
  ['shift_jis', '千と千尋の神隠し;となりのトトロ;七人の侍;もののけ姫'],
  ['euc-kr', '기생충;살인의 추억;헤어질 결심;봄 여름 가을 겨울 그리고 봄'],
  ['macintosh', 'Le fabuleux destin d’Amélie;La règle du jeu;Les Misérables;La vérité;Un été brûlant;Le mépris'],
])('%s', (encoding, listed) => {
  const titles = listed.split(';');
  test.each([0, 5000])('is known after %i rows of ASCII', async (before) => {
    const { items, preview } = await read(encode(ratingsOf(titles, before), encoding));
    expect([preview.encoding, items.ids.slice(-titles.length)]).toEqual([encoding, titles]);
    const note = preview.notes.find(({ option }) => option === 'encoding');
    expect(listed).toContain(/"(.+?)"/.exec(note.text)[1]);
  });
});

test('one stray letter among digits is Western', async () => {
  const { items, preview } = await read(encode(ratingsOf(['0451ß26341'], 5000), 'windows-1252'));
  expect([preview.encoding, items.ids[1]]).toEqual(['windows-1252', '0451ß26341']);
  expect(preview.notes.filter(({ unsure }) => unsure)).toEqual([]);
});

test('one accent, however often it comes, is ambiguous, so the note shows it both ways and asks', async () => {
  const titles = range(300).map((at) => `Café ${at}`);
  const bytes = encode(ratingsOf(titles), 'windows-1252');
  expect((await read(bytes)).preview.notes).toMatchObject([
    { option: 'encoding', unsure: true, text: expect.stringContaining('As windows-1252 that is "Café"') },
  ]);
  expect((await read(bytes, { encoding: 'windows-1252' })).items.ids).toEqual(titles);
});

test.each(['Crème brûlée', 'Müller', '£'])('%s, however often it comes, is Western', async (word) => {
  const titles = range(300).map((at) => `${word} ${at}`);
  expect((await read(encode(ratingsOf(titles), 'windows-1252'))).items.ids).toEqual(titles);
});

test('a few names are not outvoted by the English beside them', async () => {
  const towns = ['Москва', 'Казань', 'Самара'];
  const rows = range(90).map((at) => `${towns[at % 3]},The market was lovely this morning and all week ${at}`);
  const { author } = await read(encode(`author,text\n${rows.join('\n')}`, 'windows-1251'));
  expect(author.dictionary.ids).toEqual(towns);
});

test('UTF-8 with a bad byte shows a word both ways, and asks', async () => {
  const bytes = Buffer.concat([
    Buffer.from(ratingsOf(['Amélie', 'Léon'], 50)),
    Buffer.from('bo,caf\xe9,3\n', 'latin1'),
  ]);
  expect((await read(bytes)).preview.notes).toMatchObject([
    { option: 'encoding', unsure: true, text: expect.stringMatching(/"AmÃ©lie".*"Amélie"/) },
  ]);
  const named = await read(bytes, { encoding: 'utf-8' });
  expect([named.items.ids, named.rows.rejected]).toEqual([['Heat', 'Amélie', 'Léon'], 1]);
});

test.each([
  ['KOI8-R', 'koi8-r', 'Иван'],
  ['ISO-8859-2', 'iso-8859-2', 'Śląsk'],
  ['windows-1253', 'windows-1253', 'Ζωή'],
  ['ISO-8859-1', 'utf-8', 'Zoë'],
  ['UTF-16', 'utf-8', 'Zoe'],
  ['UTF-8', 'windows-1252', 'Crème brûlée'],
])('XML that declares %s and is saved as %s', async (declared, encoding, name) => {
  const xml = `<?xml version='1.0' encoding='${declared}'?>
<graphml><graph><node id="${name}"/><edge source="${name}" target="b"/></graph></graphml>`;
  const { preview, nodes } = await read(encoding === 'utf-8' ? xml : encode(xml, encoding));
  expect([preview.encoding, nodes.ids]).toEqual([encoding, [name, 'b']]);
});
