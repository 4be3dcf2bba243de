/** The library's functions that read, fit and mark quotes. */
import { quoteArbitrage as coreQuoteArbitrage } from '../analytics/arbitrage';
import { bootstrap as coreBootstrap, smileBands as coreSmileBands } from '../calibration/bands/bootstrap';
import { calibrate as coreCalibrate } from '../calibration/calibrate';
import { calibrateMany as coreCalibrateMany } from '../calibration/many';
import { misfitMeter as coreMisfitMeter } from '../calibration/quotes/misfit';
import { stripVarianceSwaps as coreStripVarianceSwaps } from '../calibration/quotes/variance-swap';
import { volGrids as coreVolGrids } from '../export/grids';
import { retime as coreRetime } from '../market/clock';
import { findEvents as coreFindEvents } from '../market/events';
import { applyLimits as coreApplyLimits } from '../market/limits';
import { mark as coreMark } from '../marks/mark';
import { readQuotes as coreReadQuotes } from '../quotes/read';
import { callback, network, points, point, strips, text, timeMap, used, volsByExpiry } from './arguments';
import { checked, checkedAsync } from './checked';
import {
  bootstrapOptions,
  eventDates,
  fitOptions,
  gridOptions,
  limits,
  manyOptions,
  markOptions,
  quoteFile,
  quoteOptions,
  weights,
} from './options';
import { checkAtQuotes, surface, surfaces } from './quotes';

export const readQuotes = checkedAsync(coreReadQuotes, { input: quoteFile, options: quoteOptions });
export const applyLimits = checked(coreApplyLimits, { market: surface, limits });
export const retime = checked(coreRetime, { surface, timeOf: timeMap }) as typeof coreRetime;
export const quoteArbitrage = checked(coreQuoteArbitrage, { surface });
export const findEvents = checked(coreFindEvents, { market: surface, dates: eventDates });
export const stripVarianceSwaps = checked(coreStripVarianceSwaps, { surface });

export const calibrate = checkedAsync(coreCalibrate, { network, surface, options: fitOptions });
export const calibrateMany = checkedAsync(coreCalibrateMany, { network, surfaces, options: manyOptions });
export const bootstrap = checkedAsync(coreBootstrap, { network, surface, fit: point, options: bootstrapOptions });
export const smileBands = checkedAsync(coreSmileBands, { network, draws: points, strips });

const meterOf: typeof coreMisfitMeter = (quotes, choice, flags) => {
  if (flags) checkAtQuotes(quotes, flags, 'used');
  const meter = coreMisfitMeter(quotes, choice, flags);
  return checked((vols: readonly Float64Array[]) => meter(checkAtQuotes(quotes, vols, 'vols')), { vols: volsByExpiry });
};
export const misfitMeter = checked(meterOf, { surface, weights, used });

export const mark = checkedAsync(coreMark, { network, market: surface, options: markOptions });
export const volGrids = checkedAsync(coreVolGrids, {
  market: surface,
  price: callback,
  source: text,
  options: gridOptions,
});
