/** A valued book as a table. Its first columns are the positions, so `readPositions` reads it back. */
import type { Cell } from '../text-table';
import { FIELDS, listIn, type Position } from './position';
import { SHOWN_RISKS } from './risks/risk';
import type { BookValue } from './rows';

const ORDER = ['kind', 'symbol', 'underlying', 'quantity', 'multiplier', ...FIELDS.keys(), 'note'];

export function bookTable(positions: readonly Position[], { rows }: BookValue): Cell[][] {
  const names = [...new Set([...ORDER, ...positions.flatMap(Object.keys)])].filter(
    (name) => name === 'kind' || name === 'quantity' || positions.some((position) => position[name] !== undefined),
  );
  const cellOf = (value: Position[string]): Cell => (typeof value === 'object' ? listIn(value).join(' ') : value);
  return [
    [
      ...names,
      'price',
      'priceError',
      'vol',
      'bid',
      'ask',
      ...SHOWN_RISKS.map(({ name, unit }) => (unit < 1 ? `${name}PerPoint` : name)),
      'status',
      'cash',
      'profit',
      'terms',
      'remarks',
      'fault',
    ],
    ...rows.map(({ price, error, vol, quote, risk, status, cash, profit, description, notes, fault }, i) => [
      ...names.map((name) => cellOf(positions[i][name])),
      ...[
        price,
        error,
        vol,
        quote?.bid,
        quote?.ask,
        ...SHOWN_RISKS.map(({ name, unit }) => risk && unit * risk[name]),
        status,
        cash,
        profit,
        description,
        notes?.join(' '),
        fault,
      ],
    ]),
  ];
}
