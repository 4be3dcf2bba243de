/** Each quote beside its mark and the model's vol. */
import { premium } from '../../../analytics/greeks';
import { sideOf } from '../../../analytics/listed';
import type { ShownMarket, Expiry } from '../../workspace/shown-market';
import type { Frame, MarksFrame } from '../../workspace/frame';
import { isQuoted } from '../../../surface/quoted';
import type { Quoted } from '../../state/quoted';

export interface QuoteRow {
  readonly slice: number;
  readonly index: number;
  readonly expiry: Expiry;
  readonly strike: number;
  readonly mark: number;
  readonly model: number;
  /** Whether each rests on quotes here. */
  readonly isMarkQuoted: boolean;
  readonly isModelQuoted: boolean;
}

export function rowsOf(
  shownMarket: ShownMarket,
  marks: MarksFrame | undefined,
  model: Frame | undefined,
  quoted: Record<'marks' | 'model', Quoted>,
): QuoteRow[] {
  return shownMarket.slices.flatMap((expiry, slice) =>
    Array.from(expiry.strikes, (strike, index) => ({
      slice,
      index,
      expiry,
      strike,
      mark: marks?.smiles[slice].vols[index] ?? NaN,
      model: model?.smiles[slice].vols[index] ?? NaN,
      isMarkQuoted: isQuoted(quoted.marks.byExpiry[slice], expiry.logMoneyness[index]),
      isModelQuoted: isQuoted(quoted.model.byExpiry[slice], expiry.logMoneyness[index]),
    })),
  );
}

/** Positive where the bid lies above this vol, negative where the ask lies below it, and 0 in between. */
export const edgeOver = ({ expiry: { bid, ask }, index }: QuoteRow, vol: number): number =>
  Math.min(Math.max(vol, bid[index]), ask[index]) - vol;

/** The size of the change in premium from one vol to another. */
export function premiumGap({ expiry, index, strike }: QuoteRow, from: number, to: number): number {
  const { T, forward, discount = 1 } = expiry;
  const option = { type: sideOf(expiry, index), strike, T, forward, discount };
  return Math.abs(premium(option, to) - premium(option, from));
}

/** Spreads that do not hold a mark that rests on quotes. A quote without a spread counts only if the marks gave it up. */
export function unmet(rows: readonly QuoteRow[], { marks }: MarksFrame): QuoteRow[] {
  const givenUp = new Set(marks.missed.map(({ T, strike }) => `${T} ${strike}`));
  return rows.filter((row) => {
    const { expiry, index, strike } = row;
    if (!row.isMarkQuoted) return false;
    return expiry.ask[index] > expiry.bid[index]
      ? edgeOver(row, row.mark) !== 0
      : givenUp.has(`${expiry.calendarT} ${strike}`);
  });
}

/** A gap that leaves the model inside the spread is no verdict. */
export function markIs(row: QuoteRow): 'rich' | 'cheap' | 'in line' | 'unpriced' | 'extrapolated' {
  if (Number.isNaN(row.model + row.mark)) return 'unpriced';
  if (!row.isMarkQuoted || !row.isModelQuoted) return 'extrapolated';
  return edgeOver(row, row.model) === 0 ? 'in line' : row.mark > row.model ? 'rich' : 'cheap';
}
