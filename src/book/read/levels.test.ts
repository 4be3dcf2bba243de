import { expect, test } from 'vitest';
import { readLevels } from './levels';

const RANGES = [
  { date: '2025-05-05', open: 5010.5, high: 5050, low: 4990, close: 5000.25 },
  { date: '2025-05-06', open: 5000, high: 5020, low: 4840, close: 4900 },
  { date: '2025-05-07', open: 4900, high: 4960, low: 4880, close: 4950 },
];
const lines = (write) => RANGES.map((day, i) => write(day, i + 5)).join('\n');
const grouped = (price) => `"${price.toLocaleString('en-US', { minimumFractionDigits: 2 })}"`;
const german = (price) => price.toLocaleString('de-DE');

test.each([
  [
    'Yahoo',
    `Date,Open,High,Low,Close,Adj Close,Volume\n${lines((d) => [d.date, d.open, d.high, d.low, d.close, 1, 42000].join())}\n2025-05-08,null,null,null,null,null,null`,
  ],
  [
    'yfinance',
    `Price,Close,High,Low,Open\nTicker,^GSPC,^GSPC,^GSPC,^GSPC\nDate,,,,\n${lines((d) => [`${d.date} 00:00:00-04:00`, d.close, d.high, d.low, d.open].join())}`,
  ],
  [
    'Stooq',
    `<TICKER>,<PER>,<DATE>,<TIME>,<OPEN>,<HIGH>,<LOW>,<CLOSE>\n${lines((d, day) => ['^SPX,D', `2025050${day},000000`, d.open, d.high, d.low, d.close].join())}`,
  ],
  [
    'a site that puts the latest first',
    `S&P 500\nDate,Price,Open,High,Low,Change %\n${lines((d, day) =>
      [`05/0${day}/2025`, ...[d.close, d.open, d.high, d.low].map(grouped), '1%'].join(),
    )
      .split('\n')
      .reverse()
      .join('\n')}`,
  ],
  [
    'a German spreadsheet',
    `Datum;Eröffnung;Hoch;Tief;Schlusskurs\n${lines((d, day) => [`0${day}.05.2025`, ...[d.open, d.high, d.low, d.close].map(german)].join(';'))}`,
  ],
  ['JSON', JSON.stringify({ symbol: 'SPX', history: RANGES })],
])('reads the levels that %s saves', async (_, text) => expect(await readLevels(text)).toEqual(RANGES));

test.each(['DATE,SPX\n', 'observation_date,SP500\n', ''])('a lone column under %j is the close', async (header) =>
  expect(await readLevels(header + lines((d) => `${d.date},${d.close}`))).toEqual(
    RANGES.map(({ date, close }) => ({ date, close })),
  ),
);

test.each([
  ['date,SPX,NDX\n2025-05-05,5000,20000', 'one column headed close'],
  ['date,adj close\n2025-05-05,5000', 'one column headed close'],
  ['date,close\n2025-05-05,5000\n2025-05-05,5001', 'Row 3 is a second close'],
  ['date,close\n2025-05-05,5000\n2025-05-06,5,001', 'Row 3 has more cells'],
  ['date,close\n2025-05-05,5000\n2025-05-32,5001', 'Row 3: "2025-05-32" is no date'],
  ['date,close\n2025-05-05,5000\n2025-05-06,high', 'Row 3: the close is "high"'],
  ['date,close,high,low\n2025-05-05,5000,4000,5100', 'outside the low and the high'],
  ['date,close\n05/06/2025,5000', 'could be 2025-06-05 or 2025-05-06'],
  ['date;close\n2025-05-05;5.000', 'decimal mark'],
  ['symbol,quantity\nSPX,3', 'no table of daily levels'],
])('%j is refused', (text, message) => expect(readLevels(text)).rejects.toThrow(message));
