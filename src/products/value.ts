/** Values a product under a model by itself: by a closed form where it has one, and otherwise on paths. */
import { InputError } from '../errors';
import { noCarry } from '../market/carry';
import { type RunningClock, timeOn } from '../market/clock';
import type { Setting } from '../models/setting';
import { diffusionOf, processOf } from '../paths/process';
import { type Estimate, type PathOptions, simulate } from '../paths/simulate';
import type { VolPricer } from '../surface/vol-surface';
import { NO_FINITE_VALUE } from './check';
import { productOf, type ProductTerms, termOf } from './registry';
import { afterMove, endOf, payoffLeft, type Unit, wholePayoffOf } from './unit';

export interface ValueOptions extends Omit<PathOptions, 'onProgress'> {
  /** The model's clock, if not the calendar. */
  readonly clock?: RunningClock;
  onProgress?(estimate: Estimate, done: number): void;
}

/** A product at a spot, with no past but the one that its own terms give. */
export function unitOf(terms: ProductTerms, spot: number): Unit {
  const refuse = (message: string): never => {
    throw new InputError('bad-product', message);
  };
  if (!(termOf(terms) > 0)) refuse(`${'T' in terms ? 'T' : 'times'}: it has expired`);
  const { times = [], varianceFrom = 0 } = wholePayoffOf(terms) ?? {};
  const fixings = 'fixings' in terms ? [terms.fixings!].flat() : [];
  const passed = times.filter((time) => time < 0).length;
  if (fixings.length < passed || fixings.length > times.length) {
    refuse(`fixings: give the spot on each date that has passed, of which there are ${passed}`);
  }
  const vol = 'realised' in terms ? terms.realised : undefined;
  if (varianceFrom < 0 && vol === undefined) refuse('realised: a running swap needs the vol realised so far');
  const realised = vol === undefined ? undefined : { variance: -varianceFrom * vol * vol, close: spot };
  return afterMove({ terms, state: { fixings, realised } }, spot, 0);
}

/** One product under a model as it is, on a spot of 1 with no rates. The terms must have been checked. */
export async function valueUnderModel(
  setting: Setting,
  terms: ProductTerms,
  { clock, onProgress, ...options }: ValueOptions = {},
): Promise<Estimate> {
  const product = productOf(terms);
  const unit = unitOf(terms, 1);
  if (product.family === 'linear') return { value: 1, error: 0 };
  if (endOf(unit)) return { value: 0, error: 0 };
  const timeOf = timeOn(clock);
  const value = await product.underModel?.(terms, unit.state, setting, timeOf);
  const [estimate] =
    value === undefined
      ? await simulate({ process: processOf(setting, timeOf), carry: noCarry }, [payoffLeft(unit, 1)], {
          ...options,
          onProgress: ([found], done) => onProgress?.(found, done),
        })
      : [typeof value === 'number' ? { value, error: 0 } : value];
  if (Number.isFinite(estimate.value)) return estimate;
  throw new InputError('no-value', `${terms.kind}: ${NO_FINITE_VALUE}`);
}

/** One product on paths, with a leverage that holds the model to some vols, on a spot of 1 with no rates. */
export async function valueAtVols(
  setting: Setting,
  vols: VolPricer,
  terms: ProductTerms,
  options?: PathOptions,
): Promise<Estimate> {
  const model = { process: diffusionOf(processOf(setting), 1), carry: noCarry, vols };
  return (await simulate(model, [payoffLeft(unitOf(terms, 1), 1)], options))[0];
}
