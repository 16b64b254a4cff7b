import type { Bytes } from '../../streams/bytes.ts';
import { defineFormat } from '../format.ts';

export const excel = defineFormat({
  name: 'Excel',
  entry: '[Content_Types].xml',
  extensions: ['xlsx', 'xlsm'],
  list: async (files: Map<string, Bytes>) => (await import('./workbook.ts')).listSheets(files),
});
