/** A book's value and risks. */
import { factsOf } from './facts';
import type { Position } from './position';
import type { Pricing } from './pricing';
import type { UnitRisk } from './risks/risk';
import { type RiskOptions, unitRisks } from './risks/unit-risks';
import { assembleBook, type BookValue, inPlace } from './rows';

export interface BookOptions extends Omit<RiskOptions, 'onProgress'> {
  /** Called with the book so far, while its exotics are being refined, and the share of the work that is done. */
  onProgress?(book: BookValue, done: number): void;
}

export async function valueBook(
  pricing: Pricing,
  positions: readonly Position[],
  { onProgress, ...options }: BookOptions = {},
): Promise<BookValue> {
  const facts = factsOf(positions, { ...pricing, vix: pricing.vix?.market });
  const bookWith = (risks: readonly UnitRisk[]): BookValue => assembleBook(facts, inPlace(facts.live, risks));
  const report: RiskOptions['onProgress'] = onProgress && ((risks, done) => onProgress(bookWith(risks), done));
  return bookWith(
    await unitRisks(
      pricing,
      facts.live.map(({ unit }) => unit),
      { ...options, onProgress: report },
    ),
  );
}
