/** Where every strike costs a pass over paths or a quadrature, only a ladder of a few is priced, and the rest are interpolated. */
import { extent } from 'd3-array';
import { cubicAt } from '../math/interpolate';

/** Rungs are this far apart in asinh(z / KNEE), which puts the interpolation's error below 0.5 bp. */
const SPACING = 0.14;
const KNEE = 0.4;

export interface StrikeLadder {
  /** The ln(K/F) to price. */
  readonly rungs: Float64Array;
  /** Interpolates positive values from the rungs to the strikes. A strike beside a NaN is NaN. */
  interpolate(values: Float64Array): Float64Array;
}

/** `deviation` is √w. The rungs are the strikes themselves unless that would be more work. */
export function strikeLadder(logMoneyness: Float64Array, deviation: number): StrikeLadder {
  const positions = logMoneyness.map((k) => Math.asinh(k / (KNEE * deviation)) / SPACING);
  const [lowest = NaN, highest = NaN] = extent(positions);
  const first = Math.floor(lowest) - 1;
  const count = Math.floor(highest) + 3 - first;
  if (!(count > 0 && count < positions.length)) return { rungs: logMoneyness, interpolate: (values) => values };

  return {
    rungs: Float64Array.from({ length: count }, (_, i) => KNEE * deviation * Math.sinh((first + i) * SPACING)),
    interpolate(values) {
      const logs = values.map(Math.log);
      const logAt = (rung: number): number => logs[rung - first];
      // Where an outer rung of the four has no value, the cubic becomes the parabola through the other three.
      const filledAt = (position: number, rung: number): number => {
        const inwards = Math.sign(position - rung);
        if (!Number.isNaN(logAt(rung)) || Math.abs(position - rung) < 1) return logAt(rung);
        return 3 * (logAt(rung + inwards) - logAt(rung + 2 * inwards)) + logAt(rung + 3 * inwards);
      };
      return positions.map((position) => Math.exp(cubicAt(position, (rung) => filledAt(position, rung))));
    },
  };
}
