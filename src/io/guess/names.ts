import type { Role } from '../plan.ts';

const words = (list: string) => list.split(' ');

const COUNTS = words(
  'count plays playcount listens listencount quantity qty clicks views purchases times menge anzahl',
);

/** What people call each column, best first. Names are compared after `normalize`. */
const NAMES: Record<Role, string[]> = {
  user: words(
    'user customer cust reviewer member client visitor buyer shopper rater critic viewer listener reader student ' +
      'person respondent profile account uid kunde kunden benutzer nutzer utilisateur usuario cliente utente',
  ),
  item: words(
    'item movie film product book stock sku asin isbn article artist track song album game anime joke recipe ' +
      'business restaurant place course show video iid artikel produkt produit producto prodotto pelicula title name',
  ),
  rating: [
    ...words('rating myrating yourrating userrating bookrating stars star starrating overall score reviewscore rate'),
    ...words('grade vote bewertung note nota valoracion calificacion puntuacion voto liked'),
    ...COUNTS,
    ...words('weight value'),
  ],
  time: words(
    'timestamp time date datetime unixreviewtime ratedat daterated orderdate invoicedate reviewdate createdat ' +
      'created tweetcreated dateadded ts datum zeit fecha',
  ),
  title: words(
    'title movietitle booktitle itemtitle name productname itemname moviename titel titre titulo model description',
  ),
  text: words('text fulltext tweet tweettext post content body message comment status reviewtext review'),
  author: words('author screenname username user handle account name'),
  label: words('label sentiment airlinesentiment polarity target class'),
  id: words('id ids tweetid postid statusid'),
  source: words('source src from fromnode node1 follower sender citing'),
  target: words('target dst dest to tonode node2 followee followed following friend recipient receiver cited'),
  weight: words('weight value count strength'),
};

const ID_SUFFIX = /(id|no|nr|number|nummer|code|key)$/;

/** `User ID`, `user_id:token` and `USERID` are one name. */
export function normalize(name: string): string {
  return name
    .replace(/:(token|float)(_seq)?$|\(.*\)$/, '')
    .normalize('NFD')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();
}

export function namesAnId(name: string): boolean {
  return /(^|[^a-zA-Z])id$|[a-z]I[dD]$|[^A-Z]ID$|^I[dD]$/.test(name.replace(/:token$/, ''));
}

export function namesACount(name: string): boolean {
  return COUNTS.includes(normalize(name));
}

/** Numbers that often sit beside ratings and must not be taken for them. */
export function namesAnotherNumber(name: string): boolean {
  return (
    namesAnId(name) || /price|cost|amount|total|year|^age$|average|^avg|zip|index|^unnamed|^$/.test(normalize(name))
  );
}

/** How well a name suits a role: lower is better, and `Infinity` is not at all. An id is better than a name. */
export function rankName(name: string, role: Role): number {
  const plain = normalize(name);
  const forms = ['user', 'item', 'source', 'target'].includes(role)
    ? [ID_SUFFIX.test(plain) ? plain.replace(ID_SUFFIX, '') : '', plain, plain.replace(/(name|title|s)$/, '')]
    : [plain];
  const ranks = forms.map((form, order) =>
    NAMES[role].includes(form) ? 100 * order + NAMES[role].indexOf(form) : Infinity,
  );
  return Math.min(...ranks);
}

export function countKnownNames(cells: string[]): number {
  const roles = Object.keys(NAMES) as Role[];
  return cells.slice(0, 60).filter((cell) => cell.length < 40 && roles.some((role) => rankName(cell, role) < Infinity))
    .length;
}
