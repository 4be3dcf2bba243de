/** Small quote files of the kinds that the app's state treats differently. */
import { ALL, longTable, options, table } from '../../quotes/market.test.data';
import { snapshotsIn } from './page.test.data';

const chain = (root, date, items = ALL) =>
  table('root,quote_date,expiry,type,strike,bid,ask', items, (o) => [
    root,
    date,
    o.expiry,
    o.side,
    o.strike,
    o.bid,
    o.ask,
  ]);
const PUTS = ALL.filter(({ side }) => side === 'P');
const MONTHLY = options({ expiries: { '2025-04-17': 34, '2025-06-20': 98 }, count: 7, step: 0.04 });

const VIX_QUOTES = ['2025-04-16', '2025-05-21'].flatMap((expiry, i) =>
  [18, 20, 22, 25, 30].map((strike) => [expiry, strike, 22 + i, 0.7 - 0.1 * i + 0.5 * Math.log(strike / 22)]),
);
const vixOn = (date) =>
  table('root,quote_date,expiry,strike,forward,iv', VIX_QUOTES, (quote) => ['VIX', date, ...quote]);

const TEXTS = {
  spx: chain('SPXW', '2025-03-14'),
  nextDay: chain('SPXW', '2025-03-17'),
  week: ['10', '11', '12', '13'].map((day) => chain('SPXW', `2025-03-${day}`)).join('\n'),
  intraday: ['10:00', '13:00', '16:00'].map((time) => chain('SPXW', `2025-03-18 ${time}`)).join('\n'),
  vix: vixOn('2025-03-14'),
  nextVix: vixOn('2025-03-17'),
  ndx: chain('NDXP', '2025-03-14'),
  unnamed: longTable(),
  unnamedShare: longTable(options({ spot: 30 })),
  undated: table('T,strike,forward,iv', PUTS, (o) => [o.T, o.strike, o.forward, o.vol]),
  // Morning and afternoon series, to which a column of days / 365 gives one term.
  sameTerm: table(
    'root,quote_date,expiry,T,type,strike,forward,bid_iv,ask_iv',
    ['SPX', 'SPXW'].flatMap((root) => MONTHLY.map((o) => ({ ...o, root }))),
    (o) => [o.root, '2025-03-14', o.expiry, o.T, o.side, o.strike, o.forward, o.vol - 0.003, o.vol + 0.003],
  ),
};

/** Each file's snapshots. */
export const FILES = Object.fromEntries(
  await Promise.all(Object.entries(TEXTS).map(async ([name, text]) => [name, await snapshotsIn(`${name}.csv`, text)])),
);
