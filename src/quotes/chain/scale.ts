/** Puts strikes and vols in their natural units. */
import { InputError } from '../../errors';
import { isCurrencyPair } from '../../market/exchanges';
import { statedUnit } from '../cells/numbers';
import { UnclearError } from '../errors';
import { CHOICES, type QuoteOptions } from '../options';
import { median, quantile, spread } from '../statistics';
import { couldBeVols, sideOfPrices } from '../table/contents';
import { hasField, headingOf, type Layout } from '../table/layout';
import { type Chain, inPlay, midOf, percent, type Quote } from './chain';

/** The strike of a column headed ATM, until the others' unit is known. */
export const AT_THE_MONEY = Infinity;

/** Vendors write 0, −1, 0.00001 or 1,500% where they have no vol. */
const VOL_RANGE = [0.001, 10];
/** No market's typical vol is above 300%, or below 3% when written in percent. */
const LOWEST_PERCENT = 3;

/** Moneyness the other way up: S/K, ln(F/K), "spot over strike". */
const INVERSE = /(?<![a-z])(?:s0?|f|spot|forward|fwd) ?(?:[/_]|[ _](?:over|to)[ _]) ?(?:k|x|strike)(?![a-z]| rel)/i;

const sampleOf = (chain: Chain) => spread(chain.quotes, 2000).filter(({ dropped }) => dropped !== 'unreadable');

/** What the user says, or the heading of the vols, or a title such as "Implied vols in percent". */
function statedVolUnit({ layout, quoting, captions }: Chain, { volUnit }: QuoteOptions): number | undefined {
  if (volUnit) return volUnit === 'percent' ? 0.01 : 1;
  const caption = /(?:\bvol\w*|\biv)\W{1,3}(?:in )?(?:%|per ?cent|decimals?)(?! ?(?:of|money|strike))/i.exec(
    captions,
  )?.[0];
  return (
    (layout.roles.includes('matrix') ? undefined : statedUnit(headingOf(layout, quoting[0]))) ??
    statedUnit(caption ?? '')
  );
}

export function scaleVols(chain: Chain, options: QuoteOptions): void {
  const bare = chain.quotes.filter(({ inPercent }) => !inPercent);
  const outright = spread(bare, 2000).filter(({ delta }) => !delta || !/reversal|butterfly/.test(delta.kind));
  const typical = median(outright.map(midOf).filter((vol) => vol > VOL_RANGE[0]));
  const stated = statedVolUnit(chain, options);
  const shown = +typical.toPrecision(3);
  // A spreadsheet that shows 20% under the heading "IV (%)" saves it as 0.2.
  if (stated === 0.01 && !options.volUnit && typical < (chain.exchange.onFutures ? LOWEST_PERCENT : 0.5)) {
    const message = `The vols are said to be in percent, but a typical one is ${shown}, which could mean ${percent(typical)}.`;
    throw new UnclearError('ambiguous-vols', message, 'volUnit', CHOICES.volUnit);
  }
  const unit = stated ?? (typical > (isCurrencyPair(chain.underlying) ? 1 : LOWEST_PERCENT) ? 0.01 : 1);
  if (!stated && typical > 1)
    chain.assumptions.push(`The vols name no unit: read ${shown} as ${percent(unit * shown)}.`);
  if (unit !== 1) for (const quote of bare) [quote.bid, quote.ask] = [quote.bid / (1 / unit), quote.ask / (1 / unit)];
}

export const isPlaceholder = (vol: number): boolean => vol > VOL_RANGE[1] || (vol > 0 && vol < VOL_RANGE[0]);

export function dropPlaceholders({ quotes }: Chain): void {
  for (const quote of quotes)
    if (quote.series && quote.series.T > 0 && isPlaceholder(midOf(quote))) quote.dropped ??= 'no-value';
}

