import { mean } from 'd3-array';
import { rms } from '../math/statistics';
import type { Anchoring } from './types';

/** How much steadier anchored fits are than free ones, and at what cost, in a sentence. */
export function describeAnchoring(fits: readonly Anchoring[]): string {
  const [move, freeMove] = [rms(fits.map((fit) => fit.move)), rms(fits.map((fit) => fit.freeMove))];
  const [error, freeError] = [mean(fits, (fit) => fit.error)!, mean(fits, (fit) => fit.freeError)!];
  const moves = move < 0.99 * freeMove ? `${(100 * (1 - move / freeMove)).toFixed(0)}% less than` : 'as far as';
  const [anchored, free] = [error, freeError].map((vol) => (1e4 * vol).toFixed(1));
  return `Anchored, the parameters move ${moves} a free fit’s, and the fit error is ${anchored} bp against ${free}.`;
}
