import { InputError } from '../../../core/errors.ts';
import { LONGEST_FIELD, MOST_HELD_BYTES } from '../../limits.ts';
import { type Bytes, damaged } from '../../streams/bytes.ts';
import { textPieces } from '../../streams/text.ts';
import { type Element, xmlParser } from '../../streams/xml.ts';
import { toCell } from '../delimited/grid.ts';
import { decodeControls } from './escapes.ts';

/** Whether a closed element is a run of a cell's text, and not the hint to how it is pronounced. */
export const isTextRun = ({ name }: Element, path: Element[]) => name === 't' && path.at(-1)?.name !== 'rPh';

/** The texts that a workbook's cells refer to by number. They are read only as far as needed, which makes a preview quick. */
export class SharedStrings {
  private readonly texts: string[] = [];
  private readonly reading;
  /** Kept, so that a fault is told to each sheet that meets it. */
  private step?: Promise<IteratorResult<void>>;

  constructor(bytes?: Bytes) {
    this.reading = this.read(bytes);
  }

  /** Reads on until there is a text with this number. With none, reads to the end, where the checksum is. */
  async load(index = Infinity): Promise<void> {
    while (index >= this.texts.length && !(await this.step)?.done) await (this.step = this.reading.next());
  }

  at(index: number): string {
    const text = this.texts[index];
    if (text === undefined) throw damaged('workbook');
    return text;
  }

  private async *read(bytes?: Bytes): AsyncGenerator<void> {
    if (!bytes) return;
    if (bytes.size > MOST_HELD_BYTES)
      throw new InputError('The workbook holds more than 400 MB of text, which is the limit. Save the sheet as CSV.');
    let text = '';
    const parser = xmlParser(
      'Excel',
      ['t'],
      () => {},
      (element, path) => {
        if (isTextRun(element, path)) text += element.text;
        if (text.length > LONGEST_FIELD) throw new InputError('A cell holds more than 1 MB, which is the limit.');
        if (element.name !== 'si') return;
        this.texts.push(toCell(decodeControls(text)));
        text = '';
      },
    );
    for await (const piece of textPieces(bytes)) yield parser.write(piece);
    parser.end();
  }
}
