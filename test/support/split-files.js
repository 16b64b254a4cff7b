import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Writes lines 4, 9, 14, … (from 0) to a test file and the rest to a training file: a split that any tool can repeat. */
export function splitEveryFifth(lines, folder, header) {
  const [train, test] = ['train.csv', 'test.csv'].map((name) => ({ path: join(folder, name), text: '' }));
  for (const { path } of [train, test]) writeFileSync(path, header ? `${header}\n` : '');
  let row = 0;
  for (const line of lines) {
    const file = row++ % 5 === 4 ? test : train;
    file.text += `${line}\n`;
    if (file.text.length < 1 << 20) continue;
    appendFileSync(file.path, file.text);
    file.text = '';
  }
  for (const { path, text } of [train, test]) appendFileSync(path, text);
  return { train: train.path, test: test.path };
}
