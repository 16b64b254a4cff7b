import { z } from 'zod';
import { seedField } from '../fields.ts';
import { type Place, type Sketch, sketchOf, sketchSchema } from '../sketch.ts';

/** Triangles round a ring, each with one link to the next. */
function ringOfTriangles(count: number): Sketch {
  function placeAt(turn: number, radius: number): Place {
    const angle = (2 * Math.PI * turn) / count;
    return [Math.round(50 + radius * Math.sin(angle)), Math.round(50 - radius * Math.cos(angle))];
  }
  const firsts = Array.from({ length: count }, (_, triangle) => 3 * triangle);
  return {
    places: firsts.flatMap((_, turn) => [placeAt(turn - 0.25, 44), placeAt(turn, 29), placeAt(turn + 0.25, 44)]),
    links: firsts.flatMap((a): Sketch['links'] => [
      [a, a + 1],
      [a, a + 2],
      [a + 1, a + 2],
      a > 0 ? [a - 1, a] : [0, 3 * count - 1],
    ]),
  };
}

export const GRAPHS = {
  'Three groups': sketchOf(
    '8,16 26,9 37,28 24,46 7,42 62,20 80,9 93,28 76,42 44,64 64,64 70,88 52,91 33,86',
    'AB AE BC BE CD DE AD FG FI GH GI HI JK KL KM LM MN JN JM CF DJ IK',
  ),
  'Two triangles': sketchOf('14,22 14,78 38,50 62,50 86,22 86,78', 'AB AC BC CD DE DF EF'),
  'Ring of six triangles': ringOfTriangles(6),
  'Ring of ten triangles': ringOfTriangles(10),
};

export const schema = z.strictObject({
  graph: sketchSchema.default(GRAPHS['Three groups']),
  resolution: z.number().min(0.1).max(4).default(1),
  seed: seedField,
});

export type State = z.output<typeof schema>;
