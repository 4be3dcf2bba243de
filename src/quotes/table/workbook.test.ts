import { describe, expect, it } from 'vitest';
import { readPositionFile } from '../../book/read';
import { ALL, longTable } from '../market.test.data';
import { readQuotes } from '../read';
import { excelFile } from './workbook.test.data';

const HEADER = ['Quote date', 'Expiry', 'Type', 'Strike', 'Bid', 'Ask'];
const cellsOf = ({ expiry, side, strike, bid, ask }) => [
  { date: '2025-03-14T16:00', format: 'moment' },
  { date: expiry, format: 'date' },
  side,
  strike,
  +bid,
  +ask,
];
const ROWS = ALL.map(cellsOf);
const quotes = (change = (row) => row, more = {}) => ({
  name: 'Quotes',
  rows: [HEADER, ...ROWS.map(change)],
  ...more,
});
const firstOfExpiry = (i) => ALL[i].expiry !== ALL[i - 1]?.expiry;

const WORKBOOKS = {
  'dates and prices in the user’s own formats': [
    quotes((row, i) =>
      row
        .with(1, { date: ALL[i].expiry, format: 'longDate' })
        .with(4, { value: row[4], format: 'accounting' })
        .with(5, { value: row[5], format: 'red' }),
    ),
  ],
  'formulas, by their saved results': [
    quotes((row, i) =>
      row.with(2, { value: row[2], formula: `MID(H${i},13,1)` }).with(4, { value: row[4], formula: `F${i}-0.5` }),
    ),
  ],
  'numbers stored as text': [quotes((row) => row.with(3, ` ${row[3]}`).with(4, String(row[4])))],
  'a merged title, rich text and a table that starts at C4': [
    {
      name: 'Quotes',
      merges: ['A1:H1'],
      rows: [
        [{ runs: ['Option ', 'prices'] }],
        [],
        [],
        ...[HEADER.with(3, { runs: ['Str', 'ike'] }), ...ROWS].map((row) => [undefined, undefined, ...row]),
        [{ format: 'accounting' }],
      ],
    },
  ],
  'an expiry merged down its rows': [
    quotes((row, i) => (firstOfExpiry(i) ? row : row.with(1, { format: 'date' })), {
      merges: ['B2:B27', 'B28:B53', 'B54:B79'],
    }),
  ],
  'rows that a filter hides': [quotes(undefined, { hiddenRows: [3, 4, 5, 40] })],
  'a column of errors': [
    {
      name: 'Quotes',
      rows: [[...HEADER, 'Delta'], ...ROWS.map((row) => [...row, { error: '#NAME?', formula: 'BDP(A1)' }])],
    },
  ],
  'a chart, notes and a hidden sheet of lists beside the quotes': [
    { name: 'Chart1', isChart: true },
    { name: 'Notes', rows: [['Prices are from the close.']] },
    quotes(),
    { name: 'Lists', state: 'hidden', rows: [['C'], ['P']] },
  ],
};

describe('a workbook as a spreadsheet saves it', async () => {
  const plain = await readQuotes(longTable());

  it.each(Object.entries(WORKBOOKS))('reads like the plain table with %s', async (_, sheets) => {
    expect((await readQuotes(excelFile(sheets))).surface).toEqual(plain.surface);
  });

  it('counts days from 1904 where the workbook does', async () => {
    expect((await readQuotes(excelFile([quotes()], { date1904: true }))).surface).toEqual(plain.surface);
  });

  it('drops a quote whose price is an error, and counts it', async () => {
    const file = excelFile([quotes((row, i) => (i === 1 ? row.with(4, { error: '#N/A', formula: 'RTD(A1)' }) : row))]);
    const { surface, dropped } = await readQuotes(file);
    expect(dropped).toMatchObject({ 'zero-bid': 1 });
    expect(surface.slices.slice(1)).toEqual(plain.surface.slices.slice(1));
  });

  it('gives positions with dates, percentages and units as they are shown', async () => {
    const rows = [
      ['Kind', 'Quantity', 'Type', 'Strike', 'Expiry', 'Barrier', 'Knock', 'Rebate'],
      [
        'barrier',
        { value: -1500, format: 'lots' },
        'put',
        { value: 1, format: 'percent' },
        { date: '2025-06-27', format: 'longDate' },
        { value: 0.85, format: 'percent' },
        'down-in',
        { value: 0.02, format: 'percent' },
      ],
    ];
    const file = excelFile([{ name: 'Book', rows }]);
    const { positions, doubts } = await readPositionFile(file, { market: plain.surface });
    expect(positions).toMatchObject([{ quantity: -1500, strike: '100%', expiry: '2025-06-27', barrier: '85%' }]);
    expect(JSON.stringify(doubts)).toContain('which a workbook also saves for 2%');
  });
});
