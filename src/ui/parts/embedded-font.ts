import LATIN from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline';

/** For figures and reports, which must look the same away from the page. */
export const EMBEDDED_FONT = `@font-face { font-family: Inter; font-weight: 100 900; src: url(${LATIN}) }`;
