/** What is timed, through the library and through the command line. */
import { formulaQuotes, quoteFile } from '../e2e/market.mjs';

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
    { kind: 'fit', model: 'rheston', curve: 'parametric', starts: 256, sizes: [5000] },
    { kind: 'fit', model: 'rheston', curve: 'flat', pricer: 'exact', sizes: [5000] },
    { kind: 'bootstrap', model: 'rheston', sizes: [100, 5000] },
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
    { kind: 'local-vol', model: 'rheston' },
    { kind: 'arbitrage', model: 'rheston', sizes: [5000] },
  ];
}

export const nameOf = ({ kind, model, curve, weights, pricer, starts }) =>
  [kind, model, curve, weights, pricer, starts && `${starts} starts`].filter(Boolean).join(' ');
