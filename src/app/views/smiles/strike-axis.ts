import memoize from 'memoize-one';
import { putDelta } from '../../../analytics/delta';
import { interpolate } from '../../../math/interpolate';
import type { AxisStyle } from '../../chart/scales';
import { plain } from '../../format';
import type { Preferences } from '../../state/preferences';
import type { ShownMarket, Expiry } from '../../workspace/shown-market';

export type StrikeAxis = Preferences['axis'];

export const AXIS_LABELS: Record<StrikeAxis, string> = {
  strike: 'Strike',
  moneyness: 'ln K/F',
  deviations: 'Std dev',
  delta: 'Delta',
};

export const AXIS_STYLES: Record<StrikeAxis, AxisStyle> = {
  strike: {},
  moneyness: {},
  deviations: { format: (z) => `${plain(z)}σ` },
  delta: {
    ticks: [0.5, 0.25, 0.75, 0.1, 0.9, 0.4, 0.6, 0.02, 0.98],
    format: (delta) =>
      delta === 0.5 ? '50Δ' : delta < 0.5 ? `${plain(100 * delta)}P` : `${plain(100 - 100 * delta)}C`,
  },
};

/** Where an expiry's quotes, its grid and its forward lie along the axis. */
export interface Positions {
  readonly quotes: Float64Array;
  readonly grid: Float64Array;
  readonly forward: number;
}

/** The median of each five neighbours, so that one outlying quote does not fold the delta axis over. */
function smoothed(vols: Float64Array): Float64Array {
  return vols.map((_, i) => {
    const reach = Math.min(2, i, vols.length - 1 - i);
    return vols.slice(i - reach, i + reach + 1).sort()[reach];
  });
}

/** Deviations and deltas come from the market's vols, never the model's, so that quotes stand still during a drag. */
function positionOf({ T, forward, deviation, logMoneyness, mid }: Expiry, axis: StrikeAxis): (k: number) => number {
  if (axis === 'strike') return (k) => forward * Math.exp(k);
  if (axis === 'moneyness') return (k) => k;
  if (axis === 'deviations') return (k) => k / deviation;
  const vols = smoothed(mid);
  const within = (k: number): number => Math.min(Math.max(k, logMoneyness[0]), logMoneyness.at(-1)!);
  return (k) => putDelta(k, interpolate(logMoneyness, vols, within(k)) * Math.sqrt(T));
}

export const positionsOf = memoize((shownMarket: ShownMarket, axis: StrikeAxis): Positions[] =>
  shownMarket.slices.map((expiry) => {
    const position = positionOf(expiry, axis);
    return { quotes: expiry.logMoneyness.map(position), grid: expiry.grid.map(position), forward: position(0) };
  }),
);
