import { Dictionary } from '../../../core/dictionary.ts';
import { plural, quote } from '../../../core/text.ts';
import type { Plan } from '../../roles/plan.ts';
import type { Table } from '../../table/table.ts';
import type { Links } from './content.ts';

/** In a two-mode list, user 1 and item 1 are different nodes. Each gets its side's name before its id. */
function joinSides({ texts: { source, target } }: Table, sides: [string, string]) {
  const first = source!.dictionary;
  const second = target!.dictionary;
  const clash = first.ids.some((id) => second.indexOf(id) >= 0);
  const named = [first, second].flatMap(({ ids }, side) => (clash ? ids.map((id) => `${sides[side]} ${id}`) : ids));
  const values = named.map((_, node) => sides[+(node >= first.size)]);
  return {
    nodes: new Dictionary(named),
    target: target!.indices.map((index) => first.size + index),
    attributes: [{ name: 'side', type: 'text' as const, values }],
  };
}

/** Gives 1 to each link with no weight, as the graph formats do. */
function fillWeights({ values, notes }: Table): Float32Array | undefined {
  const weight = values.weight as Float32Array | undefined;
  let blanks = 0;
  for (let link = weight?.findIndex(Number.isNaN) ?? -1; link >= 0 && link < weight!.length; link++) {
    if (!Number.isNaN(weight![link])) continue;
    weight![link] = 1;
    blanks++;
  }
  if (blanks > 0)
    notes.push({
      text: `No weight is given for ${plural(blanks, 'link')}, so each weighs 1.`,
      option: 'columns',
      unsure: true,
    });
  return weight;
}

/** Gephi's tables say for each link whether it is directed. */
function readDirections({ texts: { direction } }: Table): Pick<Links, 'stated' | 'mutual'> {
  if (!direction) return {};
  const isMutual = direction.dictionary.ids.map((type) => /^(undirected|mutual)$/i.test(type));
  const mutual = Uint8Array.from(direction.indices, (type) => +!!isMutual[type]);
  const directed = mutual.includes(0);
  return { stated: { directed, by: 'format' }, mutual: directed && mutual.includes(1) ? mutual : undefined };
}

export function linksOfTable(table: Table, { sides, stated, wideItems = [] }: Plan): Links {
  const { lines, texts, owners, ledger, notes } = table;
  const source = texts.source!;
  const target = texts.target!;
  for (const id of owners) source.dictionary.add(id);
  for (const id of wideItems) if (id !== undefined) target.dictionary.add(id);
  const oneSide = { nodes: source.dictionary, target: target.indices, attributes: [] };
  const links = {
    ...(sides ? joinSides(table, sides) : oneSide),
    labels: [],
    lines,
    source: source.indices,
    ledger,
    notes,
  };
  const missing = ['NA', 'NaN', 'nan', 'NULL', 'null', 'None'].find((id) => links.nodes.indexOf(id) >= 0);
  if (missing)
    notes.push({
      text: `One node is called ${quote(missing)}. If that means "not known", delete those rows: it joins nodes that have nothing in common.`,
      unsure: true,
    });
  return { ...links, weight: fillWeights(table), stated, ...readDirections(table) };
}
