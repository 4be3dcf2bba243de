import { expect, test } from 'vitest';
import { toCsv } from '../../export/csv';
import { DEFAULT_CLOCK } from '../../market/clock';
import { onlyUsed } from '../../market/limits';
import { ALL, longTable, occ, table } from '../../quotes/market.test.data';
import { readQuotes } from '../../quotes/read';
import { americanChain } from '../../quotes/vols/american/chain.test.data';
import { makeShownMarket } from '../workspace/shown-market';
import { quoteRecords, quoteTable } from './tables';
import { INDEX, VIX } from '../../testing/joint-market';
import { snapshotOf } from '../../timeline/read';
import { quoteCount } from '../../market/surface';
import { quotedRanges } from '../../surface/quoted';

/** 20 June 2025 is a third Friday, when SPX options settle at the open and SPXW options at the close. */
const MONTHLY = ALL.filter(({ expiry }) => expiry === '2025-06-27').map((option) => ({
  ...option,
  expiry: '2025-06-20',
}));
const FILES = {
  'a table of prices': longTable(),
  'morning and afternoon series of one day': table(
    'date,symbol,bid,ask',
    ['SPX', 'SPXW'].flatMap((root) => MONTHLY.map((option) => ({ ...option, root }))),
    (option) => ['2025-03-14', occ(option, option.root), option.bid, option.ask],
  ),
  'American options over dividends': americanChain({
    dividends: [
      [20, 0.6],
      [111, 0.6],
    ],
  }).file,
  'vols without dates': 'T,strike,forward,iv\n0.5,90,100,0.24\n0.5,100,100,0.2\n0.5,110,100,0.18\n1,100,101,0.21',
};

/** An export keeps ten digits, and not the options' prices. */
const essence = (market) =>
  JSON.parse(
    JSON.stringify(market, (key, value) =>
      key === 'contracts' ? value?.map(({ side }) => side) : typeof value === 'number' ? +value.toPrecision(6) : value,
    ),
  );

test.each(Object.keys(FILES))('the export of %s reads back as the same market, whatever the clock', async (name) => {
  const { surface } = await readQuotes(FILES[name]);
  const shownMarket = makeShownMarket(surface, { ...DEFAULT_CLOCK, trading: true });
  const smiles = shownMarket.slices.map(({ mid }) => ({ vols: mid.map((vol) => 1.1 * vol), exact: [] }));
  const used = shownMarket.slices.map(({ strikes }, i) => Uint8Array.from(strikes, (_, j) => i === 0 && j !== 1));
  const again = await readQuotes(
    toCsv(quoteTable(quoteRecords(shownMarket, used, { model: smiles, modelRanges: [] }))),
  );

  expect(essence(again.whole.surface)).toEqual(essence(surface));
  expect(essence(again.surface)).toEqual(essence(onlyUsed(surface, used)));
  expect(again.whole.excluded).toEqual(
    surface.slices.map(({ strikes }, i) => [...strikes].filter((_, j) => !used[i][j])),
  );
  expect(again.dropped).toEqual({ excluded: again.whole.excluded.flat().length });
});

test('the VIX is exported beside the index with its own exclusions, and reads back so', async () => {
  const recordsOf = (market) => {
    const used = market.slices.map(({ strikes }, i) => Uint8Array.from(strikes, (_, j) => i !== 1 || j !== 2));
    return quoteRecords(makeShownMarket(market, DEFAULT_CLOCK), used);
  };
  const text = toCsv(quoteTable(recordsOf({ ...INDEX, underlying: undefined }), recordsOf(VIX)));
  const { market, vix } = snapshotOf('again.csv', await readQuotes(text));
  expect([market, vix.market].map(quoteCount)).toEqual([INDEX, VIX].map(quoteCount));
  expect(vix.excluded.flat()).toEqual([VIX.slices[1].strikes[2]]);
});

test('a quote keeps its real prices, and says whose vol is extrapolated there', async () => {
  const { surface } = await readQuotes(longTable());
  const used = surface.slices.map(({ strikes }) => Uint8Array.from(strikes, (_, j) => j > 0));
  const marksRanges = quotedRanges(onlyUsed(surface, used));
  const [first, second] = quoteRecords(makeShownMarket(surface, DEFAULT_CLOCK), used, { marksRanges });
  const { bid, ask } = surface.slices[0].contracts[0];
  expect([first.quoted_as, first.extrapolated, second.extrapolated]).toEqual([`${bid} at ${ask}`, 'marks', undefined]);
});

test('a vol beside the bid and ask is their mid only if it is called so and lies between them', async () => {
  const midOf = async (heading, vol) =>
    (await readQuotes(`T,strike,forward,bid_iv,ask_iv,${heading}\n1,100,100,20,24,${vol}`)).surface.slices[0].mid[0];
  expect(await Promise.all([midOf('mid_iv', 23), midOf('mid_iv', 25), midOf('iv', 23)])).toEqual(
    [0.23, 0.22, 0.22].map((vol) => expect.closeTo(vol, 12)),
  );
});
