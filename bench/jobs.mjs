/** What is timed, through the library and through the command line. */
import { atmVol, formulaQuotes, quoteFile } from '../e2e/market.mjs';

export const SIZES = [100, 5000, 50_000];

/** Generated quotes: 10 expiries for the smallest size and 50 otherwise, from two days to three years. */
export function quotesOf(size) {
  const expiries = size < 1000 ? 10 : 50;
  const days = Array.from({ length: expiries }, (_, i) => i + Math.round(2 * 550 ** (i / (expiries - 1))));
  return formulaQuotes({ days, strikes: size / expiries, from: -5, to: 2 });
}

export const csvOf = (size) =>
  quoteFile(
    'quotes.csv',
    quotesOf(size).map((quote, i) => ({ ...quote, strike: quote.strike + i * 1e-7 })),
  ).buffer;

/** 500 VIX quotes that roughly go with those. */
export function vixCsv() {
  const rows = Array.from({ length: 500 }, (_, i) => {
    const T = (10 + 28 * Math.floor(i / 50)) / 365;
    const [future, k] = [115 * atmVol(2 * T + 0.08), -0.3 + (i % 50) / 35];
    const mid = 0.45 * T ** -0.25 * (1 + 0.6 * k);
    return ['VIX', T, (future * Math.exp(k)).toFixed(2), future, mid - 0.02, mid + 0.02];
  });
  return ['root,T,strike,forward,bid_iv,ask_iv', ...rows].join('\n');
}

/** The days of a history. */
export const DAYS = 64;

/** So many calls and puts among those quotes, or a few exotics. */
export function positionsOf(count, held) {
  if (held === 'exotics') {
    const times = '3M 6M 9M 1Y';
    return [
      { kind: 'barrier', quantity: 1, expiry: '6M', type: 'put', strike: 4000, barrier: 3400, knock: 'down-out' },
      { kind: 'autocall', quantity: 1, times, trigger: 4000, coupon: 0.02, protection: 2800 },
      { kind: 'cliquet', quantity: 1, times, localFloor: -0.03, localCap: 0.03, globalFloor: 0 },
    ];
  }
  const quotes = quotesOf(5000);
  return Array.from({ length: count }, (_, i) => {
    const { T, strike } = quotes[(i * 37) % quotes.length];
    return { kind: held, quantity: (i % 7) - 3, expiry: T, type: i % 2 ? 'call' : 'put', strike };
  });
}

export function positionsCsv(positions) {
  const names = [...new Set(positions.flatMap(Object.keys))];
  return [names, ...positions.map((position) => names.map((name) => position[name]))].join('\n');
}

export const BARRIER = { kind: 'barrier', T: 1, type: 'put', strike: 1, barrier: 0.8, knock: 'down-out' };

export const CURVE = { kind: 'parametric', beta0: 0.05, beta1: -0.025, beta2: 0.01, tau1: 0.4, tau2: 0.05 };
export const paramsOf = (model) => Object.fromEntries(model.parameters.map(({ name, initial }) => [name, initial]));

/** A job is its kind with its settings. `sizes` limits one that is too slow for all of them. */
export function jobsFor(models) {
  const curves = (model) =>
    model.ownCurve ? [undefined] : ['adjusted', 'flat', 'piecewise', 'parametric', 'per-expiry', 'variance-swap'];
  return [
    { kind: 'read' },
    { kind: 'mark', sizes: [...SIZES, 500_000] },
    { kind: 'marked-vols', sizes: [5000, 1e6] },
    { kind: 'export' },
    ...['piecewise', 'parametric'].map((curve) => ({ kind: 'fit', model: 'rheston', curve, weights: 'equal' })),
    ...models.flatMap((model) => curves(model).map((curve) => ({ kind: 'fit', model: model.id, curve }))),
    ...['rheston+jumps', 'bergomi2f+jumps'].flatMap((model) => [
      { kind: 'fit', model, curve: 'adjusted' },
      { kind: 'price', model, pricer: 'network' },
    ]),
    ...['adjusted', 'parametric'].map((curve) => ({ kind: 'fit', model: 'rheston', curve, starts: 256 })),
    { kind: 'fit', model: 'rheston', curve: 'flat', pricer: 'exact', sizes: [5000] },
    { kind: 'bootstrap', model: 'rheston' },
    { kind: 'joint', model: 'pdv+jumps' },
    { kind: 'history', sizes: [100, 5000] },
    ...models.map(({ id }) => ({
      kind: 'price',
      model: id,
      pricer: 'network',
      sizes: id === 'rheston' ? [...SIZES, 1e6] : SIZES,
    })),
    ...models.map(({ id, cumulant }) => ({
      kind: 'price',
      model: id,
      pricer: 'exact',
      sizes: cumulant ? SIZES : [100],
    })),
    // A book's size is its positions, against 5,000 quotes.
    ...['european', 'american'].map((held) => ({ kind: 'book', held, sizes: [100, 1000, 20_000] })),
    { kind: 'book', held: 'exotics', sizes: [3] },
    { kind: 'leverage', sizes: [5000] },
    ...models.map(({ id }) => ({ kind: 'barrier', model: id, sizes: [1] })),
    { kind: 'local-vol', model: 'rheston' },
    { kind: 'arbitrage', model: 'rheston', sizes: [5000] },
  ];
}

export const nameOf = ({ kind, model, curve, weights, pricer, starts, held }) =>
  [kind, held, model, curve, weights, pricer, starts && `${starts} starts`].filter(Boolean).join(' ');
