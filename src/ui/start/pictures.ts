import { html } from 'lit';
import NETWORK from './network.svg';

// Sketches of each kind of result. They are illustrations, so they carry no figures.

const PAIRS = [
  ['Matcha whisk + Matcha bowl', 100],
  ['Rolling pin + Pastry mat', 86],
  ['Pepper mill + Salt pig', 72],
  ['Frying pan + Pan lid', 60],
] as const;

const FILMS = [
  ['Nebula Uprising', 'Because you liked Star Patrol', 5],
  ['Letters from Kyoto', 'Because you liked Kisses in Paris', 5],
  ['Murder at the Opera', 'Liked by people like you', 4],
] as const;

/** The heights of each day's negative, neutral and positive posts, as three digits. */
const DAYS = '123 224 133 234 225 334 433 732 942 632 433 334 235 226 235 125 224 136'.split(' ');

export const PICTURES = {
  orders: () =>
    html`<b>Bought together</b>
      ${PAIRS.map(([pair, width]) => html`<span class="bought" style="width: ${width}%">${pair}</span>`)}`,
  ratings: () =>
    html`<b>Recommended for you</b> ${FILMS.map(
        ([title, reason, stars]) =>
          html`<span class="film">${title}<i>${'★'.repeat(stars)}</i><small>${reason}</small></span>`,
      )}`,
  posts: () =>
    html`<b>Sentiment over time</b>
      <span class="days">
        ${DAYS.map((day) => html`<span>${[...day].map((posts) => html`<i style="height: ${6.5 * +posts}%"></i>`)}</span>`)}
      </span>`,
  links: () => html`<b>Communities</b><img src=${NETWORK} alt="" />`,
};
