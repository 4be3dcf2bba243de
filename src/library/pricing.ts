/** The library's functions that give vols and prices. */
import { forwardVariance as coreForwardVariance, totalVariance as coreTotalVariance } from '../curves/curve';
import { marksSurface as coreMarksSurface } from '../marks/surface';
import * as black from '../math/black';
import { checkCase } from '../models/check';
import { errorAt as coreErrorAt } from '../network/file';
import { modelArbitrage as coreModelArbitrage } from '../pricing/arbitrage';
import * as price from '../pricing/price';
import * as surfaces from '../pricing/surfaces';
import type { VolSurface } from '../surface/vol-surface';
import { whatIfSurface as coreWhatIfSurface } from '../surface/what-if';
import {
  curve,
  deviation,
  expiries,
  finite,
  lastExpiry,
  logPrice,
  marks,
  model,
  network,
  networkFile,
  params,
  strips,
  time,
  volSurface,
} from './arguments';
import { type Check, checked, checkedAsync } from './checked';
import { exactOptions } from './options';

/** Heston needs no curve, so `checkCase` judges one together with its model and parameters. */
const withItsModel: Check = (value) => value;
const setting = { params, curve: withItsModel };

export const priceStrips = checkedAsync(price.priceStrips, { network, ...setting, strips });
export const priceByNetwork = checkedAsync(price.priceByNetwork, { network, ...setting, strips });
export const priceExactly = checkedAsync(price.priceExactly, { model, ...setting, strips, options: exactOptions });
export const modelArbitrage = checkedAsync(coreModelArbitrage, { network, ...setting, lastExpiry });
export const errorAt = checked(coreErrorAt, { file: networkFile, params });

/** A maker of surfaces whose two functions check their own arguments too. */
function guarded<Args extends unknown[]>(make: (...args: Args) => VolSurface): (...args: Args) => VolSurface {
  return (...args) => {
    const surface = make(...args);
    return {
      ...surface,
      price: checkedAsync(surface.price, { strips }),
      smiles: checkedAsync(surface.smiles, { expiries }),
    };
  };
}

const ofNetwork: typeof surfaces.modelSurface = (network, params, curve) =>
  surfaces.modelSurface(network, params, checkCase(network.model, params, curve));
const ofModel: typeof surfaces.exactSurface = (model, params, curve, options) =>
  surfaces.exactSurface(model, params, checkCase(model, params, curve), options);

export const modelSurface = checked(guarded(ofNetwork), { network, ...setting });
export const exactSurface = checked(guarded(ofModel), { model, ...setting, options: exactOptions });
export const marksSurface = checked(guarded(coreMarksSurface), { marks });
export const whatIfSurface = checked(guarded(coreWhatIfSurface), {
  base: volSurface,
  from: volSurface,
  to: volSurface,
});

export const forwardVariance = checked(coreForwardVariance, { curve, t: time });
export const totalVariance = checked(coreTotalVariance, { curve, T: time });
const priceOrNaN: typeof black.blackPrice = (k, deviation) => (deviation >= 0 ? black.blackPrice(k, deviation) : NaN);
export const blackPrice = checked(priceOrNaN, { k: finite, deviation });
export const logBlackPrice = checked(black.logBlackPrice, { k: finite, deviation });
export const impliedDeviation = checked(black.impliedDeviation, { k: finite, logPrice });
