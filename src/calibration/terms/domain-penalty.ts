/** A penalty that keeps a search inside the network's domain, so that it never follows an extrapolation. */
import type { Model } from '../../models/model';
import { type ExpiryInputs, passableLimits } from '../../network/inputs';
import { byCoordinate } from '../search/chain-rule';
import type { Trial } from './term';

/** The penalty begins this far inside each limit, so that a fit which it holds back is still inside the domain. */
const MARGIN = 0.03;
/**
 * The penalty is gentle at first, so that a fit can slide along the edge. Further in it is so steep that reaching the
 * limit itself costs as much as an error of 15% in every vol.
 */
const TIERS = [
  { from: 0, weight: 0.02 },
  { from: 0.015, weight: 100 },
];

/** How far the network's input number `column` lies past the start of the penalty, or 0. */
export function domainExcess(model: Model, margin = MARGIN): (value: number, column: number) => number {
  const limits = passableLimits(model);
  return (value, column) =>
    Math.max(0, value - limits[column].high + margin) + Math.min(0, value - limits[column].low - margin);
}

/** Returns a function that adds one expiry's penalty to a trial. The inputs must hold their Jacobian. */
export function domainPenalty(model: Model): (trial: Trial, inputs: ExpiryInputs) => void {
  const excessOf = domainExcess(model);
  return ({ derivatives, equations }, { values, jacobian, rows }) => {
    for (let column = 0; column < values.length; column++) {
      const excess = excessOf(values[column], column);
      if (excess === 0) continue;
      const byRow = Float64Array.from({ length: rows }, (_, row) => jacobian[row * (values.length + 1) + column]);
      const slopes = new Float64Array(equations.size);
      const active = byCoordinate(derivatives, byRow, rows, slopes);
      for (const { from, weight } of TIERS)
        if (Math.abs(excess) > from) equations.add(excess - Math.sign(excess) * from, weight, slopes, active);
    }
  };
}
