/** A book's value and risks. */
import { exoticRisks, type RiskOptions } from './exotics';
import { listedRisks } from './listed';
import { type Position, splitTrades, tradesOf } from './position';
import { deskOf, type Pricing } from './pricing';
import type { UnitRisk } from './risk';
import { assembleBook, type BookValue, contractOf, inPlace, optionOf, quotesOf } from './rows';
import { vixRisks } from './vix';

export interface BookOptions extends Omit<RiskOptions, 'onProgress'> {
  /** Called with the book so far, while its exotics are being refined, and the share of the work that is done. */
  onProgress?(book: BookValue, done: number): void;
}

export async function valueBook(
  pricing: Pricing,
  positions: readonly Position[],
  { onProgress, ...options }: BookOptions = {},
): Promise<BookValue> {
  const [desk, trades] = [deskOf(pricing), tradesOf(positions, pricing.market)];
  const { listed, vix, exotics } = splitTrades(trades);
  const quotes = quotesOf(pricing.market, trades, pricing.vix?.market);
  const atOnce = [...(await listedRisks(desk, listed.map(optionOf))), ...(await vixRisks(desk, vix.map(contractOf)))];
  const bookWith = (ofExotics: readonly UnitRisk[]): BookValue =>
    assembleBook(trades, quotes, inPlace([...listed, ...vix, ...exotics], [...atOnce, ...ofExotics]));
  const products = exotics.map(({ product }) => product);
  const report: RiskOptions['onProgress'] = (risks, done) => onProgress?.(bookWith(risks), done);
  return bookWith(await exoticRisks(desk, products, { ...options, onProgress: report }));
}
