/** The library. Its functions come through `library/`, which checks their arguments. */
export {
  atTheMoney,
  carryAt,
  dividendTable,
  greeks,
  impliedDensity,
  localVols,
  skewPowerLaw,
  spotScenarios,
  surfaceArbitrage,
  tenorFigures,
  tenorQuotes,
  tradingTime,
  varianceSwap,
} from './library/analytics';
export {
  bookPositions,
  bookProfits,
  explainProfit,
  modelRisk,
  readLevels,
  readPositionFile,
  readPositions,
  repriceMarks,
  suggestHedge,
  valueBook,
  valueProduct,
} from './library/book';
export { backtest, learnDynamics, modelRatios } from './library/dynamics';
export {
  applyLimits,
  bootstrap,
  calibrate,
  calibrateMany,
  findEvents,
  mark,
  misfitMeter,
  quoteArbitrage,
  readQuotes,
  retime,
  smileBands,
  stripVarianceSwaps,
  volGrids,
} from './library/fitting';
export {
  blackPrice,
  errorAt,
  exactSurface,
  forwardVariance,
  impliedDeviation,
  logBlackPrice,
  marksSurface,
  modelArbitrage,
  modelSurface,
  priceByNetwork,
  priceExactly,
  priceStrips,
  totalVariance,
  whatIfSurface,
} from './library/pricing';
export { changesBetween, fitTimeline, quotesInUse, readTimeline } from './library/timeline';
export { cboeVix, vixSmiles } from './library/vix';

export { InputError } from './errors';
export { modelById, MODELS } from './models/registry';
export { parseNetworkFile } from './network/file';
export { Network } from './network/network';
export { loadNetwork } from './node/load';
export { PRODUCTS } from './products/registry';
export { UnclearError } from './quotes/errors';

export type { Leg, QuoteViolation } from './analytics/arbitrage';
export type { EuropeanOption, Greeks, Scenario } from './analytics/greeks';
export type { TenorFigures, TenorQuote } from './analytics/tenors';
export type { BacktestDay, BacktestOptions, DayParts, HedgedDay } from './backtest/backtest';
export type { HedgeSummary } from './backtest/summary';
export type { Roll } from './backtest/terms';
export type { Repricing } from './book/leverage';
export type { ForwardSmile, ModelValues } from './book/model-risk';
export type { DailyLevel } from './market/levels';
export type { Hedge } from './book/risks/hedge';
export type { Position } from './book/position';
export type { Pricing } from './book/pricing';
export type { AsideRow, PositionOptions, PositionReading } from './book/read/reading';
export type { Risk } from './book/risks/risk';
export type { BookRow, BookValue } from './book/rows';
export type { Explained } from './book/explain';
export type { Shock } from './book/valuation/shocks';
export type { Band, Bootstrap, BootstrapOptions } from './calibration/bands/bootstrap';
export type { ManyOptions } from './calibration/many';
export type { Misfits } from './calibration/quotes/misfit';
export type { HeldRatios, RatioTarget } from './calibration/terms/ratio-term';
export type {
  Anchoring,
  CalibrationOptions,
  CurveChoice,
  Fit,
  Flag,
  Misfit,
  Progress,
  SliceFit,
  StopReason,
} from './calibration/types';
export type { AdjustedCurve, Curve, FlatCurve, ParametricCurve, PiecewiseCurve } from './curves/curve';
export type { SmileDynamics } from './dynamics/history';
export type { RealisedRatio } from './dynamics/ratios';
export type { LearnedRule, RuleChoice, SmileRule } from './dynamics/rule';
export type { VarianceLeft } from './dynamics/variance-left';
export type { VolGrids } from './export/grids';
export type { Changes, MarkedDay } from './timeline/changes';
export type { SliceInput } from './library/checked';
export type { Backtest } from './library/dynamics';
export type { QuoteSource } from './library/timeline';
export type { Carry } from './market/carry';
export type { DividendTable } from './market/dividend-table';
export type { TradingClock } from './market/clock';
export type { MarketEvent } from './market/events';
export type { Limits } from './market/limits';
export type { AtTheMoney, PowerLaw } from './market/skew';
export type { Contract, Market, Slice, Surface } from './market/surface';
export type { MarkOptions } from './marks/mark';
export type { Marks, MissedQuote } from './marks/marks';
export type { Parameter, Params } from './math/parameter';
export type { ExactOptions, ExactSmile, Model } from './models/model';
export type { NetworkFile, RegionError } from './network/file';
export type { NetworkSmile } from './network/smile';
export type { Estimate } from './paths/simulate';
export type { ProductTerms } from './products/registry';
export type { PricedStrip } from './pricing/price';
export type { QuoteOptions, Reading } from './quotes/read';
export type { Violation } from './surface/arbitrage';
export type { QuotedRange } from './surface/quoted';
export type { Smile, Strip, VolPricer, VolSurface } from './surface/vol-surface';
export type { FittedSnapshot, TimelineOptions } from './timeline/fit';
export type { Failure } from './timeline/read';
export type { Snapshot } from './timeline/snapshot';
export type { Timeline } from './timeline/timeline';
export type { VixMisfit } from './vix/misfit';
export type { VixSmile } from './vix/model';
