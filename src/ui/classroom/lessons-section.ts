import { html } from 'lit';
import { InputError } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';
import { LESSONS } from './lessons/index.ts';
import { hashOf, readPosition } from './link.ts';
import { cardList } from './parts/cards.ts';
import type { Section } from './section.ts';
import './lesson-page.ts';

/** The two parts of a lesson share its number, as 5a and 5b. */
function numberOf(at: number): string {
  const number = LESSONS.slice(0, at + 1).filter(({ isSecondPart }) => !isSecondPart).length;
  return `${number}${LESSONS[at]!.isSecondPart ? 'b' : LESSONS[at + 1]?.isSecondPart ? 'a' : ''}`;
}

export const lessonsSection: Section = {
  id: 'lessons',
  title: 'Lessons',
  about: 'Each lesson runs the same code as the workspaces, on an example small enough to follow by hand.',

  cards: () =>
    cardList(
      LESSONS.map((lesson, at) => ({ ...lesson, href: hashOf(lesson), title: `${numberOf(at)}. ${lesson.title}` })),
    ),

  page([id = '', packed]) {
    const at = LESSONS.findIndex((lesson) => lesson.id === id);
    if (at < 0) throw new InputError(`There is no lesson called ${quote(id)}.`);
    const lesson = LESSONS[at]!;
    return html`<f-lesson
      .lesson=${lesson}
      .next=${LESSONS[at + 1]}
      .opening=${readPosition(lesson, packed)}
    ></f-lesson>`;
  },
};
