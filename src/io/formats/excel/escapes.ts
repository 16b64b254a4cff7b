/** Excel writes a character that XML cannot hold as `_x000B_`, and guards text that already looks so. */
// oxlint-disable-next-line no-control-regex
const NEEDS_CODE = /[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[\da-f]{4}_)/gi;

export const encodeControls = (text: string) =>
  text.replace(NEEDS_CODE, (letter) => `_x${letter.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`);

export const decodeControls = (text: string) =>
  text.includes('_x')
    ? text.replace(/_x([\da-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    : text;
