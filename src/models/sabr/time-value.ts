/**
 * The time value of an option struck at 1, at every forward F and vol a of a grid, by finite differences. It solves
 *
 *   ∂v/∂t = ½ a² F^(2β) (∂²v/∂F² + δ(F − 1)) + ρ ν a² F^β ∂²v/∂F∂a + ½ ν² a² ∂²v/∂a²
 *
 * from v = 0, with the alternating-direction scheme of Hundsdorfer and Verwer.
 */
import type { Params } from '../../math/parameter';

const IMPLICITNESS = 0.5 + Math.sqrt(3) / 6;

/** Three-point differences on rising nodes, as the weights of the nodes below and above. Both ends have none. */
function differences(nodes: Float64Array, scale: (node: number) => number) {
  const [below, above, across] = [0, 0, 0].map(() => new Float64Array(nodes.length));
  for (let i = 1; i < nodes.length - 1; i++) {
    const [down, up] = [nodes[i] - nodes[i - 1], nodes[i + 1] - nodes[i]].map((gap) => gap / scale(nodes[i]));
    below[i] = 1 / (down * (down + up));
    above[i] = 1 / (up * (down + up));
    // A slope from the outer nodes alone keeps the scheme stable where the gaps grow fast.
    across[i] = 1 / (down + up);
  }
  // `below` and `above` give half the second derivative. Each derivative is times `scale`, once for each order.
  return { below, above, across };
}

/** The result has a row for each vol. The lowest forward is absorbing, and one of the forwards is 1. */
export function timeValues(
  { beta, nu, rho }: Params,
  T: number,
  forwards: Float64Array,
  vols: Float64Array,
  steps: number,
): Float64Array {
  const width = forwards.length;
  const byForward = differences(forwards, (forward) => forward ** beta);
  const byVol = differences(vols, (vol) => nu * vol);
  const strike = forwards.indexOf(1);
  const kink = 1 / (forwards[strike + 1] - forwards[strike - 1]);
  // The cross derivative takes the two cells that the correlation moves through. Of the slopes on either side of a node,
  // `early` is the one that pairs with the vol below, and `late` the one that pairs with the vol above.
  const [value, first, second, early, late, pivots] = [0, 0, 0, 0, 0, 0].map(
    () => new Float64Array(width * vols.length),
  );

  /** Writes `weight` times ∂v/∂t. The last forward's value follows its neighbour's. */
  function rates(weight: number, out: Float64Array): void {
    const { below, above, across } = byForward;
    for (let j = 0; j < vols.length; j++) {
      const square = weight * vols[j] * vols[j];
      for (let i = 1, at = j * width + 1; i < width - 1; i++, at++) {
        const down = value[at - 1] - value[at];
        const up = i < width - 2 ? value[at + 1] - value[at] : 0;
        early[at] = across[i] * (rho < 0 ? up : -down);
        late[at] = across[i] * (rho < 0 ? -down : up);
        out[at] = square * (below[i] * down + above[i] * up);
      }
      out[j * width + strike] += square * kink;
    }
    for (let j = 1; j < vols.length - 1; j++) {
      const down = weight * byVol.below[j];
      const up = weight * byVol.above[j];
      const cross = 2 * weight * rho * vols[j] * byVol.across[j];
      for (let at = j * width + 1, end = at + width - 2; at < end; at++) {
        out[at] +=
          down * (value[at - width] - value[at]) +
          up * (value[at + width] - value[at]) +
          cross * (late[at + width] - late[at] + early[at] - early[at - width]);
      }
    }
  }

  /** Takes the implicit part of a step in place, along the forwards and then along the vols, by Thomas's algorithm. */
  function smooth(weight: number, change: Float64Array): void {
    // The rows are worked on side by side, since within one each division must wait for the last.
    for (let i = 1; i < width - 1; i++) {
      const below = weight * byForward.below[i];
      const above = i < width - 2 ? weight * byForward.above[i] : 0;
      for (let j = 0, at = i; j < vols.length; j++, at += width) {
        const square = vols[j] * vols[j];
        const inverse = 1 / (1 + square * (below * (1 - pivots[at - 1]) + above));
        pivots[at] = square * above * inverse;
        change[at] = (change[at] + square * below * change[at - 1]) * inverse;
      }
    }
    for (let i = width - 3; i > 0; i--)
      for (let at = i; at < change.length; at += width) change[at] += pivots[at] * change[at + 1];

    const ratios = new Float64Array(vols.length);
    for (let j = 1; j < vols.length - 1; j++) {
      const below = weight * byVol.below[j];
      const inverse = 1 / (1 + below * (1 - ratios[j - 1]) + weight * byVol.above[j]);
      ratios[j] = weight * byVol.above[j] * inverse;
      for (let at = j * width, end = at + width; at < end; at++)
        change[at] = (change[at] + below * change[at - width]) * inverse;
    }
    for (let j = vols.length - 2; j > 0; j--) {
      for (let at = j * width, end = at + width; at < end; at++) change[at] += ratios[j] * change[at + width];
    }
  }

  const owed = new Float64Array(value.length);
  for (let step = 0; step < steps; step++) {
    // Time value first grows like √t, so the steps start short.
    const length = (T * (2 * step + 1)) / steps ** 2;
    rates(length, first);
    owed.set(first);
    smooth(IMPLICITNESS * length, first);
    for (let at = 0; at < value.length; at++) value[at] += first[at];
    rates(length / 2, second);
    for (let at = 0; at < value.length; at++) second[at] += owed[at] / 2 - first[at];
    smooth(IMPLICITNESS * length, second);
    for (let at = 0; at < value.length; at++) value[at] += second[at];
  }
  return value;
}
