import { sum } from '../../core/columns.ts';
import type { Job } from '../../core/job.ts';
import { formatCount, formatTime } from '../../core/text.ts';
import { LETTER_WIDTH } from '../../draw/labels.ts';
import { type Key, withLegend } from '../../draw/legend.ts';
import { THEMES } from '../../draw/palette.ts';
import { PNG_WIDTH, type PngPainter, type Scene } from '../../draw/scene.ts';
import { svgLines } from '../../draw/svg.ts';
import { type Parts, textParts } from '../../io/export/parts.ts';
import type { Category } from '../sentiment/labels.ts';
import { type Mood, moodsOf } from '../sentiment/moods.ts';
import type { Timeline } from '../timeline.ts';

const WIDTH = 720;
const HEIGHT = 400;
const LEFT = 64;
const RIGHT = 704;
const GRID_COLOR = '#c9cdd8';
const UNSCORED_COLOR = '#dfe2ea';
const MOST_DATES = 5;
const LINE = /.{1,100}(\s|$)|.{100}/g;

/** A step of 1, 2 or 5 times a power of ten that reaches `most` in at most five. */
function stepFor(most: number): number {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(most / 5)));
  return [1, 2, 5, 10].find((times) => 5 * times * power >= most)! * power;
}

/** Stacked bars of the posts in each period, above those of their shares. */
function timelineScene({ periods, unit, timeZone }: Timeline, moods: Mood[], source: string): Scene {
  const counts = periods.map((period) => period.counts);
  const { background, ink } = THEMES.light;
  const scene: Scene = {
    width: WIDTH,
    height: HEIGHT,
    background,
    ink,
    strokes: [],
    arrowheads: [],
    dots: [],
    texts: [],
  };
  const slot = (RIGHT - LEFT) / counts.length;
  const middleOf = (period: number) => LEFT + slot * (period + 0.5);

  function panel(
    title: string,
    [top, bottom]: [number, number],
    values: number[][],
    step: number,
    most: number,
    suffix = '',
  ) {
    const heightOf = (value: number) => bottom - ((bottom - top) * value) / most;
    scene.texts.push({ text: title, x: LEFT, y: top - 12, strong: true, fromLeft: true });
    for (let tick = 0; tick <= most; tick += step) {
      const text = formatCount(tick) + suffix;
      const y = heightOf(tick);
      scene.strokes.push({ color: GRID_COLOR, opacity: 1, width: 0.6, ends: [LEFT, y, RIGHT, y] });
      scene.texts.push({ text, x: LEFT - 8 - (LETTER_WIDTH * text.length) / 2, y: y + 4, strong: false });
    }
    moods.forEach(({ color }, mood) => {
      const ends = values.flatMap((own, period) => {
        const x = middleOf(period);
        const below = sum(own.slice(0, mood));
        return own[mood]! > 0 ? [x, heightOf(below), x, heightOf(below + own[mood]!)] : [];
      });
      scene.strokes.push({ color, opacity: 1, width: 0.86 * slot, ends });
    });
  }

  const tallest = Math.max(1, ...counts.map((own) => sum(own)));
  const step = stepFor(tallest);
  panel(`Posts per ${unit}`, [32, 216], counts, step, step * Math.ceil(tallest / step));
  const shares = counts.map((own) => own.map((count) => (100 * count) / (sum(own) || 1)));
  panel('Share of the posts', [256, 372], shares, 50, 100, '%');
  for (let period = 0; period < counts.length; period += Math.ceil(counts.length / MOST_DATES)) {
    const text = formatTime(periods[period]!.wall[0], unit === 'hour');
    const x = middleOf(period);
    if (x + (LETTER_WIDTH * text.length) / 2 > WIDTH) break;
    scene.strokes.push({ color: ink, opacity: 1, width: 0.8, ends: [x, 372, x, 377] });
    scene.texts.push({ text, x, y: 391, strong: false });
  }
  const keys = moods.map(({ name, color }, mood): Key => [
    `${name} (${formatCount(sum(counts.map((own) => own[mood]!)))})`,
    color,
  ]);
  const lines = `Times are in ${timeZone}. ${source}`.match(LINE)!;
  return withLegend(scene, [keys, ...lines.map((line): Key[] => [[line.trim()]])]);
}

/** Sentiment over time as a figure for a paper, by the names of its files. `source` says how it came about. */
export function timelineFiles(
  describe: () => Promise<{ timeline: Timeline; classes: Category[]; source: string }>,
  toPng: PngPainter | undefined,
  job: Job,
) {
  async function sceneOf(): Promise<Scene> {
    const { timeline, classes, source } = await describe();
    return timelineScene(timeline, moodsOf(classes, UNSCORED_COLOR), source);
  }
  async function* svg(): Parts {
    yield* textParts(svgLines(await sceneOf()), job);
  }
  async function* png(): Parts {
    yield await toPng!(await sceneOf(), PNG_WIDTH / WIDTH);
  }
  return { 'timeline.svg': svg, ...(toPng && { 'timeline.png': png }) };
}
