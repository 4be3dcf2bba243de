import { expect, test } from 'vitest';
import { tenorFigures } from '../analytics/tenors';
import { loadNetwork } from '../node/load';
import { mark, SHAPE_MODEL } from './mark';
import { marksSurface } from './surface';

const network = await loadNetwork(SHAPE_MODEL);

/** Index smiles out to a tenth of the forward, whose lowest put's vol is moved by `lift`. */
function marketWith(lift) {
  const strikes = Float64Array.of(10, 15, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110, 120, 140);
  const slices = [0.5, 1, 2, 3].map((T) => {
    const mid = strikes.map((strike, i) => {
      const k = Math.log(strike / 100);
      const variance = 0.03 * T + 0.1 * T ** 0.7 * (Math.hypot(k, 0.15) - 0.8 * k);
      return Math.sqrt(variance / T) + (i === 0 ? lift : 0);
    });
    return { T, forward: 100, strikes, mid, bid: mid.map((vol) => vol - 0.004), ask: mid.map((vol) => vol + 0.004) };
  });
  return { slices };
}

test('the part of a long variance swap from beyond the quotes is small, and hardly follows the last quote', async () => {
  const [low, high] = await Promise.all(
    [-0.015, 0.015].map(async (lift) =>
      (await tenorFigures(marksSurface(await mark(network, marketWith(lift))))).at(-1),
    ),
  );
  const beyond = ({ swap, swapBeyond }) => swap * (1 - Math.sqrt(1 - swapBeyond));
  expect(high.extrapolated).not.toContain('swap');
  // Three points in that quote would move it by 0.7 points if the wing carried its slope on.
  expect(Math.abs(beyond(high) - beyond(low))).toBeLessThan(0.003);
});