/** A matrix does not say what its numbers are. */
export function checkMatrix(chain: Chain, relative: boolean): void {
  const levels = sampleOf(chain).map(({ strike }) => strike);
  const runsLikeDeltas = relative && quantile(levels, 0) <= 0.25 && quantile(levels, 1) < 1;
  if (runsLikeDeltas) {
    throw new InputError(
      'delta-matrix',
      'The labels of the matrix are too low for moneyness. If they are deltas, write "Delta" in its corner cell.',
    );
  }
  const smiles = chain.series.map(({ quotes }) => quotes.filter(inPlay).map(midOf));
  const steep = (smile: number[]) => sideOfPrices(smile) && Math.max(...smile) > 8 * Math.min(...smile);
  if (smiles.filter((smile) => steep(smile) || !couldBeVols(smile)).length > smiles.length / 2) {
    throw new UnclearError(
      'not-vols',
      'The matrix seems to hold prices, and only a matrix of vols can be read. List prices one to a row.',
      'columns',
    );
  }
}

/** How fast prices change with the strike at their steepest: near 1 where both are in the same unit. */
export function steepestSlope(chain: Chain): number {
  const slopes = spread(chain.series, 8).flatMap(({ quotes }) =>
    ['call', 'put'].flatMap((side) => {
      const line = quotes.filter((quote) => inPlay(quote) && quote.side === side);
      return line.slice(1).map((quote, i) => Math.abs(midOf(quote) - midOf(line[i])) / (quote.strike - line[i].strike));
    }),
  );
  return quantile(slopes, 0.9);
}

/** OptionMetrics writes strikes in thousandths. Users often divide them and keep the heading, so the numbers decide. */
export function scaleStrikes(chain: Chain, inPrices: boolean): void {
  const sample = sampleOf(chain);
  const ratio = median(sample.map(({ strike, forward, spot }) => strike / (forward || spot)));
  const slope = inPrices ? steepestSlope(chain) : NaN;
  const tooHigh = Number.isNaN(ratio) ? slope > 1e-4 && slope < 0.002 : ratio > 300 && ratio < 3000;
  if (!tooHigh || !hasField(chain.layout, 'strike', 'name') || !sample.every(({ strike }) => strike % 10 === 0)) return;
  for (const quote of chain.quotes) quote.strike /= 1000;
  chain.assumptions.push('The strikes are a thousand times too large for the quotes: divided them by 1,000.');
}

/** Whether the strikes are ratios to the spot or forward. Bare numbers are, where they cannot be cash. */
function isRelative(sample: readonly Quote[], layout: Layout, level: number): boolean {
  if (!hasField(layout, 'strike', 'contract', 'name')) return true;
  const isMatrix = layout.roles.includes('matrix');
  const strikes = sample.map(({ strike }) => strike);
  const [low, high] = [quantile(strikes, 0), quantile(strikes, 1)];
  if (level ? !isMatrix || (level >= low && level <= high) : sample.some(({ side }) => side)) return false;
  return (
    (low < 1 && high > 1 && high < 5) || (isMatrix && strikes.includes(100) && low < 100 && high > 100 && high <= 400)
  );
}

/** Turns moneyness, in whichever form, into K/F or K/S. Returns false, and does nothing, for cash strikes. */
export function scaleMoneyness(chain: Chain, givenLevel: number | undefined): boolean {
  const { layout } = chain;
  const sample = sampleOf(chain);
  const relative = isRelative(sample, layout, givenLevel ?? median(sample.map(({ forward, spot }) => spot || forward)));
  if (relative) {
    const values = sample.map(({ strike }) => strike);
    const isLog = hasField(layout, 'log-moneyness');
    const isInverse = INVERSE.test(chain.captions);
    // A percent sign in a cell has been read already, and a matrix's corner may be speaking of its vols.
    const heading = layout.roles.includes('matrix') ? '' : headingOf(layout, isLog ? 'log-moneyness' : 'moneyness');
    const widest = quantile(values.map(Math.abs), 0.9);
    const unit = widest >= 5 || (statedUnit(heading) === 0.01 && widest >= 1.5 && quantile(values, 0) <= 0) ? 100 : 1;
    // -10%, ATM, +10% are distances from the money.
    const origin = quantile(values, 0) <= 0 ? 1 : 0;
    for (const quote of chain.quotes) {
      const value = quote.strike / unit;
      const ratio = value === AT_THE_MONEY ? 1 : isLog ? Math.exp(value) : origin + value;
      quote.strike = isInverse ? 1 / ratio : ratio;
    }
  }
  for (const quote of chain.quotes) if (!(quote.strike > 0 && quote.strike < Infinity)) quote.dropped = 'unreadable';
  return relative;
}
