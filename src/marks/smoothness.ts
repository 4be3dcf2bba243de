/**
 * What the marks prefer where the quotes leave them free. Every preference is about their distance from the model's
 * shape: that it should be smooth along each smile, and alike at neighbouring expiries. So thin quotes get the
 * model's shape, bent as their neighbours bend it.
 */
import { putWing } from './put-wing';
import { positionOf, ROW, Stencil, strikeAt } from './spline';
import type { SplineGrid } from './spline-grid';
import { NewtonSystem } from './system';

/** The coefficients' differences of orders 0 to 3, each with the weight of its square. */
const ALONG_SMILE = [
  { weight: 0.05, difference: Float64Array.of(1, 0, 0, 0) },
  { weight: 1, difference: Float64Array.of(1, -1, 0, 0) },
  { weight: 5, difference: Float64Array.of(1, -2, 1, 0) },
  { weight: 60, difference: Float64Array.of(1, -3, 3, -1) },
];
const SLOPE = ALONG_SMILE[1].difference;
/** Knots crowd near the money, where the same difference is a sharper ripple in the density, so it costs more there. */
const CROWDED = 8;
/** The change in second differences between expiries, whose variance grows with the gap in ln T as a random walk's. */
const BETWEEN_SHAPES = 100;
const BEND = Float64Array.of(1, -2, 1, 0, 0, 1, -2, 1, 0, 0);
/** Closer expiries than this in ln T, such as a morning's and that afternoon's, are tied no tighter. */
const LEAST_GAP = 0.01;
/** The growth of ln(total variance) in ln T, which keeps forward variance calm between close expiries. */
const GROWTH = 0.6;

/** For each coefficient, the lowest one that it can share a term with: the previous expiry's at the same strikes. */
export function bandOf({ expiries, count }: SplineGrid): Int32Array {
  return Int32Array.from({ length: expiries.length * count }, (_, row) => {
    const [j, i] = [Math.floor(row / count), row % count];
    if (j === 0) return Math.max(0, i - 3);
    const knot = i < 4 ? 0 : Math.floor(positionOf(expiries[j - 1], strikeAt(expiries[j], i - 2.001)));
    return (j - 1) * count + Math.max(0, Math.min(i - 3, knot - 1, count - 4));
  });
}

const stencil = new Stencil();

/**
 * The growth of ln(total variance) per unit of ln T at one strike, from the expiry before `j` to `j`. It is written
 * to `out` from `at`, as the stencils of the two expiries, and their first coefficients are returned.
 */
export function growthStencil(
  { expiries, count }: SplineGrid,
  j: number,
  k: number,
  out: Float64Array,
  at: number,
): number[] {
  const gap = Math.log(expiries[j].T / expiries[j - 1].T);
  return [j, j - 1].map((expiry, side) => {
    const { start, weights } = stencil.placeValue(expiries[expiry], count, positionOf(expiries[expiry], k));
    for (let a = 0; a < ROW; a++) out[at + ROW * side + a] = weights[a] / gap;
    return expiry * count + start;
  });
}

export class Smoothness {
  private readonly quadratic: NewtonSystem;
  private readonly model: Float64Array;
  private readonly distance: Float64Array;

  /** The grid's coefficients must still be the model's. */
  constructor(grid: SplineGrid, band: Int32Array) {
    const { expiries, count, coefficients } = grid;
    const quadratic = (this.quadratic = new NewtonSystem(band));
    this.model = coefficients.slice();
    this.distance = coefficients.slice();
    const growth = new Float64Array(2 * ROW);
    expiries.forEach((expiry, j) => {
      const gap = j > 0 ? Math.max(LEAST_GAP, Math.log(expiry.T / expiries[j - 1].T)) : NaN;
      for (let start = j * count; start + 4 <= (j + 1) * count; start++) {
        const crowding =
          1 + CROWDED / Math.cosh((expiry.firstKnot + start - j * count + 1.5) * grid.detail.spacing) ** 2;
        for (const { weight, difference } of ALONG_SMILE) quadratic.add(start, difference, 0, 0, crowding * weight);
        if (j > 0) quadratic.addDifference(start, start - count, BEND, 0, 0, BETWEEN_SHAPES / gap);
      }
      for (const { index, step, weight } of putWing(grid, j)) {
        this.model[index - 1] = this.model[index] + step;
        quadratic.add(index - 1, SLOPE, 0, 0, weight);
      }
      for (let knot = 0; j > 0 && knot < count; knot++) {
        const [start, earlier] = growthStencil(grid, j, strikeAt(expiry, knot), growth, 0);
        quadratic.addDifference(start, earlier, growth, 0, 0, GROWTH);
      }
    });
  }

  /** The cost. If `system` is given, it starts anew with this cost's derivatives. */
  evaluate(coefficients: Float64Array, system?: NewtonSystem): number {
    const { distance, model } = this;
    const { gradient, hessian } = this.quadratic;
    for (let i = 0; i < distance.length; i++) distance[i] = coefficients[i] - model[i];
    hessian.addProduct(distance, gradient.fill(0));
    system?.gradient.set(gradient);
    system?.hessian.values.set(hessian.values);
    let cost = 0;
    for (let i = 0; i < distance.length; i++) cost += (distance[i] * gradient[i]) / 2;
    return cost;
  }
}
