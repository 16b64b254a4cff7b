import { describe, expect, test } from 'vitest';
import { drop, faultsOf, usePages } from '../support/browser.js';
import { BROWSER, scratchFile } from '../support/paths.js';

const START = Date.UTC(2024, 2, 1) / 1000;
/** Synthetic posts, one every two hours for twenty days. */
const POSTS = Array.from({ length: 240 }, (_, at) => ({
  time: START + 7200 * at,
  town: at % 3 === 0 ? '<b>Ash</b>=1' : `Town ${at % 11}`,
  likes: at % 10,
  text: `${at % 2 ? 'the bus was late again' : 'a lovely walk in the park'} number${at}`,
}));
const count = (passes) => POSTS.filter(passes).length;
const file = () =>
  scratchFile('town.csv', ['time,town,likes,text', ...POSTS.map((post) => Object.values(post).join())].join('\n'));

describe.skipIf(!BROWSER)('the columns', () => {
  const open = usePages();

  test('filter by values, ranges, periods and words, which combine, undo, compute again and outlast a reload', async () => {
    const page = await open({ viewport: { width: 1440, height: 900 } });
    await drop(page, file());
    const column = (name) => page.getByRole('group', { name, exact: true });
    const shows = (passes) =>
      expect.poll(() => column('Filter').innerText(), { timeout: 30_000 }).toContain(`${count(passes)} of 240 posts`);
    const clear = () => page.getByRole('button', { name: 'Clear filter' }).click();

    const isAsh = ({ town }) => town.includes('Ash');
    await column('town').getByRole('button', { name: 'more…' }).click();
    await page.getByLabel('Find a value of town').fill('town 10');
    await column('town').getByRole('button', { name: 'Town 10' }).click();
    await shows(({ town }) => town === 'Town 10');
    await page.getByLabel('Search text').pressSequentially('LATE bus');
    await shows(({ town, text }) => town === 'Town 10' && text.includes('bus'));
    await page.getByRole('button', { name: 'Undo' }).click();
    await shows(({ town }) => town === 'Town 10');
    expect(await page.getByLabel('Search text').inputValue()).toBe('');
    await clear();

    const { x, y, width } = await column('time').getByRole('slider').boundingBox();
    await page.mouse.move(x + (2.5 * width) / 20, y + 9);
    await page.mouse.down();
    await page.mouse.move(x + (4.5 * width) / 20, y + 9);
    await page.mouse.up();
    const inDays =
      (hoursAhead) =>
      ({ time }) =>
        [2, 3, 4].includes(Math.floor((time + 3600 * hoursAhead - START) / 86_400));
    await shows(inDays(0));
    expect(await column('Filter').innerText()).toContain('time is 3 Mar 2024 to 5 Mar 2024 (UTC)');
    await column('likes').getByRole('slider').focus();
    for (const key of ['End', 'Shift+ArrowLeft', 'Shift+ArrowLeft', 'Enter']) await page.keyboard.press(key);
    await shows((post) => inDays(0)(post) && post.likes >= 7);
    await column('time').getByLabel('Time zone').selectOption('Asia/Tokyo');
    await shows((post) => inDays(9)(post) && post.likes >= 7);
    expect(await faultsOf(page)).toEqual([]);
    await clear();

    await page.getByLabel('likes to').fill('4');
    await page.keyboard.press('Enter');
    await shows(({ likes }) => likes <= 4);
    await page.getByRole('button', { name: 'Compute again for these' }).click();
    const computed = column('Filter that was computed for');
    expect(await computed.innerText()).toContain('120 of 240 posts');
    await column('town').getByRole('button', { name: 'Fewer' }).click();
    await column('town').getByRole('button', { name: '<b>Ash</b>=1' }).click();
    const both = `${count((post) => isAsh(post) && post.likes <= 4)} of 120 posts`;
    await column('Filter').getByText(both).waitFor();
    await page.getByText('Saved in this browser').waitFor();
    await page.reload();
    await column('Filter').getByText(both).waitFor();
    await computed.getByRole('button', { name: 'Only select' }).click();
    await shows((post) => isAsh(post) && post.likes <= 4);
    expect(await computed.count()).toBe(0);
  });
});
