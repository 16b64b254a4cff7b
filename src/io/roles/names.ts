import type { Role } from './plan.ts';

const list = (text: string) => text.split(/\s+/).filter(Boolean);

const RATINGS = `
  rating ratings stars star overall score satisfaction bewertung sterne valoracion calificacion puntuacion
  avaliacao valutazione nps 评分`;
const COUNTS = list(`
  count plays playcount listens listencount quantity qty units clicks views purchases purchased bought clicked
  hours minutes seconds playtime menge anzahl cantidad quantite quantita quantidade 数量`);
const TIMES = 'timestamp time date datetime datum zeit fecha 时间';

/** What people call each column, best first. Names after the bar are as often something else: a "note" may be a remark. */
const NAMES: Record<Role, string> = {
  user: `
    user customer cust reviewer member client visitor buyer shopper rater critic viewer listener reader student
    person respondent participant profile account uid kunde kunden benutzer nutzer utilisateur usuario cliente
    utente 用户 email | player guest name`,
  item: `
    item movie film product book stockcode sku asin isbn article artist track song album game anime joke recipe dish
    business restaurant course show video iid artikel produkt produit producto produto prodotto pelicula
    商品 电影 | place`,
  rating: `${RATINGS} | rate grade vote note nota voto liked like thumbs thumb answer response feedback weight value`,
  time: `${TIMES} ratedat createdat created tweetcreated published ts | year day when`,
  clock: 'time hour uhrzeit zeit heure hora |',
  title: `
    title movietitle booktitle itemtitle producttitle name productname itemname moviename artikelname bezeichnung
    artikelbezeichnung titel titre titulo model description |`,
  order: `
    order invoice basket receipt transaction cart bestellung bestell auftrag auftrags rechnung rechnungs commande
    pedido ordine |`,
  price: `
    unitprice priceeach itemprice lineitemprice productprice einzelpreis stuckpreis prixunitaire preciounitario
    prezzounitario precounitario 单价 price preis prix precio prezzo preco 价格 |`,
  text: `
    text fulltext tweet tweettext post content body message comment reviewtext review sentimenttext originaltweet
    rawcontent selftext caption texto texte beitrag kommentar nachricht mensaje comentario commentaire tweets posts
    comments messages reviews answers responses |`,
  author: `
    author screenname userscreenname username userusername authorusername authorhandle authorname authordisplayname
    accountacct accountusername autor auteur autore verfasser user handle account actor attributedto name from sender
    nickname usuario benutzer utilisateur reviewer authorid userid reviewerid did |`,
  label: 'label sentiment airlinesentiment polarity target class sentimentlabel stimmung sentimiento |',
  id: 'idstr id ids tweetid postid statusid commentid messageid uri |',
  source: `
    source src fromnode node1 follower citing | from sender origin caller payer voter truster trustor exporter employee
    mentor child subject`,
  target: `
    target dst tonode node2 followee followed cited friend | to dest following recipient receiver destination callee
    payee trustee importer manager mentee parent object`,
  weight: `
    weight value count strength sign w n freq frequency amount flow volume total similarity correlation messages calls
    emails trips gewicht peso poids |`,
  reply: 'inreplytoscreenname inreplytousername replyto replytouser replyparentauthorhandle |',
  language: 'lang language langs |',
  vector: '|',
  direction: '|',
  node: 'id node nodeid vertex key name |',
};
const ID_ROLES: Role[] = ['user', 'item', 'order', 'source', 'target'];
/** Roles that one word of a longer name can suggest, as in "review_rating". */
const WORD_ROLES: Role[] = [...ID_ROLES, 'rating', 'time', 'title', 'text', 'price'];

/** How strongly a name suggests a role. A later name in a list suggests it a little less. */
const PLAIN = 1;
export const POSSIBLE = 0.65;
const IN_PART = 0.4;
const PER_PLACE = 0.002;
const STRENGTHS = Object.fromEntries(
  Object.entries(NAMES).map(([role, names]) => {
    const graded = names
      .split('|')
      .flatMap((part, tier) =>
        list(part).map((name, at) => [name, (tier ? POSSIBLE : PLAIN) - PER_PLACE * (at && at + 10)] as const),
      );
    return [role, new Map(graded)];
  }),
) as Record<Role, Map<string, number>>;

