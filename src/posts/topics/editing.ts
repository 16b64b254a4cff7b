// Applies the user's edits to the topics that were found.
import { normalizeToken, splitTokens } from '../../algorithms/text/tokens.ts';
import { toUnitRows } from '../../algorithms/text/vectors.ts';
import { gather, largest, NONE, passing } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';
import type { Collection, Tools } from '../context.ts';
import { type Card, describeTopics } from './cards.ts';
import { cluster, keepParts, onlyClear, refine, sizesOf } from './clustering.ts';
import { NO_TOPIC, type TopicEdit } from './edit.ts';
import { completeGroups, drawLinked, type Groups, linkAmong, spaceOf } from './groups.ts';
import { termFinder } from './weights.ts';

/** The topics after some edits, and those edits with each topic called by its name. */
export interface Edited {
  groups: Groups;
  edits: TopicEdit[];
}

/** A name from other posts or settings means the topic that has more than this share of it among its words. */
const LEAST_OVERLAP = 0.6;
const MOST_LINKED_TO_SPLIT = 10_000;

function findTopic(cards: Card[], called: string | number): number {
  const named = cards.findIndex(({ name }) => name === called);
  if (named >= 0) return named;
  if (/^\d+$/.test(String(called)) && cards[Number(called) - 1]) return Number(called) - 1;
  const phrases = String(called).split(', ');
  // The first phrase is what the topic is about, so it counts for as much as the rest and more.
  const weights = phrases.map((_, at) => 1 / (at + 1));
  const overlaps = cards.map((card) => {
    const has = (phrase: string) =>
      card.phrases.includes(phrase) || phrase.split(' ').some((word) => card.words.includes(word));
    const found = weights.reduce((total, weight, at) => total + weight * +has(phrases[at]!), 0);
    return found / weights.reduce((a, b) => a + b) + (card.phrases[0] === phrases[0] ? LEAST_OVERLAP : 0);
  });
  if (largest(overlaps) > LEAST_OVERLAP) return overlaps.indexOf(largest(overlaps));
  throw new InputError(`There is no topic ${quote(String(called))}.`);
}

/** The topics that still have a message keep their order and their names. */
function withoutEmpty(groups: Groups): Groups {
  const topics = { partOf: groups.groupOf, count: groups.count };
  const sizes = sizesOf(topics);
  const kept = passing(groups.count, (topic) => sizes[topic]! > 0);
  const names = [...(groups.names ?? [])].map(([topic, name]) => [kept.indexOf(topic), name] as const);
  const { partOf: groupOf, count } = keepParts(topics, kept);
  return { ...groups, groupOf, count, names: new Map(names.filter(([topic]) => topic >= 0)) };
}

function messagesWith({ posts: { text } }: Collection, { messageOf }: Groups, texts: string[]): Set<number> {
  const wanted = new Set(texts.map((own) => text.dictionary.indexOf(own)));
  return new Set(
    gather(
      messageOf,
      passing(messageOf.length, (post) => wanted.has(text.indices[post]!)),
    ),
  );
}

/** The smaller half becomes a new topic, after the others. */
async function split(collection: Collection, groups: Groups, topic: number, tools: Tools): Promise<Groups> {
  const members = passing(groups.groupOf.length, (message) => groups.groupOf[message] === topic);
  if (members.length < 2) throw new InputError('A topic of one post cannot be split.');
  const space = spaceOf(collection.posts, groups, tools);
  const drawn = drawLinked(collection.posts, members.length, tools.seed, MOST_LINKED_TO_SPLIT);
  const { links } = await linkAmong(groups, space, gather(members, drawn), tools);
  const settings = { resolution: 1, wanted: 2, seed: tools.seed, job: tools.job };
  const halves = await cluster(space.pick(members), members.length, drawn, links, settings);
  const [first = 0, second = 0] = sizesOf(halves);
  const groupOf = groups.groupOf.slice();
  members.forEach((message, at) => halves.partOf[at] === +(second < first) && (groupOf[message] = groups.count));
  return { ...groups, groupOf, count: groups.count + 1 };
}

