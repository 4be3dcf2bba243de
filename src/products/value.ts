/** Values products by a closed form where they have one, and otherwise on shared paths. */
import { InputError } from '../errors';
import { noCarry } from '../market/carry';
import { type RunningClock, timeOn } from '../market/clock';
import type { Setting } from '../models/setting';
import type { Payoff } from '../paths/payoff';
import { diffusionOf, processOf } from '../paths/process';
import { type Estimate, type PathOptions, simulate } from '../paths/simulate';
import type { PathModel } from '../paths/walk';
import { inCalendarTime } from '../surface/vol-surface';
import { NO_FINITE_VALUE } from './check';
import type { Basis, ProductTerms } from './product';
import { productOf, termOf } from './registry';

export function pathModelOf({ setting, timeOf, carry, surface, mixing = 1 }: Basis): PathModel {
  const process = processOf(setting, timeOf);
  if (!surface) return { process, carry };
  return { process: diffusionOf(process, mixing), carry, vols: inCalendarTime(surface.price, timeOf) };
}

export const payoffOf = (terms: ProductTerms, { carry }: Pick<Basis, 'carry'>): Payoff =>
  productOf(terms).payoff!(terms, carry(0).forward);

/** The terms must have been checked. */
export async function valueProducts(
  basis: Basis,
  products: readonly ProductTerms[],
  options: PathOptions = {},
): Promise<Estimate[]> {
  const closed = await Promise.all(products.map((terms) => productOf(terms).closedForm?.(terms, basis)));
  const withClosed = (simulated: readonly Estimate[], next = 0): Estimate[] =>
    closed.map((mean, i) =>
      mean === undefined ? simulated[next++] : { value: mean * basis.carry(termOf(products[i])).discount, error: 0 },
    );
  const onProgress: PathOptions['onProgress'] = (estimates, done) => options.onProgress?.(withClosed(estimates), done);
  const open = products.filter((_, i) => closed[i] === undefined).map((terms) => payoffOf(terms, basis));
  return withClosed(await simulate(pathModelOf(basis), open, { ...options, onProgress }));
}

export interface ValueOptions extends Omit<PathOptions, 'onProgress'> {
  /** The model's clock, if not the calendar. */
  readonly clock?: RunningClock;
  onProgress?(estimate: Estimate, done: number): void;
}

/** One product under a model as it is, on a spot of 1 with no rates. */
export async function valueUnderModel(
  setting: Setting,
  product: ProductTerms,
  { clock, onProgress, ...rest }: ValueOptions = {},
): Promise<Estimate> {
  const options: PathOptions = { ...rest, onProgress: ([estimate], done) => onProgress?.(estimate, done) };
  const [estimate] = await valueProducts({ setting, timeOf: timeOn(clock), carry: noCarry }, [product], options);
  if (Number.isFinite(estimate.value)) return estimate;
  throw new InputError('no-value', `${product.kind}: ${NO_FINITE_VALUE}`);
}