/** Figures made from other cells. */
const SUMMARIES = list('total totals sum average avg mean median gesamt summe durchschnitt moyenne promedio');
const DISTANCES = list('distance dist length km miles metres meters cost duration latency entfernung distancia');
/** Numbers that often stand beside ratings, and are neither ratings nor ids. */
const ATTRIBUTES = [
  ...SUMMARIES,
  ...list('price preis prix precio cost amount year jahr age alter edad zip size weight'),
];
/** Counts of something other than what a user took of an item. */
const OTHER_COUNTS = list(`
  returned refunded cancelled canceled stock inventory available like likes retweet retweets reply replies favorite favourite comment
  followers friends statuses rating ratings review reviews vote votes word`);
/** Dates in the life of a person or a thing, and not of a row. */
const OTHER_DATES = list(`
  birth born dob release released signup joined registered registration account user updated modified edited ship
  shipped shipping delivery delivered due expiry`);
/** Things that have ids, and are neither users nor items. */
const OTHER_THINGS =
  /order|invoice|review(?!er)|transaction|^row|line(?!item)|index|unnamed|categor|store|bestell|commande|pedido/;

/** What people belong to or take part in. */
const GROUPS = list(
  'company firm board club group event team project paper organization organisation committee tag hashtag keyword',
);
const END_WORDS = [
  ['source', 'target'],
  ['from', 'to'],
  ['start', 'end'],
  ['origin', 'dest'],
  ['origin', 'destination'],
  ['src', 'dst'],
] as const;

const LONGEST_NAME = 200;
const MOST_REMEMBERED = 20_000;
const remembered = new Map<string, string[]>();

/** `User ID`, `user_id:token` and `userId` are all "user", "id". */
export function wordsOf(name: string): string[] {
  let words = remembered.get(name);
  if (words) return words;
  const bare = name.slice(0, LONGEST_NAME).replace(/:(token|float)(_seq)?$|(?<=.)\(.*\)$/, '');
  // Patterns with Unicode's classes take milliseconds to compile, which shows on a small file.
  const isAscii = /^[ -~]*$/.test(bare);
  words =
    (isAscii ? bare : bare.normalize('NFD').replace(/\p{M}/gu, ''))
      .replace(/(?<=[a-z\u00df-\uffff])(?=[A-Z])/g, ' ')
      .toLowerCase()
      .match(isAscii ? /[a-z\d]+/g : /[\p{L}\p{N}]+/gu) ?? [];
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  if (name.length <= LONGEST_NAME) remembered.set(name, words);
  return words;
}

export const normalize = (name: string) => wordsOf(name).join('');
const mentions = (name: string, words: string[]) => wordsOf(name).some((word) => words.includes(word));
const NOT_IN_A_RATING = [...SUMMARIES, ...COUNTS, ...list(TIMES), 'id', 'num'];

/** The forms of a name that may be one of a role's, each with the share of that name's strength that it keeps. */
function formsOf(name: string, role: Role): [form: string, share: number][] {
  const words = wordsOf(name);
  const plain = words.join('');
  const each = (share: number, forms = words) => forms.map((form): [string, number] => [form, share]);
  // "review_rating" is a rating. "rating_count", "average rating" and "rating date" are not.
  if (role === 'rating') return [[plain, 1], ...(mentions(name, NOT_IN_A_RATING) ? [] : each(0.9))];
  if (!ID_ROLES.includes(role)) return [[plain, 1], ...(WORD_ROLES.includes(role) ? each(IN_PART) : [])];
  // An id is better than a title.
  const stem = (words[0] === 'id' ? words.slice(1).join('') : plain).replace(/(id|no|nr|number|nummer|code|key)$/, '');
  const codes = words.filter((word) => /^(sku|isbn|asin)$/.test(word));
  return [
    [stem, stem === plain ? 0.9 : 1],
    [plain, 0.9],
    ...each(0.8, [plain.replace(/(name|title|email|address|s)$/, ''), ...codes]),
    ...each(IN_PART),
  ];
}

/** How strongly a name suggests a role, from 0 to 1. Only the plain names count as a part of a longer one. */
export function advice(name: string, role: Role): number {
  const plain = normalize(name);
  const strengths = formsOf(name, role).map(([form, share]) => {
    const strength = STRENGTHS[role].get(form) ?? 0;
    return strength <= POSSIBLE && form !== plain && (role === 'rating' || share <= IN_PART) ? 0 : share * strength;
  });
  return Math.max(0, ...strengths);
}

/** Whether a name is plainly one of a role's. */
export const suits = (name: string, role: Role) => advice(name, role) > POSSIBLE;
/** Whether a whole name is one of a role's, however often it means something else. */
export const maySuit = (name: string, role: Role) => advice(name, role) > IN_PART;

