import { expect, test } from 'vitest';
import { toCsv } from '../../export/csv';
import { flatPricing } from '../book.test.data';
import { bookTable } from '../table';
import { valueBook } from '../value';
import { readPositions } from '.';
import { read, tradesIn, tradesOf } from './read.test.data';

const BARRIER = {
  size: 10,
  kind: 'barrier',
  type: 'put',
  strike: 5000,
  barrier: 4250,
  knock: 'down-in',
  expiry: '2025-10-31',
};

test.each([
  'kind,quantity,type,strike,expiry,barrier,knock\nbarrier,10,put,100%,2025-10-31,85%,down-in',
  'Quantity,Type,Strike,Expiry,Barrier Level,Barrier Type\n10,put,5000,31 Oct 2025,"4,250.00",Down-and-In',
  'Units;Product;Strike (%);Maturity;Barrier (% of initial)\n10;Down & In Put;100;31.10.2025;85,0',
  'Qty,Option Type,Strike,Expiry,KI Level,KO Level,Style,Trader,Premium\n10,Put,5000,2025-10-31,4250,0,European,A1,120.5',
  'Qty,Product,C/P,Strike,Expiry,Barrier,Direction,In/Out,Participation\n10,Barrier option,P,5000,2025-10-31,4250,Down,In,100%',
  'Term sheet\nProduct,Knock-in put\nQuantity,10\nStrike,100%\nBarrier,85%\nMaturity date,"October 31, 2025"',
])('%j is one barrier option', async (text) => expect(await tradesIn(text)).toEqual([BARRIER]));

const TIMES = ['2025-08-05', '2025-11-05', '2026-02-05', '2026-05-05'];
const NOTE = {
  size: -1.5e6,
  kind: 'autocall',
  times: TIMES,
  trigger: [5000, 4875, 4500, 4250],
  coupon: 0.025,
  protection: 3500,
  couponBarrier: 4000,
  memory: 'yes',
  reference: 5000,
};

test.each([
  `kind,quantity,times,trigger,coupon,protection,couponBarrier,memory\nautocall,-1500000,${TIMES.join(' ')},5000 4875 4500 4250,0.025,3500,4000,yes`,
  'Structure,Side,Notional,Observation dates,Autocall levels,Coupon (%),KI barrier,Coupon barrier,Memory coupon\n' +
    'Phoenix,Sold,USD 1.5m,"5 Aug 2025, 5 Nov 2025, 5 Feb 2026, 5 May 2026",100% / 97.5% / 90% / 85%,2.5,70%,80%,Y',
  'Nominal;Observation dates;Trigger;Kupon;Protection;Coupon trigger;Memory\n' +
    '-1.500.000;05.08.2025 05.11.2025 05.02.2026 05.05.2026;100% 97,5% 90% 85%;2,5 %;70%;80%;TRUE',
  'Product,Qty,Denomination,Frequency,Maturity,Trigger 1,Trigger 2,Trigger 3,Trigger 4,Coupon,Barrier,Coupon Barrier,Memory,ISIN\n' +
    'Autocallable,-1500,1000,Quarterly,2026-05-05,100%,97.5%,90%,85%,2.5%,70%,80%,yes,XS0000000001',
  JSON.stringify([{ ...NOTE, size: undefined, quantity: -1.5e6 }]),
])('%j is one note', async (text) => expect(await tradesIn(text)).toEqual([NOTE]));

test.each([
  [
    'product,vega notional,strike,expiry\nVariance swap,100k,20%,6M',
    { kind: 'variance-swap', size: 25e6, strike: 0.2 },
  ],
  ['product,variance notional,strike,expiry\nVar swap,2500,20%,6M', { kind: 'variance-swap', size: 25e6 }],
  ['product,vega notional,strike,expiry\nVol swap,100k,20%,6M', { kind: 'vol-swap', size: 1e7 }],
  ['product,qty,payout,strike,expiry\nDigital call,3,1000,102%,6M', { kind: 'digital', type: 'call', size: 3000 }],
  ['product,notional,barrier,expiry\nOne touch,1m,110%,6M', { kind: 'one-touch', upper: 5500, size: 1e6 }],
  ['qty,type,strike,fixing dates\n1,call,100%,monthly for 3 months', { kind: 'asian' }],
])('%j', async (text, wanted) => expect(await tradesIn(text)).toMatchObject([wanted]));

