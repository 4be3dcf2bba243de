import { mean } from 'd3-array';
import { rms } from '../../math/statistics';
import type { Anchoring } from '../types';

/** How much steadier anchored fits are than free ones, and at what cost, in a sentence. */
export function describeAnchoring(fits: readonly Anchoring[]): string {
  const [move, freeMove, curveMove, freeCurveMove] = (['move', 'freeMove', 'curveMove', 'freeCurveMove'] as const).map(
    (name) => rms(fits.map((fit) => fit[name])),
  );
  const less = (anchored: number, free: number): string =>
    anchored < 0.995 * free ? `${(100 * (1 - anchored / free)).toFixed(0)}% less` : 'no less';
  const curve = freeCurveMove > 0 ? `, and the curve’s ${less(curveMove, freeCurveMove)}` : '';
  const [error, freeError] = (['error', 'freeError'] as const).map((name) =>
    (1e4 * mean(fits, (fit) => fit[name])!).toFixed(1),
  );
  return `Anchored, the model’s parameters move ${less(move, freeMove)} than a free fit’s${curve}. The fit error is ${error} bp against ${freeError}.`;
}
