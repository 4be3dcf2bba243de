/** A penalty that keeps a search inside the network's domain, so that it never follows an extrapolation. */
import type { Model } from '../../models/model';
import { passableLimits } from '../../network/inputs';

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

/** The residuals and weights that an excess adds to the cost. Each has the slope of the input. */
export function domainPenalties(excess: number): { residual: number; weight: number }[] {
  return TIERS.filter(({ from }) => Math.abs(excess) > from).map(({ from, weight }) => ({
    residual: excess - Math.sign(excess) * from,
    weight,
  }));
}

/** How far the network's input number `column` lies past the start of the penalty, or 0. */
export function domainExcess(model: Model): (value: number, column: number) => number {
  const limits = passableLimits(model);
  return (value, column) =>
    Math.max(0, value - limits[column].high + MARGIN) + Math.min(0, value - limits[column].low - MARGIN);
}
