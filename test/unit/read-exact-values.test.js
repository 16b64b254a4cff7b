import { expect, test } from 'vitest';
import { parquetOf } from '../support/containers.js';
import { read, triples } from '../support/data.js';

test.each([{ type: 'INT64' }, { type: 'FIXED_LEN_BYTE_ARRAY', type_length: 9 }, { type: 'BYTE_ARRAY' }])(
  "Parquet's decimals keep every digit: $type",
  async (stored) => {
    const decimal = { ...stored, converted_type: 'DECIMAL', precision: 18, repetition_type: 'OPTIONAL' };
    const schema = [
      { name: 'root', num_children: 3 },
      { name: 'user', ...decimal, scale: 0 },
      { name: 'item', ...decimal, scale: 2 },
      { name: 'rating', ...decimal, scale: 3 },
    ];
    const columns = { user: [10n ** 17n + 1n, 10n ** 17n + 2n, null], item: [700, 0.05, 1], rating: [-1.125, 4.5, 2] };
    const data = await read(parquetOf(columns, { schema }));
    expect(triples(data)).toEqual([
      ['100000000000000001', '700', -1.125],
      ['100000000000000002', '0.05', 4.5],
    ]);
    expect(data.rows.rejected).toBe(1);
  },
);

test.each([
  ['Weight', {}],
  ['calls', { columns: { weight: 'calls' } }],
])('a link in GEXF takes the default of %s, unless it has its own', async (title, options) => {
  const own = title === 'Weight' ? 'weight="3"/>' : '><attvalues><attvalue for="w" value="3"/></attvalues></edge>';
  const { graph } = await read(
    `<gexf><graph defaultedgetype="directed">
      <attributes class="edge"><attribute id="w" title="${title}" type="float"><default>7</default></attribute></attributes>
      <edges><edge source="a" target="b"/><edge source="b" target="c" ${own}</edges>
    </graph></gexf>`,
    options,
  );
  expect([...graph.outgoing.weights]).toEqual([7, 3]);
});
