/** Futures exchanges show yesterday's settlement, marked with an s, for each contract that has not traded today. */
import type { QuoteFile } from '../table/file';
import { cellOf } from '../table/layout';
import { type Chain, inPlay, prune, type Quote } from './chain';

/** Settlements are of one moment and trades of many, so settlements are kept unless they are fewer than this share. */
const FEW = 1 / 3;

/** Keeps either the settlements or the trades, as the future has moved between them. */
export function dropOtherMoment(chain: Chain, { sheet }: QuoteFile): void {
  const { quoting, layout } = chain;
  if (quoting.length > 1) return;
  const isSettlement = ({ row, side }: Quote): boolean => {
    const leg = layout.legs.find((each) => each.side === side) ?? layout.legs[0];
    return /\d ?s\s*$/.test(cellOf(sheet.rows[row - 1], leg, quoting[0]));
  };
  const sound = chain.quotes.filter(inPlay);
  const settled = sound.filter(isSettlement).length;
  if (settled === 0 || settled === sound.length) return;
  const keepsSettlements = settled >= FEW * sound.length;
  for (const quote of sound) if (isSettlement(quote) !== keepsSettlements) quote.dropped = 'other-moment';
  prune(chain);
  chain.assumptions.push(
    `The file mixes settlement prices, marked s, with later trades: used only the ${keepsSettlements ? 'settlements' : 'trades'}.`,
  );
}
