import { roughFit } from '../calibration/search/rough-fit';
import { InputError, orInputError } from '../errors';
import { clockRecord, DEFAULT_CLOCK, MAX_YEARS, retime, timeOn, type Clock } from '../market/clock';
import type { Market } from '../market/surface';
import type { Network } from '../network/network';
import { type Detail, SHARP, USUAL } from './detail';
import { markEachExpiry } from './each-expiry';
import { splineGridOf } from './spline-grid';
import type { Marks } from './marks';
import { marksOf } from './result';
import { Solver } from './solve';
import { isVix } from '../market/vix';

/** The model that shapes thin marks in the app and the command line, so that they never depend on a choice of model. */
export const SHAPE_MODEL = 'rheston';

export interface MarkOptions {
  /** The weights of the days between expiries, and a date for quotes that have none. A weekend day counts 0.1 by default. */
  readonly clock?: Omit<Clock, 'trading'>;
}

/**
 * The smoothest surface inside the spreads that is free of arbitrage. The market is in calendar time. Where its quotes
 * are thin, the surface takes the shape of a quick fit of the network's model. The VIX's expiries are marked apart.
 */
export async function mark(network: Network, market: Market, options: MarkOptions = {}): Promise<Marks> {
  return (await resumeMarks(network, market, options)).marks;
}

/** Marks, with what the marks of slightly later quotes can start from. */
export interface ResumableMarks {
  readonly marks: Marks;
  /** Whether they were made from scratch. */
  readonly isFresh: boolean;
  readonly solver?: Solver;
}

/** Starts from the `last` marks, whose solver it uses up, unless the market has moved too far for that. */
export async function resumeMarks(
  network: Network,
  market: Market,
  { clock = DEFAULT_CLOCK }: MarkOptions,
  last?: ResumableMarks,
): Promise<ResumableMarks> {
  const longest = market.slices.at(-1)?.T ?? 0;
  if (longest > MAX_YEARS)
    throw new InputError('bad-expiry', `an expiry of ${longest} years is past the limit of ${MAX_YEARS}`);
  if (isVix(market)) return { marks: markEachExpiry(market), isFresh: true };
  const began = performance.now();
  const running = clockRecord(market, { ...clock, trading: true });
  const quoted = retime(market, timeOn(running));
  const isFresh = !last?.solver?.resume(quoted.slices);
  const solver = isFresh ? await solveAfresh(network, quoted) : last!.solver!;
  const marks = { ...marksOf(market, solver.grid), clock: running, elapsedMs: performance.now() - began };
  return { marks, isFresh, solver };
}

/**
 * Marks that miss over this share of the spreads are tried again with sharper smiles. Those are kept if they leave at
 * most so much of the misses. Otherwise the quotes are at fault, and not the marks.
 */
const SHARPEN = { aboveMissed: 0.03, mostLeft: 1 / 3 };

async function solveAfresh(network: Network, quoted: Market): Promise<Solver> {
  const { params, curve } = await roughFit(network, quoted);
  const expiries = quoted.slices.map(({ T }) => T);
  const shapes = await network.smiles(params, curve, expiries);
  const solveWith = (detail: Detail): Solver => new Solver(splineGridOf(quoted.slices, shapes, detail)).solve();
  const usual = solveWith(USUAL);
  if (!(usual.missed > SHARPEN.aboveMissed)) return usual;
  const sharp = orInputError(() => solveWith(SHARP));
  return sharp instanceof Solver && sharp.missed < SHARPEN.mostLeft * usual.missed ? sharp : usual;
}
