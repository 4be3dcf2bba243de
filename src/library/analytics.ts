/** The library's functions that work figures out from vols. */
import { greeks as coreGreeks, spotScenarios as coreSpotScenarios } from '../analytics/greeks';
import { localVols as coreLocalVols } from '../analytics/local-vol';
import { tenorFigures as coreTenorFigures, tenorQuotes as coreTenorQuotes } from '../analytics/tenors';
import { carryAt as coreCarryAt } from '../market/carry';
import { tradingTime as coreTradingTime } from '../market/clock';
import { dividendTable as coreDividendTable } from '../market/dividend-table';
import * as skew from '../market/skew';
import { surfaceArbitrage as coreSurfaceArbitrage } from '../surface/arbitrage';
import { impliedDensity as coreImpliedDensity } from '../surface/density';
import { varianceSwap as coreVarianceSwap } from '../surface/variance-swap';
import {
  callback,
  clock,
  clockTerm,
  expiries,
  expiry,
  finite,
  lastExpiry,
  logMoneyness,
  option,
  shifts,
  skews,
  strips,
  text,
  time,
  timeMap,
  vols,
  volSurface,
} from './arguments';
import { checked, checkedAsync, checkInStep, checkRising, optional, withMethods } from './checked';
import { terms } from './quotes';

export const greeks = checkedAsync(coreGreeks, { price: callback, option });
export const spotScenarios = checkedAsync(coreSpotScenarios, { price: callback, option, shifts });
export const localVols = checkedAsync(coreLocalVols, { smilesAt: callback, strips });
export const tenorQuotes = checkedAsync(coreTenorQuotes, { price: callback, expiries });
export const tenorFigures = checkedAsync(coreTenorFigures, { surface: volSurface, timeOf: optional(timeMap) });
export const surfaceArbitrage = checkedAsync(coreSurfaceArbitrage, {
  surface: withMethods('a VolSurface', 'price'),
  lastExpiry,
});
export const impliedDensity = checked(coreImpliedDensity, {
  smile: withMethods('a smile', 'strikeDerivatives'),
  k: finite,
});
export const varianceSwap = checked(coreVarianceSwap, { smile: withMethods('a smile', 'vol') });
export const carryAt = checked(coreCarryAt, { surface: terms, T: time });
export const dividendTable = checked(coreDividendTable, { market: terms });
export const tradingTime = checked(coreTradingTime, {
  clock,
  quoteTime: text,
  T: clockTerm,
  underlying: optional(text),
});

const atForward: typeof skew.atTheMoney = (logMoneyness, vols, T) => {
  checkInStep({ logMoneyness, vols });
  checkRising(logMoneyness, 'logMoneyness');
  return skew.atTheMoney(logMoneyness, vols, T);
};
export const atTheMoney = checked(atForward, { logMoneyness, vols, T: expiry });

const powerLaw: typeof skew.skewPowerLaw = (expiries, skews) => {
  checkInStep({ expiries, skews });
  return skew.skewPowerLaw(expiries, skews);
};
export const skewPowerLaw = checked(powerLaw, { expiries, skews });
