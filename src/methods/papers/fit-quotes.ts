/** Calibrates to quotes by a paper's method. What lies outside its reach is left out, and a remark says so. */
import type { Point } from '../../calibration/search/space';
import { InputError } from '../../errors';
import { quoteCount, type Surface } from '../../market/surface';
import type { Perceptron } from '../../network/perceptron';
import { rms } from '../../math/statistics';
import { flatten, inContractSpace } from './layouts';
import type { PaperMethod } from './methods';
import { project, type QuotedSmile, smilesOf, withVols } from './projection';
import { Surrogate } from './surrogate';

export interface PaperFit extends Point {
  readonly model: string;
  /** How many quotes lie within the method's reach, and the error of its own vols at those. */
  readonly covered: number;
  readonly rmse: number;
  /** Sentences for the user. */
  readonly remarks: readonly string[];
  readonly elapsedMs: number;
}

function insideOnly({ T, logMoneyness, vols }: QuotedSmile): QuotedSmile {
  const inside = (_: number, i: number): boolean => inContractSpace(T, logMoneyness[i]);
  return { T, logMoneyness: logMoneyness.filter(inside), vols: vols.filter(inside) };
}

/** It serves any method but the direct map, which could not tell when quotes lie outside its box. */
export async function fitQuotes(method: PaperMethod, network: Perceptron, surface: Surface): Promise<PaperFit> {
  const began = performance.now();
  const { box, grid } = method;
  const quotes = grid ? smilesOf(surface) : smilesOf(surface).map(insideOnly);
  const quoted = flatten(quotes.map(({ vols }) => vols));
  const targets = grid ? flatten(project(quotes, grid)) : quoted;
  const known = targets.filter(Number.isFinite).length;
  if (known < box.lower.length) {
    const reach = grid
      ? `span only ${known} points of its grid`
      : `hold only ${known} contracts that it was trained on`;
    throw new InputError('too-few-quotes', `These quotes ${reach}, too few for ${box.lower.length} parameters.`);
  }

  const surrogate = new Surrogate(method, network, quotes);
  const { x, stopReason } = await surrogate.fit(targets);
  const fitted = surrogate.vols([x]);
  const vols = grid ? flatten(project(withVols(grid, fitted), quotes)) : fitted;
  const errors = quoted.map((vol, i) => vols[i] - vol).filter(Number.isFinite);
  const outside = quoteCount(surface) - errors.length;
  const atEdge = box.symbols.filter((_, i) => x[i] <= box.lower[i] || x[i] >= box.upper[i]);
  const remarks = [
    outside > 0 && `${outside} quotes lie outside its ${grid ? 'grid' : 'strikes and expiries'}, and have no vol.`,
    known < targets.length && `${targets.length - known} grid points lie outside the quotes, and were left out.`,
    atEdge.length > 0 && `The edge of its box held ${atEdge.join(', ')}: the model itself may fit better.`,
    stopReason !== 'converged' && `It stopped before it converged (${stopReason}).`,
  ].filter((remark) => remark !== false);
  const elapsedMs = performance.now() - began;
  return { model: box.model.id, ...box.decode(x), covered: errors.length, rmse: rms(errors), remarks, elapsedMs };
}
