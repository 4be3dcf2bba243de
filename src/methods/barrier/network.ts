/**
 * The barrier network. As in "Deep Learning Volatility" it returns a grid of barriers, but its inputs are scale-free
 * like the smile network's, so one grid serves every expiry and curve. It learns the gap to Black and Scholes.
 */
import { range } from 'd3-array';
import { AVERAGE_COUNT } from '../../curves/averages';
import { totalVariance } from '../../curves/curve';
import { akimaSpline } from '../../math/akima';
import { roughBergomi } from '../../models/rbergomi';
import { ExpiryInputs } from '../../network/inputs';
import type { Perceptron } from '../../network/perceptron';
import { type BarrierCase, type Barriers, blackHits, checkBarriers, deviationOf, type Hits } from './hits';

export const BARRIER_NETWORK = 'barrier';

/** The shortest and longest expiries, in years. */
export const EXPIRIES = [1 / 365, 3] as const;
/** The largest √w, where w is the total variance to expiry. */
const MAX_DEVIATION = 1;
/** The log of a local average of the curve, over its mean, may lie this far from 0. */
const MAX_SHAPE = 1;
/** A barrier's distance is ln(F/B)/√w. */
export const MAX_DISTANCE = 6;
/** The largest η T^H. Training goes further, but its examples thin out there, and the error grows severalfold. */
const MAX_VOL_OF_VOL = 3.5;

/** The roots of the grid's distances. They crowd towards the forward, where the chance changes fastest. */
export const ROOTS = range(1, 17).map((i) => (Math.sqrt(MAX_DISTANCE) * i) / 16);
/** The curve enters as its vol between these shares of T. They crowd at the start, which a near barrier feels most. */
const PERIODS = [0, 1 / 16, 1 / 4, 1 / 2, 3 / 4, 1];

export const isTrusted = ({ params: { H, eta }, T }: BarrierCase): boolean => eta * T ** H <= MAX_VOL_OF_VOL;

/** The network's inputs, or undefined outside the ranges that it was trained in. */
export function inputsOf(contract: BarrierCase): number[] | undefined {
  const { params, curve, T } = contract;
  const { values, outside } = new ExpiryInputs(roughBergomi).load(params, curve, T);
  const own = roughBergomi.inputs.length + 1;
  const shape = [...values.subarray(own, own + AVERAGE_COUNT)];
  const isInside =
    !outside &&
    roughBergomi.parameters.every(({ name, min, max }) => params[name] >= min && params[name] <= max) &&
    T >= EXPIRIES[0] &&
    T <= EXPIRIES[1] &&
    deviationOf(contract) <= MAX_DEVIATION &&
    shape.every((average) => Math.abs(average) <= MAX_SHAPE);
  if (!isInside) return undefined;
  const variances = PERIODS.map((share) => totalVariance(curve, share * T));
  const vols = range(1, PERIODS.length).map((i) =>
    Math.sqrt((variances[i] - variances[i - 1]) / (PERIODS[i] - PERIODS[i - 1]) / variances.at(-1)!),
  );
  return [...values.subarray(0, own), ...vols];
}

/** The chance of falling to each barrier, NaN outside the network's domain. */
export function networkHits(network: Perceptron, barriers: Barriers): Hits {
  checkBarriers(barriers);
  const inputs = isTrusted(barriers) && inputsOf(barriers);
  const deviation = deviationOf(barriers);
  // A barrier at the forward is hit at once, in any model.
  const gap = inputs ? akimaSpline([0, ...ROOTS], [0, ...network.predict(inputs)]) : () => NaN;
  const roots = barriers.logBarriers.map((barrier) => Math.sqrt(-barrier / deviation));
  return { probabilities: blackHits(barriers).map((chance, i) => chance + gap(roots[i])) };
}
