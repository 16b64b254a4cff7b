import { z } from 'zod';
import { type Adjacency, groupLinks, transpose, unite } from '../../core/graph.ts';

export const MOST_NODES = 30;

const coordinate = z.int().min(0).max(100);
const end = z.int().min(0);

/** An undirected graph as a student draws it. Places are in hundredths of the picture's width and height. */
export const sketchSchema = z
  .strictObject({
    places: z
      .array(z.tuple([coordinate, coordinate]))
      .min(1)
      .max(MOST_NODES),
    links: z.array(z.tuple([end, end])),
  })
  .refine(
    ({ places, links }) =>
      links.every(([a, b]) => a < b && b < places.length) && new Set(links.map(String)).size === links.length,
    'each link must join two of the nodes, lower first, and appear once',
  );

export type Sketch = z.output<typeof sketchSchema>;
export type Place = Sketch['places'][number];

const NAMES = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZΓΔΘΛ'];
export const nameOf = (node: number) => NAMES[node]!;

const ordered = (a: number, b: number): [number, number] => (a < b ? [a, b] : [b, a]);

/** From places as "x,y x,y" and links as "AB BC". */
export function sketchOf(places: string, links: string): Sketch {
  return {
    places: places.split(' ').map((place) => place.split(',').map(Number) as Place),
    links: links.split(' ').map(([a, b]) => ordered(NAMES.indexOf(a!), NAMES.indexOf(b!))),
  };
}

export function toggleLink({ places, links }: Sketch, a: number, b: number): Sketch {
  const others = links.filter((link) => String(link) !== String(ordered(a, b)));
  return { places, links: others.length < links.length ? others : [...links, ordered(a, b)] };
}

export function removeNode({ places, links }: Sketch, node: number): Sketch {
  const renumbered = (other: number) => other - +(other > node);
  return {
    places: places.toSpliced(node, 1),
    links: links.filter((link) => !link.includes(node)).map(([a, b]) => [renumbered(a), renumbered(b)]),
  };
}

export function adjacencyOf({ places, links }: Sketch): Adjacency {
  const ends = (side: 0 | 1) => Uint32Array.from(links, (link) => link[side]);
  const back = transpose(groupLinks(places.length, ends(0), ends(1)));
  return unite(transpose(back), back);
}
