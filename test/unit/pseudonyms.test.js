import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { cellOf } from '../../src/io/content/posts.ts';
import { NameIndex } from '../../src/posts/privacy/name-index.ts';
import { findPseudonyms, pseudonymise } from '../../src/posts/privacy/pseudonymise.ts';
import { normalizeToken, splitTokens } from '../../src/algorithms/text/tokens.ts';
import { read } from '../support/data.js';

async function hide(authors, texts, release) {
  const rows = Array.from({ length: Math.max(authors.length, texts.length) }, (_, at) =>
    JSON.stringify({ author: authors[at % authors.length], text: texts[at] ?? 'hello' }),
  );
  const own = await read(rows.join('\n'), {
    as: 'posts',
    encoding: 'utf-8',
    columns: { author: 'author', text: 'text' },
  });
  const mask = await findPseudonyms([own], { pseudonymise: true, release }, 1, {});
  const data = await pseudonymise(own, mask, {});
  return { mask, data, texts: texts.map((_, post) => cellOf(data.text, post)) };
}

const AUTHORS = [
  'kowalski',
  'Mark Gonzalez',
  'José Núñez',
  "Siobhan O'Brien",
  'dave_smith',
  'Jo',
  'greg',
  'usairways',
  'Will',
  'don',
  'love',
  'Mountain-Dog-4411',
  '12',
  '48151623',
  'thankyou',
];

// U stands for a pseudonym.
test.each([
  ['kowalski KOWALSKI ｋｏｗａｌｓｋｉ kowa\u200blski kowalskis &#107;owalski', 'U U U U Us U'],
  ['Gonzalez and gonzalez, or Mark Gonzalez', 'U and U, or U'],
  ['Mark said to mark it', '<name> said to mark it'],
  ["Jose Nunez, nuñez and Siobhan's O’Brien", "U, U and U's U"],
  ['dave, Smith, davesmith and Dave Smith', '<name>, <name>, U and U'],
  ['u/outsider and /u/Mountain-Dog-4411, said outsider', 'u/U and /u/U, said <name>'],
  ['thanks@zelda, and .@zelda and ＠zelda! zelda', 'thanks@U, and .@U and @U! U'],
  ['@john.smithers @Mark Gonzalez', '@U @U'],
  ['#usairwaysfail #USAirwaysFail #teamgreg #gregresign #greg2024', '#Ufail #UFail #teamU #Uresign #U_2024'],
  ['#Joresign #josenunez #stopkowalskinow usairwayssucks', '#<name>resign #U #stopUnow Usucks'],
  ['US Airways', 'U'],
  ['48151623 at gate 12', 'U at gate 12'],
  ['I love it, ask Will', 'I <name> it, ask <name>'],
  ['gonzalez@example.org and t.co/greg', '<e-mail> and <link>'],
])('%s is hidden', async (text, expected) => {
  const { texts } = await hide(AUTHORS, [text]);
  expect(texts[0].replaceAll(/user_\d+/g, 'U')).toBe(expected);
});

test('words that only look like names stay', async () => {
  const text = "I don't know, it will be a lovely job #gregarious #journey #enjoying, thank you, mountain dog";
  expect((await hide(AUTHORS, [text])).texts).toEqual([text]);
});

test('a name is masked however it is written', async () => {
  const authors = ['mary.jane88', 'Frank-Walter', '田中太郎', 'carolina', 'erin.bsky.social', 'dave@mas.to'];
  const { mask } = await hide(authors, []);
  const [mary, frank, tanaka, carolina, erin, dave] = authors.map((name) => mask.name(name));
  expect(
    mask.text('@mary.jane88 @Frank-Walter 田中太郎さん #TeamCarolina erin, @dave @dave@mas.to twitter.com/a/status/1'),
  ).toBe(`@${mary} @${frank} ${tanaka}さん #Team${carolina} ${erin}, @${dave} @${dave} <link>`);
});

test('a name is hidden however often it is written, and has one pseudonym', async () => {
  const { data, texts } = await hide(['kowalski', 'ann'], ['@KOWALSKI', ...Array(50).fill('kowalski')]);
  const pseudonym = cellOf(data.author, 0);
  expect([...new Set(texts)]).toEqual([`@${pseudonym}`, pseudonym]);
});

test('names that are also words are listed, and stay in the text once released', async () => {
  const [authors, texts] = [
    ['hope', 'kowalski'],
    ['I hope so, @hope', 'no hope for kowalski #hopeful'],
  ];
  expect((await hide(authors, texts)).mask.words).toEqual([{ word: 'hope', uses: 2 }]);
  const released = await hide(authors, texts, ['Hope']);
  const [hope, kowalski] = released.data.author.dictionary.ids;
  expect([released.texts, released.mask.words]).toEqual([
    [`I hope so, @${hope}`, `no hope for ${kowalski} #hopeful`],
    [],
  ]);
});

test('labels that are also names stay separate classes', async () => {
  const file = 'author,text,label\njoy,one,joy\nlove,two,love\nann,three,anger\nann,four,Joy\n';
  const own = await read(file, { as: 'posts', columns: { author: 1, text: 2, label: 3 } });
  const { label } = await pseudonymise(own, await findPseudonyms([own], { pseudonymise: true }, 1, {}), {});
  expect([0, 1, 2, 3].map((post) => cellOf(label, post))).toEqual(['<name> (1)', '<name> (2)', 'anger', '<name> (1)']);
});

test('u/name is a mention, and what stands for a name is no word', () => {
  expect(splitTokens('u/Big-Dog_4 and /u/ann, menu/list <name> <link>').map(normalizeToken).join(' ')).toBe(
    '@big-dog_4 and @ann , menu list <name> <link>',
  );
});

test('no name outlasts any way of joining it to other words', async () => {
  const name = fc.stringMatching(/^[a-z]{2}[qxz]{2}[a-z]{2,8}$/);
  const use = fc.tuple(
    fc.nat(),
    fc.constantFrom('', ' ', '@', ' @', ' #', ' #team', ' u/', '(', 'thanks', '_', '-', '田'),
    fc.constantFrom('', ' ', "'s", 'fail', '2024', '_', '.', '!', 'さん'),
    fc.boolean(),
  );
  const property = fc.property(
    fc.array(name, { minLength: 1 }),
    fc.array(use, { minLength: 1 }),
    async (names, uses) => {
      const written = uses.map(([at, before, after, isLoud]) => {
        const own = names[at % names.length];
        return before + (isLoud ? own.toUpperCase() : own) + after;
      });
      const { texts } = await hide(names, [`so ${written.join('')}`]);
      expect(names.filter((own) => texts[0].toLowerCase().includes(own))).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

// At this length, quadratic work would not end within the limit of a test.
test.each(['a-', 'a.', 'a', 'aA', '@a-', 'u/a-', '#kowalsk', 'a@', '田'])(
  'a long run of %s takes linear work',
  async (part) => {
    const { mask } = await hide(['kowalski', 'a'.repeat(5000), 'a-a-a-b'], []);
    const lookUps = vi.spyOn(NameIndex.prototype, 'at');
    const text = `${part.repeat(400_000 / part.length)} / kowalski`;
    expect(mask.text(text).endsWith(` / ${mask.name('kowalski')}`)).toBe(true);
    expect(lookUps.mock.calls.length).toBeLessThanOrEqual(text.length);
    lookUps.mockRestore();
  },
);
