import { describe, expect, test } from 'vitest';
import * as smilefit from '../index';
import { quotesFrom, toCsv } from '../testing/markets';

const { calibrate, InputError, loadNetwork } = smilefit;
const network = await loadNetwork('rheston');
const [params, curve] = [
  { H: 0.12, nu: 0.4, rho: -0.65 },
  { kind: 'flat', level: 0.04 },
];
const surface = await quotesFrom(network, { params, curve }, { expiries: [0.02, 0.05, 0.1], halfSpread: 0.002 });
const marks = await smilefit.mark(network, surface);
const vols = smilefit.modelSurface(network, params, curve);
const [smile] = await vols.smiles([0.1]);
const strips = [{ T: 0.1, logMoneyness: [-0.1, 0] }];
const option = { type: 'call', strike: 100, T: 0.1, forward: 100, discount: 1 };
const clock = { weekendWeight: 0.1, events: [{ date: '2025-03-10', weight: 3 }] };
const tiny = { slices: [{ T: 0.1, forward: 100, strikes: [90, 100, 110], mid: [0.25, 0.2, 0.18] }] };
const day = {
  market: tiny,
  marks: {
    splines: marks.splines
      .slice(0, 1)
      .map(({ T, deviation, firstKnot, coefficients }) => ({ T, deviation, firstKnot, coefficients })),
  },
};

const setting = { model: 'rheston', params, curve };
const dated = (day) => ({
  market: { ...tiny, quoteTime: `2025-01-0${day}T16:00Z` },
  surface: smilefit.marksSurface(marks),
});
const pricing = { market: tiny, surface: smilefit.marksSurface(marks), network, setting, source: 'marks', mixing: 0.5 };
const few = { paths: 128, steps: 2, seed: 1 };

/** Sound arguments for each function, all of which it needs, and then its options. */
const CALLS = {
  applyLimits: [[tiny, { maxDays: 90 }]],
  atTheMoney: [[[-0.1, 0.1], [0.2, 0.2], 1]],
  blackPrice: [[0, 0.2]],
  bookProfits: [[pricing, [], [{ spot: 0.1, vol: 0.01, elapsed: 0.01 }]], few],
  explainProfit: [[{ ...pricing, ...dated(7) }, dated(6), []], few],
  modelRisk: [[pricing, [setting], []], few],
  readPositionFile: [
    ['type,strike,expiry,quantity\nput,100,1M,1'],
    { dateOrder: 'dmy', columns: { type: 'type' }, market: tiny },
  ],
  readPositions: [['type,strike,expiry,quantity\nput,100,1M,1']],
  repriceMarks: [[pricing], { paths: 128 }],
  suggestHedge: [[pricing, { total: (await smilefit.valueBook(pricing, [])).total, vegas: [] }]],
  valueBook: [[pricing, []], few],
  valueProduct: [[setting, { kind: 'no-touch', T: 0.1, lower: 0.9 }], few],
  bootstrap: [[network, tiny, { params, curve }], { draws: 2, curve: 'flat' }],
  calibrate: [[network, tiny], { curve: 'flat', weights: 'equal', fixed: { H: 0.1 }, seed: 2 }],
  calibrateMany: [[network, []], { curve: 'flat' }],
  carryAt: [[{ slices: [{ T: 0.1, forward: 100 }] }, 0.5]],
  dividendTable: [[{ exercise: 'american', slices: [{ T: 0.1, forward: 100, discount: 0.99 }] }]],
  cboeVix: [[tiny]],
  vixSmiles: [[setting, [{ T: 0.1, strikes: [20] }]]],
  changesBetween: [[day, day]],
  backtest: [[{ model: network, shape: network }, [{ market: dated(6).market }], { roll: 'straddle' }]],
  learnDynamics: [[network, [{ market: dated(6).market }]]],
  modelRatios: [[network, { params, curve }, [0.25]]],
  readTimeline: [[[]]],
  bookPositions: [[[], tiny]],
  readLevels: [['date,close\n2025-01-06,100']],
  fitTimeline: [[{ model: network, shape: network }, []], { curve: 'flat' }],
  quotesInUse: [[{ market: tiny }]],
  errorAt: [[network.file, params]],
  exactSurface: [[network.model, params, curve], { seed: 1 }],
  forwardVariance: [[curve, 1]],
  greeks: [[vols.price, option]],
  impliedDensity: [[smile, 0]],
  impliedDeviation: [[0, -3]],
  localVols: [[vols.smiles, strips]],
  logBlackPrice: [[0, 0.2]],
  mark: [[network, tiny], { clock }],
  marksSurface: [[day.marks]],
  misfitMeter: [[tiny]],
  modelArbitrage: [[network, params, curve]],
  modelById: [['heston']],
  modelSurface: [[network, params, curve]],
  loadNetwork: [['rheston']],
  priceByNetwork: [[network, params, curve, strips]],
  priceExactly: [[network.model, params, curve, strips], { paths: 1000 }],
  priceStrips: [[network, params, curve, strips]],
  quoteArbitrage: [[tiny]],
  readQuotes: [[toCsv(surface)], { dateOrder: 'dmy', rate: 0.04, columns: { T: 'years' } }],
  retime: [[tiny, (T) => 2 * T]],
  skewPowerLaw: [
    [
      [0.1, 1],
      [-1, -0.4],
    ],
  ],
  smileBands: [[network, [{ params, curve }], strips]],
  spotScenarios: [[vols.price, option, [-0.1]]],
  findEvents: [[tiny]],
  stripVarianceSwaps: [[tiny]],
  surfaceArbitrage: [[vols]],
  tenorFigures: [[vols]],
  tenorQuotes: [[vols.price, [0.1]]],
  totalVariance: [[curve, 1]],
  tradingTime: [[clock, '2025-03-07T16:00', 0.1]],
  varianceSwap: [[smile]],
  volGrids: [[tiny, vols.price, 'Model']],
  whatIfSurface: [[vols, vols, vols]],
};
/** These take what follows from a pricer's vols, which may be NaN. */
const PASSES_NAN = /^(atTheMoney|blackPrice|logBlackPrice|impliedDeviation|skewPowerLaw)\.1/;

