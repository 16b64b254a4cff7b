import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { toBlob } from '../../src/io/export/parts.ts';
import { archiveParts, readArchive } from '../../src/projects/archive.ts';
import { dictionary } from '../../src/projects/schemas/fields.ts';
import { FORMAT, isProject } from '../../src/projects/format.ts';
import { readPieces } from '../../src/projects/pieces.ts';
import { readStructure, writeStructure } from '../../src/projects/structure.ts';

const toFile = async (project) =>
  toBlob(archiveParts({ format: FORMAT, name: 'Test', notes: {}, members: await writeStructure(project) }));
const open = async (file) => readStructure((await readArchive(file)).members);

const text = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.constantFrom('__proto__', '007', '7', '\ud800', '../..', '.hidden', 'a\\b'),
);
const anyProject = fc.record({
  name: text,
  bytes: fc.uint8Array(),
  ids: fc.uniqueArray(text),
  labels: fc.array(fc.option(text, { nil: undefined }), { minLength: 1 }),
  arrays: fc.tuple(fc.float32Array(), fc.float64Array(), fc.uint32Array(), fc.int8Array()),
  figure: fc.double(),
});

test('any project comes back from its file, with what it shares still shared', async () => {
  const property = fc.property(anyProject, async ({ name, bytes, ids, labels, arrays, figure }) => {
    const long = Array.from({ length: 9000 }, (_, at) => labels[at % labels.length]);
    const shared = new Uint32Array(new SharedArrayBuffer(12), 4).fill(7);
    const work = {
      ids,
      long,
      arrays,
      again: arrays[0],
      figure,
      shared,
      corrections: new Map([[1, 2]]),
    };
    const file = await toFile({ recipe: { file: new File([bytes], name, { lastModified: 5 }) }, work });
    const back = await open(file);
    expect(await isProject(file, 'renamed.zip')).toBe(true);
    expect(back.work).toEqual(work);
    expect(ids.map((id) => dictionary.parse(back.work.ids).indexOf(id))).toEqual([...ids.keys()]);
    expect(back.work.again).toBe(back.work.arrays[0]);
    expect([back.recipe.file.name, new Uint8Array(await back.recipe.file.arrayBuffer())]).toEqual([
      name.toWellFormed(),
      bytes,
    ]);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a cut-off or scrambled project is refused, or comes back unchanged', async () => {
  const project = {
    recipe: { read: { header: true } },
    work: { values: Float32Array.from({ length: 99 }, (_, at) => Math.sin(at)) },
  };
  const whole = new Uint8Array(await (await toFile(project)).arrayBuffer());
  const property = fc.property(fc.nat(whole.length - 1), fc.nat(255), fc.boolean(), async (at, byte, isCut) => {
    const outcome = await open(new Blob([isCut ? whole.subarray(0, at) : whole.with(at, byte)])).catch(
      (error) => error,
    );
    expect(['InputError', project]).toContainEqual(outcome.name ?? outcome);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('long lists are read as format 1 stores them, which its small saved files do not show', async () => {
  const runs = ['{"text":"007ab","lengths":[3,null,0,2]}', '[1.5,"x",null]'];
  const layout = [['Array', runs.map((run) => run.length)]];
  expect(await readPieces(layout, new Blob(runs))).toEqual([['007', undefined, '', 'ab', 1.5, 'x', undefined]]);
});
