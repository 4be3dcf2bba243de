import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { ALL, expectMarket, QUOTE_TIME } from '../market.test.data';
import { readQuotes } from '../read';
import { parquetRows } from './parquet';

/** Each column is its name, its type in the schema, and its values. */
function parquet(columns) {
  const schema = columns.map(([name, type]) => ({ name, repetition_type: 'OPTIONAL', ...type }));
  const columnData = columns.map(([name, , data]) => ({ name, data }));
  return new Uint8Array(
    parquetWriteBuffer({ columnData, schema: [{ name: 'root', num_children: schema.length }, ...schema] }),
  );
}

const stamp = (isAdjustedToUTC) => ({
  type: 'INT64',
  logical_type: { type: 'TIMESTAMP', isAdjustedToUTC, unit: 'MILLIS' },
});
const DATE = { type: 'INT32', converted_type: 'DATE' };

const chain = (timeType, time) =>
  parquet([
    ['quote_datetime', timeType, ALL.map(() => BigInt(Date.parse(time)))],
    ['expiry', DATE, ALL.map(({ expiry }) => new Date(expiry))],
    ['type', { type: 'BYTE_ARRAY', converted_type: 'UTF8' }, ALL.map(({ side }) => side)],
    ['strike', { type: 'INT64' }, ALL.map(({ strike }) => BigInt(strike))],
    ['bid', { type: 'FLOAT' }, ALL.map(({ bid }) => bid)],
    ['ask', { type: 'DOUBLE' }, ALL.map(({ ask }) => ask)],
  ]);

test.each([
  ['a moment', stamp(true), QUOTE_TIME],
  ['a time on the exchange’s clock', stamp(false), '2025-03-14T16:00Z'],
])('a Parquet file whose time stamp is %s reads as its market', async (_, type, time) => {
  expect((await expectMarket(chain(type, time))).surface.quoteTime).toBe(QUOTE_TIME);
});

test('short floats keep the digits that were meant, and a missing value is an empty cell', async () => {
  const rows = await parquetRows(parquet([['strike', { type: 'FLOAT' }, [102.1, null]]]));
  expect(rows).toEqual([['strike'], ['102.1'], ['']]);
});

test('a Parquet file that is cut short says so', async () => {
  await expect(readQuotes(chain(stamp(true), QUOTE_TIME).slice(0, -20))).rejects.toThrow('damaged or cut short');
});
