/** Tells the positions that belong on a chain from those on other underlyings. */
import { group, median } from 'd3-array';
import { commonName, indexUnder } from '../market/contract-sizes';
import { plainTicker } from '../market/exchanges';
import type { Market } from '../market/surface';
import { mayHaveVix } from '../market/vix';
import { tickerOf } from '../quotes/chain/underlyings';
import { spotOf } from './absurd';
import type { Position } from './position';
import { instrumentOf, strikePriceOf } from './symbols';

interface Exposure {
  /** Absent where the position names none. */
  readonly underlying?: string;
  /** A future is on its index as well. */
  readonly index?: string;
  readonly strike: number;
}

/** Where the quotes have no name, they may be of an underlying whose strikes lie within this factor of their spot. */
const NEAR = 2;

function exposureOf(position: Position, market: Market): Exposure {
  const instrument = position.symbol ? instrumentOf(String(position.symbol), market) : undefined;
  const root = instrument?.root ?? plainTicker(String(position.underlying ?? ''));
  const strike = instrument?.strike ?? strikePriceOf(position);
  if (!root || /^cash$/i.test(String(position.kind))) return { strike };
  const isFuture = instrument?.kind === 'future' || (position.expiry !== undefined && position.strike === undefined);
  return { underlying: commonName(tickerOf(root)), index: isFuture ? indexUnder(root) : undefined, strike };
}

/** The underlyings that nameless quotes could be of. */
function candidatesAmong(exposures: readonly Exposure[], market: Market): string[] {
  const spot = spotOf(market) ?? NaN;
  return [...group(exposures, ({ underlying }) => underlying)].flatMap(([name, members]) => {
    const ratio = median(members, ({ strike }) => strike)! / spot;
    return name && name !== 'VIX' && ratio > 1 / NEAR && ratio < NEAR ? [name] : [];
  });
}

export interface Placing {
  /** The quotes' own name, or the one underlying of the book that they can be of. */
  readonly underlying?: string;
  /** In step with the positions: the underlying of each that does not belong on the chain. */
  readonly others: readonly (string | undefined)[];
}

export function placeOnChain(positions: readonly Position[], market: Market): Placing {
  const exposures = positions.map((position) => exposureOf(position, market));
  const candidates = market.underlying ? [market.underlying] : candidatesAmong(exposures, market);
  const underlying = candidates.length === 1 ? candidates[0] : undefined;
  const chain = underlying && commonName(tickerOf(underlying));
  const belongs = (exposure: Exposure): boolean =>
    !exposure.underlying ||
    (exposure.underlying === 'VIX' && mayHaveVix({ ...market, underlying })) ||
    (chain !== undefined && [exposure.underlying, exposure.index].includes(chain));
  return { underlying, others: exposures.map((exposure) => (belongs(exposure) ? undefined : exposure.underlying)) };
}

/** For each position, why it is not valued on this chain, if it is on another underlying. */
export function otherUnderlyings(positions: readonly Position[], market: Market): (string | undefined)[] {
  const { underlying, others } = placeOnChain(positions, market);
  const reason = underlying
    ? `the quotes are of ${underlying}`
    : 'the quotes name no underlying, so name theirs if it is this one';
  return others.map((other) => other && `underlying is "${other}": ${reason}`);
}
