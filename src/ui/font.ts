import LATIN_EXTENDED from '@fontsource-variable/inter/files/inter-latin-ext-wght-normal.woff2';
import LATIN from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2';

/** The browser fetches a face when it first has to show one of its letters. Other scripts use the system's font. */
export function addFont(): void {
  const face = (url: string, unicodeRange: string) =>
    new FontFace('Inter', `url(${url})`, { weight: '100 900', display: 'swap', unicodeRange });
  document.fonts.add(face(LATIN_EXTENDED, 'U+100-2FF, U+1E00-1EFF, U+20A0-20C0'));
  document.fonts.add(face(LATIN, 'U+0-10FFFF'));
}
