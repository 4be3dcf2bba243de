import { expect, test } from 'vitest';
import { toCsv } from './csv';

test('text that a spreadsheet would run is escaped, and numbers stay numbers', () => {
  const csv = toCsv([['=1+1', '@cmd', '-2+3', 'a,b', -0.25, NaN, 0.1 + 0.2]]);
  expect(csv).toBe(`"'=1+1","'@cmd","'-2+3","a,b",-0.25,,0.3\r\n`);
});

test.each(['=1+1\nsecond line', '+A1\r\nB', ' =1+1', '\t=1'])('%j is escaped too', (note) =>
  expect(toCsv([[note]])).toBe(`"'${note}"\r\n`),
);
