import type { Role } from './plan.ts';

const list = (text: string) => text.trim().split(/\s+/);

const RATINGS = list(`
  rating ratings stars star overall score satisfaction bewertung sterne valoracion calificacion puntuacion
  avaliacao valutazione 评分`);
const COUNTS = list(`
  count plays playcount listens listencount quantity qty units clicks views purchases purchased bought clicked
  menge anzahl cantidad
  quantite quantita quantidade 数量`);
/** These name a rating only if the cells look like one: a "note" is as often a remark. */
const POSSIBLE_RATINGS = list(`
  rate grade vote note nota voto liked like thumbs thumb answer response feedback weight value`);
const TIMES = list('timestamp time date datetime datum zeit fecha 时间');

/** What people call each column, best first. Names are compared after `normalize`. */
const NAMES: Record<Role, string[]> = {
  user: list(`
    user customer cust reviewer member client visitor buyer shopper rater critic viewer listener reader student
    person respondent participant profile account uid kunde kunden benutzer nutzer utilisateur usuario cliente
    utente 用户 email`),
  item: list(`
    item movie film product book stock sku asin isbn article artist track song album game anime joke recipe dish
    business restaurant place course show video iid artikel produkt produit producto produto prodotto pelicula
    商品 电影`),
  rating: RATINGS,
  time: [...TIMES, ...list('ratedat createdat created tweetcreated published ts')],
  title: list(`
    title movietitle booktitle itemtitle producttitle name productname itemname moviename artikelname bezeichnung artikelbezeichnung titel titre titulo model
    description`),
  order: list(
    'order invoice basket receipt transaction cart bestellung bestell auftrag auftrags rechnung rechnungs commande pedido ordine',
  ),
  text: list(
    'text fulltext tweet tweettext post content body message comment reviewtext review sentimenttext originaltweet rawcontent selftext caption texto texte beitrag tweets posts comments messages reviews answers responses',
  ),
  author: list(`
    author screenname userscreenname username userusername authorusername authorhandle accountacct accountusername user
    handle account actor attributedto name authorid userid reviewerid did`),
  label: list('label sentiment airlinesentiment polarity target class sentimentlabel stimmung sentimiento'),
  id: list('idstr id ids tweetid postid statusid uri'),
  source: list(
    'source src from fromnode node1 follower sender citing origin caller payer voter truster trustor exporter employee mentor child subject',
  ),
  target: list(
    'target dst dest to tonode node2 followee followed following friend recipient receiver cited destination callee payee trustee importer manager mentee parent object',
  ),
  weight: list(`
    weight value count strength w n freq frequency amount flow volume total similarity correlation messages calls
    emails trips gewicht peso poids`),
  reply: list('inreplytoscreenname inreplytousername replyto replytouser replyparentauthorhandle'),
  language: list('lang language langs'),
  direction: [],
  node: list('id node nodeid vertex key name'),
};
const ID_ROLES: Role[] = ['user', 'item', 'order', 'source', 'target'];

/** Figures made from other cells. */
const SUMMARIES = list('total totals sum average avg mean median gesamt summe durchschnitt moyenne promedio');
/** Numbers that often stand beside ratings, and are neither ratings nor ids. */
const ATTRIBUTES = [
  ...SUMMARIES,
  ...list('price preis prix precio cost amount year jahr age alter edad zip size weight'),
];
/** Things that have ids, and are neither users nor items. */
const OTHER_THINGS = /order|invoice|review|transaction|row|line|index|unnamed|categor|store|bestell|commande|pedido/;

/** What people belong to or take part in. */
const GROUPS = list(
  'company firm board club group event team project paper organization organisation committee tag hashtag keyword',
);

const LONGEST_NAME = 200;

/** `User ID`, `user_id:token` and `userId` are all "user", "id". */
export function wordsOf(name: string): string[] {
  const bare = name
    .slice(0, LONGEST_NAME)
    .replace(/:(token|float)(_seq)?$|(?<=.)\(.*\)$/, '')
    .normalize('NFD')
    .replace(/\p{M}/gu, '');
  return (
    bare
      .replace(/(?<=[^\P{L}A-Z])(?=[A-Z])/gu, ' ')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

export const normalize = (name: string) => wordsOf(name).join('');
const mentions = (name: string, words: string[]) => wordsOf(name).some((word) => words.includes(word));

export const namesAnId = (name: string) => mentions(name, ['id', 'nr']) || /nummer$/i.test(name);
export const namesAnAttribute = (name: string) => mentions(name, ATTRIBUTES);
export const namesAnotherThing = (name: string) => OTHER_THINGS.test(normalize(name));
export const namesABuyer = (name: string) => /^(id)?(cust|client|buyer|shopper|kunde)/.test(normalize(name));
export const namesACount = (name: string) => mentions(name, COUNTS) && !mentions(name, RATINGS);
export const mayNameARating = (name: string) => POSSIBLE_RATINGS.includes(normalize(name));
export const namesAThing = (name: string) =>
  suits(name, 'item') || GROUPS.includes(normalize(name).replace(/(id|name)$/, ''));
/** Two of one kind: "user1" and "user2", or "Person A" and "Person B". */
export function namesTwins(first: string, second: string): boolean {
  const a = normalize(first);
  const b = normalize(second);
  return a.length > 1 && a.slice(0, -1) === b.slice(0, -1) && ['12', '21', 'ab', 'ba'].includes(a.at(-1)! + b.at(-1));
}
/** "Total" or "Row average", but not "Total Recall". */
export const namesASummary = (name: string) =>
  mentions(name, SUMMARIES) && wordsOf(name).every((word) => [...SUMMARIES, ...RATINGS, 'grand', 'row'].includes(word));

/** The ways in which a name can hold one of a role's names, best first. An id is better than a title. */
function formsOf(name: string, role: Role): string[][] {
  const words = wordsOf(name);
  const plain = normalize(name);
  if (ID_ROLES.includes(role)) {
    const stem = (words[0] === 'id' ? words.slice(1).join('') : plain).replace(
      /(id|no|nr|number|nummer|code|key)$/,
      '',
    );
    const code = words.filter((word) => word === 'sku' || word === 'isbn');
    return [stem === plain ? [] : [stem], [plain], [plain.replace(/(name|title|email|address|s)$/, ''), ...code]];
  }
  // "review_rating" is a rating. "rating_count", "average rating" and "rating date" are not.
  if (role === 'rating')
    return [[plain], mentions(name, [...SUMMARIES, ...COUNTS, ...TIMES, 'id', 'num']) ? [] : words];
  return role === 'time' ? [[plain], words] : [[plain]];
}

/** How well a name suits a role: lower is better, and `Infinity` is not at all. */
export function rankName(name: string, role: Role): number {
  const known = NAMES[role];
  const ranks = formsOf(name, role).flatMap((forms, order) =>
    forms.filter((form) => known.includes(form)).map((form) => 100 * order + known.indexOf(form)),
  );
  return Math.min(...ranks);
}

export const suits = (name: string, role: Role) => rankName(name, role) < Infinity;

/** Short cells that name some role. A sentence that happens to hold "time" or "stars" is not a name. */
export function countKnownNames(cells: string[]): number {
  const roles = Object.keys(NAMES) as Role[];
  const isKnown = (cell: string) =>
    namesACount(cell) || mayNameARating(cell) || roles.some((role) => suits(cell, role));
  return cells.slice(0, 60).filter((cell) => cell.length < 30 && !/\d.*\s/.test(cell) && isKnown(cell)).length;
}
