/** Each expiry's forward, for a file of vols. Turns moneyness into strikes on the way. */
import { type Chain, percent } from '../chain/chain';
import { UnclearError } from '../errors';
import type { QuoteOptions } from '../options';
import { median } from '../statistics';
import { hasField, type Layout } from '../table/layout';
import { type Financing, paidBy } from '../../market/dividends';
import { grownForward, statedDividends, userYield } from './dividends';
import { fileForward, fillForwards, needsFutures, noteUnusedSpot, rateOf, userForwards } from './stated';

/** The price of an underlying that the file gives only relative to itself. */
const NOMINAL = 100;

const OF_SPOT = /spot|k ?\/ ?s|\bs ?\/ ?k/i;

function isForwardMoneyness(layout: Layout): boolean {
  if (hasField(layout, 'delta')) return true;
  const captions = layout.headings.filter((_, i) => !['forward', 'spot'].includes(layout.roles[i])).join(' ');
  if (OF_SPOT.test(captions)) return false;
  return (
    hasField(layout, 'log-moneyness') ||
    /(?:forward|fwd)\W*money|(?:to|of) (?:forward|fwd)|k ?\/ ?f|\bf ?\/ ?k|\bATMF\b(?!.vol)/i.test(captions)
  );
}

/** `relative` says that the strikes are ratios to the spot or the forward. */
export function forwardsFromVols(chain: Chain, relative: boolean, options: QuoteOptions): Financing[] {
  const { series, layout, assumptions } = chain;
  const given = userForwards(chain, options);
  const rates = series.map((each) => rateOf(each, options));
  const growths = series.map((each, i) => (rates[i] || 0) - (userYield(options) ?? (each.yield || 0)));
  const dividends = statedDividends(chain, options) ?? [];
  const listed = series.map(fileForward);
  const stated = listed.map((forward, i) => given[i] || forward);
  const hasForwards = stated.filter(Boolean).length > (chain.spot && !listed.some(Boolean) ? series.length - 1 : 0);
  const spot = chain.spot || (relative && !hasForwards ? NOMINAL : NaN);
  if (!hasForwards && !spot)
    throw new UnclearError('no-forward', 'The file gives vols by strike, but no forward or spot.', 'spot');

  if (!hasForwards && !relative && chain.underlying === 'VIX') throw needsFutures();

  const forwards = hasForwards
    ? fillForwards(chain, stated, median(growths))
    : series.map(
        ({ T }, i) => stated[i] || grownForward(spot, T, rates[i] || 0, (rates[i] || 0) - growths[i], dividends),
      );
  if (hasForwards && !relative) noteUnusedSpot(chain, options, 'the forwards are stated');
  if (!hasForwards) {
    const from = chain.spot ? `the spot of ${spot}` : `a nominal spot of ${spot}`;
    const growth = median(growths);
    assumptions.push(
      `The file gives no forwards: took ${from}, ${growth ? `growing at ${percent(growth)} a year` : 'with no interest or yield'}${dividends.length > 0 ? ', less the cash dividends' : ''}.`,
    );
  }
  // A number in a title that is nowhere near the forward is not the spot.
  const ofSpot = Math.abs(Math.log(spot / forwards[0])) < 0.1 + 0.3 * series[0].T && !isForwardMoneyness(layout);
  if (relative && !OF_SPOT.test(layout.headings.join(' ')) && !isForwardMoneyness(layout)) {
    assumptions.push(`Read moneyness as strike over ${ofSpot ? 'spot' : 'forward'}.`);
  }

  series.forEach(({ quotes }, i) => {
    for (const quote of quotes) {
      if (relative) quote.strike *= ofSpot ? spot : forwards[i];
      // A row with a forward of its own keeps its moneyness.
      else if (quote.forward > 0 && quote.forward !== listed[i] && !quote.side)
        quote.strike *= listed[i] / quote.forward;
    }
    quotes.sort((a, b) => a.strike - b.strike);
  });
  const early = chain.exercise === 'american' ? dividends : [];
  return series.map(({ T }, i) => ({ T, forward: forwards[i], rate: rates[i], dividends: paidBy(early, T) }));
}
