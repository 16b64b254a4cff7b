import { Dictionary } from '../../../core/dictionary.ts';
import { quote } from '../../../core/text.ts';
import { isNoName, wordsOf } from '../../roles/names.ts';
import type { Plan, Role } from '../../roles/plan.ts';
import { periodOf } from '../../table/period.ts';
import type { Table } from '../../table/columns.ts';
import { fillBlanks } from '../blanks.ts';
import { withPlainNumbers } from '../descriptions.ts';
import { freeName, inferType } from './attributes.ts';
import type { Attribute, Links } from './model.ts';
import { linksOfLists } from './derived.ts';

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

/** What the columns of a list of links say about its nodes. The same trait of both ends is one attribute. */
function attributesOf({ traits, texts }: Table, nodes: Dictionary, plan: Plan) {
  // A column that follows only one end may as well describe the links, and stays a field of theirs too.
  const paired: string[] = [];
  const found: { name: string; values: Attribute['values']; owner?: Role }[] = [];
  for (const { name, owner, values: own } of traits) {
    const start = plan.sides && owner === 'target' ? texts.source!.dictionary.size : 0;
    const values = Array.from(nodes.ids, (_, node) => own[node - start]);
    const agrees = (other: Attribute['values']) => {
      const both = values.flatMap((value, node) => (value && other[node] ? [value === other[node]] : []));
      return both.length > 0 && both.filter(Boolean).length > 0.9 * both.length;
    };
    const twin = found.find((other) => other.owner && other.owner !== owner && agrees(other.values));
    if (twin) paired.push(twin.name, name);
    if (!twin) found.push({ name, values, owner });
    else
      Object.assign(twin, {
        name: commonName(twin.name, name),
        values: values.map((value, node) => twin.values[node] ?? value),
        owner: undefined,
      });
  }
  const taken = new Set(plan.sides ? ['side'] : []);
  const attributes = found.map(({ name, values: written }): Attribute => {
    const values = withPlainNumbers(written, plan);
    return { name: freeName(name, taken), type: inferType(values), values };
  });
  return { attributes, traits: plan.sides ? traits.map(({ name }) => name) : paired };
}

/** "source_team" and "target_team" are "team". */
function commonName(first: string, second: string): string {
  const [one, other] = [first, second].map((name) => wordsOf(name).map((word) => word.replace(/(?<=\D)[12]$/, '')));
  const common = one!.filter((word) => other!.includes(word)).join('_');
  return isNoName(common) ? first : common;
}

/** Gephi's tables say for each link whether it is directed. */
function readDirections({ texts: { direction } }: Table): Pick<Links, 'stated' | 'mutual'> {
  if (!direction) return {};
  const isMutual = direction.dictionary.ids.map((type) => /^(undirected|mutual)$/i.test(type));
  const mutual = Uint8Array.from(direction.indices, (type) => +!!isMutual[type]);
  const directed = mutual.includes(0);
  return { stated: { directed, by: 'format' }, mutual: directed && mutual.includes(1) ? mutual : undefined };
}

export function linksOfTable(table: Table, plan: Plan): Links {
  const { sides, stated, wideItems = [] } = plan;
  const { lines, texts, owners, ledger, notes } = table;
  const period = periodOf(table.values.time);
  const source = texts.source!;
  const { target } = texts;
  if (!target) {
    const column = plan.header?.[plan.roles.source!] || `column ${plan.roles.source! + 1}`;
    return { ...linksOfLists(table, column), period, hasFields: plan.width > 1 };
  }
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
  const weight = table.values.weight as Float32Array | undefined;
  if (weight) fillBlanks(weight, plan.header?.[plan.roles.weight ?? -1] || 'weight', notes);
  const { attributes: described, traits } = attributesOf(table, links.nodes, plan);
  const attributes = [...links.attributes, ...described];
  const hasFields = plan.layout === 'rows' && plan.width > traits.length + (weight ? 3 : 2);
  return { ...links, attributes, weight, period, hasFields, traits, stated, ...readDirections(table) };
}
