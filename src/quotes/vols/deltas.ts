/** Turns vols by delta into vols by K/F. */
import { group } from 'd3-array';
import type { Side } from '../../market/surface';
import { bisect } from '../../math/bisect';
import { normalCdf, normalDensity } from '../../math/black';
import { type Chain, type Series, inPlay, midOf, type Quote } from '../chain/chain';
import type { QuoteOptions } from '../options';
import { deltaConventions, describeConventions } from './delta-conventions';
import { userYield } from './dividends';
import { fileForward, rateOf } from './stated';

/** A ln(K/F) beyond this comes from a vol or a term that is no real one. */
const FURTHEST = 50;

/** ln(K/F) of the option with this forward delta, or NaN where none has it. `deviation` is vol × √T. */
function logStrikeAt(side: Side, delta: number, deviation: number, adjusted: boolean): number {
  const sign = side === 'call' ? 1 : -1;
  const d = (k: number) => -k / deviation + (adjusted ? -deviation : deviation) / 2;
  const deltaAt = (k: number) => (adjusted ? Math.exp(k) : 1) * normalCdf(sign * d(k));
  // A call's adjusted delta rises with the strike before it falls, and the market means the higher strike.
  const isRising = (k: number) => side === 'call' && adjusted && deviation * normalCdf(d(k)) > normalDensity(d(k));
  const reach = deviation * (8 + deviation);
  const found = bisect((k) => sign * (deltaAt(k) - delta) > 0 || isRising(k), -reach, reach);
  return Math.abs(deltaAt(found) - delta) < 1e-6 ? found : NaN;
}

/**
 * A risk reversal is the call's vol less the put's, and a butterfly is their mean less the vol at the money. The first
 * becomes the call and the second the put, each with the spread at the money.
 */
function splitStrategies(quotes: readonly Quote[]): void {
  const byLabel = group(
    quotes,
    ({ delta }) => delta!.kind as string,
    ({ delta }) => delta!.delta,
  );
  const find = (kind: string, delta: number) => byLabel.get(kind)?.get(delta)?.[0];
  const atm = find('atm', 0.5) ?? find('plain', 0.5);
  const strategies = quotes.filter(({ delta }) => delta!.kind === 'risk-reversal' || delta!.kind === 'butterfly');
  const shifts = strategies.map(({ delta }) => {
    const [reversal, fly] = ['risk-reversal', 'butterfly'].map((kind) => find(kind, delta!.delta));
    return reversal && fly ? midOf(fly) + (delta!.kind === 'butterfly' ? -0.5 : 0.5) * midOf(reversal) : NaN;
  });
  strategies.forEach(
    (quote, i) => ([quote.bid, quote.ask] = [(atm?.bid ?? NaN) + shifts[i], (atm?.ask ?? NaN) + shifts[i]]),
  );
}

/** A smile that has a bare delta twice, and none above 50, runs through the puts and then the calls. */
function sidesOf(quotes: readonly Quote[], usual: Side): Side[] {
  const deltas = quotes.map(({ delta }) => delta!.delta);
  const isFolded = deltas.every((delta) => delta <= 0.5) && deltas.length > 2 && deltas[0] === deltas.at(-1);
  return quotes.map(({ delta, side }, i) => {
    if (delta!.kind !== 'plain') return delta!.kind === 'put' || delta!.kind === 'butterfly' ? 'put' : 'call';
    return side ?? (!isFolded ? usual : i < deltas.length / 2 ? 'put' : 'call');
  });
}

/** The dividend yield or foreign rate, by which a spot delta is smaller than a forward delta. NaN where unknown. */
function yieldOf(chain: Chain, series: Series, options: QuoteOptions): number {
  const implied = rateOf(series, options) - Math.log(fileForward(series) / chain.spot) / series.T;
  return userYield(options) ?? (Number.isNaN(series.yield) ? implied : series.yield);
}

export function placeDeltas(chain: Chain, options: QuoteOptions): void {
  const conventions = deltaConventions(chain, options);
  const { spotUntil, adjusted, atm } = conventions;
  // The straddle with no delta has ln(K/F) at half the total variance, or at minus that where deltas are adjusted.
  const atmShare = atm === 'forward' ? 0 : adjusted ? -0.5 : 0.5;
  const kinds = new Set<string>();
  let lacksYield = false;
  for (const series of chain.series.filter(({ T }) => T > 0)) {
    const quotes = series.quotes.filter(inPlay);
    splitStrategies(quotes);
    const sides = sidesOf(quotes, conventions.side);
    const hasBothSides = new Set(sides).size > 1;
    const q = series.T < spotUntil ? yieldOf(chain, series, options) : 0;
    lacksYield ||= Number.isNaN(q);
    quotes.forEach((quote, i) => {
      const { kind, delta } = quote.delta!;
      const deviation = midOf(quote) * Math.sqrt(series.T);
      const forwardDelta = delta * Math.exp((q || 0) * series.T);
      const k = kind === 'atm' ? atmShare * deviation ** 2 : logStrikeAt(sides[i], forwardDelta, deviation, adjusted);
      if (!quote.side) kinds.add(kind);
      if (!(deviation > 0 && Math.abs(k) < FURTHEST)) quote.dropped = 'no-value';
      else if (delta > 0.5 && quote.side && hasBothSides) quote.dropped = 'in-the-money';
      quote.strike = Math.exp(k);
    });
  }
  chain.assumptions.push(...describeConventions(conventions, kinds));
  if (lacksYield)
    chain.assumptions.push('Spot deltas need the dividend yield or foreign rate, and none is given: took 0%.');
}
