import { backboneOf, decay, forwardVariance, hump, stepAt } from '../../curves/curve';
import { curveParameters } from '../../curves/parameters';
import type { Params } from '../../math/parameter';
import type { Setting } from '../../models/setting';

/**
 * The parameter values that pull the curve through `level` at time `t`, leaving locked ones alone. The parametric curve gives way
 * at its short end, its long end and its hump in proportion to their say at `t`, so the far parts stay nearly still.
 * An adjusted curve's backbone does so too, and its steps go along.
 */
export function pullCurve({ curve }: Setting, locks: readonly string[], t: number, level: number): Params {
  const free = (name: string): boolean => !locks.includes(name);
  if (!('beta0' in curve)) {
    const { name } = curveParameters(curve)[curve.kind === 'flat' ? 0 : stepAt(curve.times, t)];
    return free(name) ? { [name]: level } : {};
  }
  const short = free('beta1') ? decay(t / curve.tau1) : 0;
  const long = free('beta0') ? 1 - short : 0;
  const middle = free('beta2') ? hump(t / curve.tau2) : 0;
  // The hump's shape peaks at 1/e, where the other two reach 1.
  const humpMove = middle * Math.E ** 2;
  const say = short ** 2 + long ** 2 + middle * humpMove;
  // With next to no say, the free terms would have to explode to follow the pointer.
  if (say < 1e-3) return {};
  const pull = ((level / forwardVariance(curve, t) - 1) * forwardVariance(backboneOf(curve), t)) / say;
  const values = {
    beta0: curve.beta0 + pull * long,
    beta1: curve.beta1 + pull * (short - long),
    beta2: curve.beta2 + pull * humpMove,
  };
  return Object.fromEntries(Object.entries(values).filter(([name]) => free(name)));
}