/** Takes the words out in all their forms, and places the posts again. Those that the user moved stay. */
async function ignore(
  collection: Collection,
  { groups, edits }: Edited,
  words: string[],
  tools: Tools,
): Promise<Groups> {
  const { corpus, posts } = collection;
  const { vectors, terms, groupOf, count } = groups;
  const termOf = await termFinder(corpus, terms);
  const dropped = new Set(
    words
      .flatMap(splitTokens)
      .map(normalizeToken)
      .map(termOf)
      .filter((term) => term !== NONE),
  );
  if (dropped.size === 0) throw new InputError(`No topic rests on ${words.map(quote).join(' or ')}.`);
  const copy = { ...vectors, weights: vectors.weights.slice() };
  const lighter = {
    ...groups,
    vectors: toUnitRows(copy, terms.length, Number, (_, __, term) => +!dropped.has(term)),
    ignored: [...(groups.ignored ?? []), ...corpus.vocabulary.ids.filter((word) => dropped.has(termOf(word)))],
  };
  // Embeddings have no words, so there only the names change.
  if (posts.vector) return lighter;
  const { partOf } = onlyClear(await refine(spaceOf(posts, lighter, tools), { partOf: groupOf, count }));
  const moved = edits.flatMap((edit) => (edit.kind === 'move' ? edit.texts : []));
  for (const message of messagesWith(collection, groups, moved)) partOf[message] = groupOf[message]!;
  return { ...lighter, groupOf: partOf };
}

async function change(
  collection: Collection,
  edited: Edited,
  edit: TopicEdit,
  tools: Tools,
): Promise<[Groups, TopicEdit]> {
  const { groups } = edited;
  const cards = describeTopics(collection, groups);
  const nameOf = (called: string | number) => cards[findTopic(cards, called)]!.name;
  switch (edit.kind) {
    case 'rename': {
      const topic = findTopic(cards, edit.topic);
      const name = edit.name.trim();
      if (name === NO_TOPIC || cards.some((other, at) => other.name === name && at !== topic))
        throw new InputError(`Another topic is called ${quote(name)}.`);
      const names = new Map(groups.names);
      if (name) names.set(topic, name);
      else names.delete(topic);
      return [
        { ...groups, names },
        { ...edit, topic: nameOf(edit.topic) },
      ];
    }
    case 'merge': {
      const from = findTopic(cards, edit.topic);
      const into = findTopic(cards, edit.into);
      if (from === into) throw new InputError(`${quote(nameOf(edit.into))} cannot be merged into itself.`);
      const groupOf = groups.groupOf.map((topic) => (topic === from ? into : topic));
      return [
        { ...groups, groupOf },
        { ...edit, topic: nameOf(edit.topic), into: nameOf(edit.into) },
      ];
    }
    case 'split':
      return [
        await split(collection, groups, findTopic(cards, edit.topic), tools),
        { ...edit, topic: nameOf(edit.topic) },
      ];
    case 'move': {
      const texts = edit.texts.filter((text) => collection.posts.text.dictionary.indexOf(text) >= 0);
      if (texts.length === 0) throw new InputError('No post has a text that is to be moved.');
      const to = edit.to === undefined ? NONE : findTopic(cards, edit.to);
      const groupOf = groups.groupOf.slice();
      for (const message of messagesWith(collection, groups, texts)) groupOf[message] = to;
      return [
        { ...groups, groupOf },
        { ...edit, texts, to: cards[to]?.name },
      ];
    }
    case 'ignore':
      return [await ignore(collection, edited, edit.words, tools), edit];
  }
}

/** An edit that does not fit these topics is an `InputError`. */
export async function applyEdit(
  collection: Collection,
  edited: Edited,
  edit: TopicEdit,
  tools: Tools,
): Promise<Edited> {
  const [changed, made] = await change(collection, edited, edit, tools);
  const groups =
    edit.kind === 'rename'
      ? changed
      : await completeGroups(withoutEmpty(changed), spaceOf(collection.posts, changed, tools), tools);
  return { groups, edits: [...edited.edits, made] };
}
