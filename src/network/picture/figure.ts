import { formatCount, plural } from '../../core/text.ts';
import { type Key, withLegend } from '../../draw/legend.ts';
import type { Scene } from '../../draw/scene.ts';
import { legendOf } from './coloring.ts';
import type { Look, Picture } from './picture.ts';

const LONGEST_NAME = 30;

/** The picture with its legend under it, so that it can stand alone in a paper. */
export function figure(picture: Picture, look: Look, sizedBy: string): Scene {
  const scene = picture.scene(look);
  const { title, entries, others } = legendOf(picture.coloring);
  const colors: Key[] = [
    [`${title.slice(0, LONGEST_NAME)}:`],
    ...entries.map(({ name, size, color }): Key => [`${name.slice(0, LONGEST_NAME)} (${formatCount(size)})`, color]),
  ];
  if (others > 0) colors.push([`and ${plural(others, 'smaller one')}`]);
  const sentences = `Size: ${sizedBy}. ${picture.selection.caption ?? ''}`.trim().split(/(?<=[.,]) /);
  return withLegend(scene, [colors, sentences.map((sentence) => [sentence])]);
}
