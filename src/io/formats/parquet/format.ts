import { defineFormat } from '../format.ts';

export const parquet = defineFormat({
  name: 'Parquet',
  // The fifth byte is one that no text has.
  magic: /^PAR1[^\t\n\r -~]/,
  extensions: ['parquet', 'pq'],
  list: async (file: Blob) => [
    { name: '', size: file.size, open: async () => (await import('./open.ts')).openParquet(file) },
  ],
});