/** Copies of a value that each have one fault, with its path. */
function* spoilt(value, path) {
  if (typeof value === 'number') {
    if (!PASSES_NAN.test(path)) yield [path, NaN];
    yield [path, String(value)];
  } else if (Array.isArray(value)) {
    for (const [at, bad] of value.length > 0 ? spoilt(value[0], path) : []) yield [at, value.with(0, bad)];
  } else if (value.constructor === Object && value !== network.file && value !== network.model && !value.vol) {
    for (const key in value) {
      if (typeof value[key] === 'function') continue;
      for (const [at, bad] of spoilt(value[key], `${path}.${key}`)) yield [at, { ...value, [key]: bad }];
    }
  } else if (typeof value === 'string' && path.split('.').length > 2)
    yield [path, value[0].toUpperCase() + value.slice(1) + '?'];
}

const failure = (job) =>
  (async () => job())().then(
    () => undefined,
    (error) => error,
  );

test('every exported function is tried', () => {
  const others = ['InputError', 'MODELS', 'Network', 'PRODUCTS', 'UnclearError', 'parseNetworkFile'];
  expect([...Object.keys(CALLS), ...others].sort()).toEqual(Object.keys(smilefit).sort());
});

describe.each(Object.entries(CALLS))('%s', (name, [needed, options]) => {
  const args = options ? [...needed, options] : needed;

  test('takes sound arguments, and refuses each missing, misspelt or non-numeric one', async () => {
    expect(await failure(() => smilefit[name](...args))).toBeUndefined();
    const faults = [
      ...needed.map((_, i) => [`${i} missing`, args.with(i, undefined)]),
      ...args.flatMap((arg, i) => [...spoilt(arg, `${name}.${i}`)].map(([at, bad]) => [at, args.with(i, bad)])),
      ...(options ? [['unknown option', [...needed, { ...options, colour: 1 }]]] : []),
    ];
    for (const [at, bad] of faults) expect(await failure(() => smilefit[name](...bad)), at).toBeInstanceOf(InputError);
  });
});

const withSlice = (changes) => ({ slices: [{ ...tiny.slices[0], ...changes }] });

test.each([
  [() => smilefit.greeks(vols.price, { ...option, type: 'Call' }), /option.type is "Call".*"call"\|"put"/],
  [() => smilefit.readQuotes('', { dateOrder: 'DMY' }), /options.dateOrder is "DMY".*"dmy"/],
  [() => calibrate(network, tiny, { weight: 'equal' }), /options: unrecognized key: "weight"/],
  [() => calibrate(loadNetwork('heston'), tiny), /network.*await loadNetwork/],
  [() => calibrate(network, withSlice({ mid: [0.2, 0.2] })), /slices\[0\].mid has 2 entries, but strikes has 3/],
  [() => calibrate(network, withSlice({ strikes: [110, 100, 90] })), /strikes must rise/],
  [() => calibrate(network, withSlice({ bid: [0.3, 0.1, 0.1], ask: [0.26, 0.3, 0.3] })), /bid\[0\] is 0.3, above/],
  [() => smilefit.applyLimits(tiny, { maxdays: 3 }), /"maxdays"/],
  [() => smilefit.retime(tiny, () => NaN), /timeOf\(0.1\) is NaN/],
  [() => smilefit.misfitMeter(tiny)([[0.2]]), /vols\[0\] has 1 entries/],
  [() => vols.price([{ T: 1 }]), /strips\[0\].logMoneyness is missing/],
  [() => network.smiles({ ...params, eta: 2 }, curve, [1]), /no "eta"/],
  [() => network.smiles(params, { ...curve, beta0: 0.09 }, [1]), /"beta0"/],
])('message %# names the field and the fault', async (job, message) => {
  expect((await failure(job)).message).toMatch(message);
});

test('a slice of mids in plain arrays fits as one with no spreads does', async () => {
  const mids = surface.slices.map(({ T, forward, strikes, mid }) => ({
    T,
    forward,
    strikes: [...strikes],
    mid: [...mid],
  }));
  const full = surface.slices.map((slice) => ({ ...slice, bid: slice.mid, ask: slice.mid }));
  expect((await calibrate(network, { slices: mids })).params).toEqual(
    (await calibrate(network, { slices: full })).params,
  );
});

test('a bad surface among many gives its error, and the others their fits', async () => {
  const results = await smilefit.calibrateMany(network, [withSlice({ forward: NaN }), surface], { curve: 'flat' });
  expect(results).toMatchObject([{ code: 'bad-quote' }, { stopReason: 'converged' }]);
});

test('Heston prices by its parameters, whatever curve comes with them', async () => {
  const heston = await loadNetwork('heston');
  const fit = await calibrate(heston, surface);
  const moved = { ...fit.params, v0: 2 * fit.params.v0 };
  const [{ vols: exact }] = await smilefit.priceExactly(heston.model, moved, undefined, strips);
  const [{ vols: learned }] = await smilefit.priceStrips(heston, moved, fit.curve, strips);
  expect(learned[1]).toBeCloseTo(exact[1], 3);
  expect(learned[1]).toBeGreaterThan(1.1 * smile.vol(0));
});
