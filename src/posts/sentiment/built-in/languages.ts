/** The languages that the built-in model reads, by their ISO 639-1 codes. A text's language is stored as its place here. */
export const LANGUAGES = ['en', 'fr', 'de', 'it', 'pt', 'es', 'ar'] as const;

export type Language = (typeof LANGUAGES)[number];

export const languageName = (code: string) => new Intl.DisplayNames('en', { type: 'language' }).of(code)!;
