export const LIST_KINDS = ['new', 'again', 'any'] as const;
export type ListKind = (typeof LIST_KINDS)[number];

/** What a shop's lists leave out, unless they are told to include it. */
export const LEFT_OUT = ['returned', 'fees', 'stopped'] as const;
export type LeftOut = (typeof LEFT_OUT)[number];

/** What a visitor gets. A few picks say more of a taste than of what its owner will pick next. */
export const USUAL_PERSONAL = 0.5;
