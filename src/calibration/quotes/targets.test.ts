import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../math/random';
import { prepareExpiries } from './expiry-quotes';
import { reduceQuotes } from './targets';

const smile = (k) => Math.sqrt(0.02 - 0.1 * k + 0.15 * Math.hypot(k - 0.05, 0.1));
const cost = (ks, vols, weights) => ks.reduce((sum, k, i) => sum + weights[i] * (smile(k) - vols[i]) ** 2, 0);

test('a reduced expiry has the same squared error as its quotes, repeated and unweighted strikes included', () => {
  fc.assert(
    fc.property(
      fc.nat(),
      fc.integer({ min: 1, max: 600 }),
      fc.integer({ min: 3, max: 1000 }),
      (seed, count, distinct) => {
        const random = new Random(seed);
        const ks = Float64Array.from({ length: count }, () => 0.2 - (0.8 * random.index(distinct)) / distinct).sort();
        const mid = ks.map((k) => 1.05 * smile(k) + 0.003 * random.normal());
        const weights = ks.map(() => (random.uniform() < 0.1 ? 0 : random.logUniform(0.01, 1)));
        const [expiry] = prepareExpiries({
          slices: [{ T: 0.25, forward: 1, strikes: ks.map(Math.exp), mid, bid: mid, ask: mid }],
        });
        const target = reduceQuotes(expiry, weights);
        const full = cost(ks, mid, weights);
        expect(target.vols.length).toBeLessThanOrEqual(20);
        expect(
          Math.abs(cost(target.logMoneyness, target.vols, target.weights) + target.remainder - full),
        ).toBeLessThanOrEqual(1e-4 * full);
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});
