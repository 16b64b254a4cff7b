import { html } from 'lit';
import { InputError } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';
import { CLASSROOM } from './address.ts';
import { REVIEWS } from './papers/index.ts';
import { cardList } from './parts/cards.ts';
import type { Section } from './section.ts';
import './paper-page.ts';

export const papersSection: Section = {
  id: 'papers',
  title: 'Papers',
  about: 'The four papers behind this product. Run each experiment, and compare what it claims with what you measure.',

  cards: () => cardList(REVIEWS.map((review) => ({ ...review, href: `${CLASSROOM}/papers/${review.id}` }))),

  page([id = ''], workspace) {
    const review = REVIEWS.find((other) => other.id === id);
    if (!review) throw new InputError(`There is no paper called ${quote(id)}.`);
    return html`<f-paper .review=${review} .workspace=${workspace}></f-paper>`;
  },
};
