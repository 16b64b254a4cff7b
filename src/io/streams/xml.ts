import { SaxesParser } from 'saxes';
import { InputError } from '../../core/errors.ts';
import { checkDepth, fieldTooLong, LONGEST_FIELD } from '../limits.ts';

export interface Element {
  /** Without its namespace prefix. */
  name: string;
  attributes: Record<string, string | undefined>;
  line: number;
  /** The text directly inside it. It is whole once the element closes. */
  text: string;
}

/** `path` ends with the element's parent. */
export type XmlVisit = (element: Element, path: Element[]) => void;

/**
 * Streams an XML document. Entities that it defines itself are errors, so they cannot expand or fetch anything.
 * Only the elements in `holdText` keep their text. Any other's is the indentation of its children.
 */
export function xmlParser(format: string, holdText: string[], open: XmlVisit, close: XmlVisit) {
  const parser = new SaxesParser();
  const path: Element[] = [];
  let ended = false;
  let sinceTag = 0;
  function addText(text: string): void {
    const element = path.at(-1);
    if (element && holdText.includes(element.name) && (element.text += text).length > LONGEST_FIELD)
      throw fieldTooLong(parser.line);
  }
  parser.on('error', ({ message }) => {
    if (ended) throw new InputError(`The ${format} file is cut off. Save or download it again.`);
    throw new InputError(`This is not valid ${format}. Line ${parser.line}: ${message.replace(/^\d+:\d+: /, '')}`);
  });
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name: name.slice(name.indexOf(':') + 1), attributes, line: parser.line, text: '' };
    if (sinceTag > LONGEST_FIELD / 2 && Object.values(attributes).some(({ length }) => length > LONGEST_FIELD)) {
      throw fieldTooLong(parser.line);
    }
    sinceTag = 0;
    open(element, path);
    checkDepth(path.push(element), parser.line);
  });
  parser.on('closetag', () => close(path.pop()!, path));
  parser.on('text', addText);
  parser.on('cdata', addText);
  return {
    write(text: string) {
      if ((sinceTag += text.length) > 16 * LONGEST_FIELD) throw fieldTooLong(parser.line);
      // XML allows nothing before its declaration, but a pasted file often starts with a blank line.
      parser.write(parser.position === 0 ? text.trimStart() : text);
    },
    end() {
      ended = true;
      parser.close();
    },
  };
}