test('a term sheet’s strike date is the day that its levels and tenors count from', async () => {
  const { positions } = await read(
    'Product,Notional,Strike date,Initial level,Frequency,Tenor,Coupon\nAutocall,1m,14 Apr 2025,4900,Quarterly,2Y,2%',
  );
  expect(positions).toMatchObject([{ traded: '2025-04-14', reference: 4900, times: 'Quarterly', expiry: '2Y' }]);
});

const OPTION = 'barrier,1,call,5000,2025-10-31,4750,down-out';
const withColumn = (heading, cell) => `kind,quantity,type,strike,expiry,barrier,knock,${heading}\n${OPTION},${cell}`;

test.each([
  ['participation', '2'],
  ['Upside', '150%'],
  ['Window end', '2025-07-01'],
  ['Barrier monitoring', 'Close'],
  ['Feature', 'Lookback'],
  ['Notional', '1000000'],
  ['Exercise', 'American'],
  ['Barrier style', 'European'],
  ['Status', 'Knocked out'],
  ['coupon', '0.02'],
])('%s of %s could change the value, and is refused by name', async (heading, cell) => {
  const text = withColumn(heading, cell);
  expect((await tradesIn(text))[0]).toMatch(new RegExp(heading, 'i'));
  expect(await tradesIn(text, { columns: { [heading]: 'ignore' } })).toMatchObject([{ kind: 'barrier' }]);
});

test.each([
  ['Counterparty', 'Bank 7'],
  ['Trade ID', '10432'],
  ['MTM', '205.3'],
  ['Notional', '5000'],
  ['Colour', 'blue'],
])('%s of %s is passed over and listed', async (heading, cell) => {
  const { positions, passedOver } = await read(withColumn(heading, cell));
  expect(tradesOf(positions)).toMatchObject([{ kind: 'barrier', size: 1 }]);
  expect(passedOver).toEqual([heading]);
});

test.each([
  ['kind,quantity,times,trigger,Coupon p.a.,protection\nautocall,1,quarterly for 1Y,100%,8%,70%', 'Coupon p.a.'],
  ['kind,quantity,times,trigger,coupon,protection\nautocall,1,quarterly for 1Y,100%,2.5,70%', 'that is 250%'],
  ['kind,quantity,times,trigger,coupon,protection\nautocall,1,quarterly for 1Y,100,2%,70', 'absurd'],
  [
    'kind,quantity,notional,times,coupon,protection\nautocall,20,1000000,quarterly for 1Y,2%,70%',
    'one unit or of all 20',
  ],
  ['kind,notional,strike,expiry\nvariance-swap,100000,20%,6M', 'vega notional'],
  ['product,quantity,type,strike,expiry\nChooser,1,put,5000,6M', 'product is "Chooser"'],
])('%j is refused', async (text, fault) => expect((await tradesIn(text))[0]).toContain(fault));

test('an exported book reads back as the same positions, and its text stays text', async () => {
  const pricing = await flatPricing();
  const positions = [
    {
      kind: 'european',
      quantity: -3,
      multiplier: 100,
      type: 'put',
      strike: 97.5,
      expiry: pricing.market.slices[1].expiry,
      note: '=1+1\nand more',
    },
    { symbol: 'XYZ260106C00110000', quantity: 2, tradePrice: 1.125 },
    { type: 'put', strike: 95, expiry: '2025-02-21', quantity: 0 },
    { kind: 'Variance swap', quantity: 1e4, expiry: '2025-07-18', strike: '20%' },
    {
      kind: 'autocall',
      quantity: 1,
      times: 'quarterly for a year',
      trigger: '100% 95% 90% 85%',
      coupon: 0.02,
      protection: '70%',
    },
    { kind: 'asian', quantity: 'many', unread: 'gearing is "2"' },
  ];
  const text = toCsv(bookTable(positions, await valueBook(pricing, positions, { paths: 1024, steps: 4 })));
  expect(text).toContain(`"'=1+1`);
  expect(await readPositions(text)).toEqual(positions);
});