export const namesAnId = (name: string) => mentions(name, ['id', 'nr']) || /nummer$/i.test(name);
/** Figures that name something, and that no one would add up. */
export const namesACode = (name: string) =>
  namesAnId(name) || /(^| )(\w*code|zip|plz|phone|tel|isbn\d*|ean|sku|key|no|number)$/.test(wordsOf(name).join(' '));
export const namesAnAttribute = (name: string) => mentions(name, ATTRIBUTES);
export const namesAPrice = (name: string) => /price|preis|prix|precio|prezzo|preco/.test(normalize(name));
/** What a whole line or order cost, or what a product used to. */
export const namesAnotherPrice = (name: string) =>
  /total|sum|amount|value|gesamt|extended|revenue|sales$|ship|tax|discount|compare|cost|list|fee/.test(normalize(name));
export const namesPeople = (name: string) =>
  /(author|inventor|member|participant|attendee|actor)s$|^cast$/.test(normalize(name));
export const namesADistance = (name: string) => mentions(name, DISTANCES);
export const namesAnotherThing = (name: string) => OTHER_THINGS.test(normalize(name));
export const namesAnotherDate = (name: string) => mentions(name, OTHER_DATES);
export const namesAnotherCount = (name: string) => mentions(name, OTHER_COUNTS);
export const namesABuyer = (name: string) => /^(id)?(cust|client|buyer|shopper|kunde)/.test(normalize(name));
export const namesACount = (name: string) => mentions(name, COUNTS) && !mentions(name, list(RATINGS));
export const isACountsName = (name: string) => COUNTS.includes(normalize(name));
/** Scales that are known to start at 0. */
export const namesAScaleFromZero = (name: string) => mentions(name, ['nps', 'promoter', 'recommend']);
export const namesAThing = (name: string) =>
  suits(name, 'item') || GROUPS.includes(normalize(name).replace(/(id|name)$/, ''));
/** What R, pandas and spreadsheets call a column that has no name. */
export const isNoName = (name: string) => /^(v|x|column|col|unnamed)?\d*$/.test(normalize(name));

/** Two of one kind: "user1" and "user2", or "Person A" and "Person B". */
export function namesTwins(first: string, second: string): boolean {
  const a = normalize(first);
  const b = normalize(second);
  return a.length > 1 && a.slice(0, -1) === b.slice(0, -1) && ['12', '21', 'ab', 'ba'].includes(a.at(-1)! + b.at(-1));
}

/** "start_station" and "end_station", or "team from" and "team to". */
export function namesEnds(first: string, second: string): boolean {
  const swapped = (from: string, to: string) => wordsOf(first).map((word) => (word === from ? to : word));
  return END_WORDS.some(
    ([from, to]) =>
      (wordsOf(first).includes(from) && swapped(from, to).join('') === normalize(second)) ||
      (normalize(first).startsWith(from) && normalize(second) === to + normalize(first).slice(from.length)),
  );
}

/** "Total" or "Row average", but not "Total Recall". */
export const namesASummary = (name: string) =>
  mentions(name, SUMMARIES) &&
  wordsOf(name).every((word) => [...SUMMARIES, ...list(RATINGS), 'grand', 'row'].includes(word));

const ROLES = Object.keys(NAMES) as Role[];
const ALL_NAMES = new Set(ROLES.flatMap((role) => [...STRENGTHS[role].keys()]));

function isKnown(cell: string): boolean {
  if (namesACount(cell)) return true;
  if (!formsOf(cell, 'item').some(([form]) => ALL_NAMES.has(form)) || /^(year|day|when)$/i.test(cell)) return false;
  return advice(cell, 'time') > 0 || ROLES.some((role) => maySuit(cell, role));
}

/** Short cells that name some role. A sentence that happens to hold "time" or "stars" is not a name. */
export function countKnownNames(cells: string[]): number {
  const mayName = (cell: string) => cell.length < 30 && /\D/.test(cell) && !/\d.*\s/.test(cell);
  return cells.slice(0, 60).filter((cell) => mayName(cell) && isKnown(cell)).length;
}

/** Whether two cells are twins of a familiar name, as "Person A" and "Person B" are. */
export function hasKnownTwins(cells: string[]): boolean {
  const some = cells.slice(0, 60);
  return some.some((cell, at) => at > 0 && namesTwins(some[at - 1]!, cell) && isKnown(cell.slice(0, -1)));
}
