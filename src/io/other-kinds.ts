import { NONE } from '../data/columns.ts';
import type { Table } from './delimited/table.ts';
import { forEachRepeat } from './repeats.ts';

/** Titles by item id. Of several rows with one id, the first counts. */
export function toTitles({ lines, texts, ledger }: Table) {
  const [item, title] = [texts.item!, texts.title!];
  const titles = new Map<string, string>();
  item.indices.forEach((index, row) => {
    const id = item.dictionary.ids[index]!;
    if (!titles.has(id)) titles.set(id, title.dictionary.ids[title.indices[row]!]!);
  });
  return { titles, rows: ledger.count(titles.size, lines.length - titles.size) };
}

/** Rows that share an id are one post. */
export function countPosts({ lines, texts: { id, author }, ledger }: Table) {
  const posts = id ? id.dictionary.size + id.indices.filter((index) => index === NONE).length : lines.length;
  return { posts, authors: author?.dictionary.size ?? 0, rows: ledger.count(posts, lines.length - posts) };
}

/** Edges are distinct pairs without self-loops. Links have a direction if some, but not all, are returned. */
export function countNetwork({ lines, texts, ledger }: Table) {
  const [source, target] = [texts.source!.indices, texts.target!.indices];
  const nodes = texts.source!.dictionary.size;
  const keep = Uint8Array.from(source, (node, row) => +(node !== target[row]));
  keep.forEach(
    (kept, row) =>
      kept || ledger.add(lines[row]!, 'a node links to itself', texts.source!.dictionary.ids[source[row]!]!),
  );
  const links = keep.reduce((total, kept) => total + kept, 0);

  function distinct(left: Uint32Array, right: Uint32Array): number {
    let pairs = links;
    forEachRepeat({ indices: left, size: nodes }, { indices: right, size: nodes }, keep, () => pairs--);
    return pairs;
  }
  const ordered = distinct(source, target);
  const unordered = distinct(
    source.map((node, row) => Math.min(node, target[row]!)),
    source.map((node, row) => Math.max(node, target[row]!)),
  );
  const directed = unordered < ordered && ordered < 2 * unordered;
  const edges = directed ? ordered : unordered;
  return { nodes, edges, directed, rows: ledger.count(edges, links - edges) };
}
