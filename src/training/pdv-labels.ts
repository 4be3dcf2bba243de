/** Labels for the path-dependent model's smiles. Each set of parameters has one batch of paths, for several curves and expiries. */
import { range } from 'd3-array';
import type { Curve } from '../curves/curve';
import { impliedDeviation } from '../math/black';
import { type Params, valueAtShare } from '../math/parameter';
import type { Random } from '../math/random';
import type { Model } from '../models/model';
import { DOMAIN, startingVol, trendVariance } from '../models/pdv/inputs';
import { priceBatch, type SmileRequest } from '../models/pdv/options';
import { PARAMETERS } from '../models/pdv/parameters';
import { priceTogether } from '../models/pdv/price';
import { ExpiryInputs } from '../network/inputs';
import type { Purpose } from './design';
import { drawCrisisCurve, drawCurve, drawStrikes } from './draw';
import type { LabelledSmile } from './smile-loss';

const SIMULATIONS = { train: 250, test: 6 };
const PATHS = { train: 8192, test: 2 ** 17 };
/** The training shards from this one on, and the test shards but the first, hold central draws. */
const FIRST_CENTRAL = 84;
const CURVES = 3;
const EXPIRIES = 3;
const STRIKES = 16;
const NEAR_STRIKES = { zMin: -7, zMax: 3 };
/** A price that rests on fewer paths is no label. */
const FEWEST_PAYERS = 5;

/**
 * Most draws lie within the prior's leeway, and the rest twice as far out. A `central` one lies closer in, where fits
 * mostly end. The trend and the rally matter through their feedback, so they are drawn by that.
 */
export function drawPathDependent(random: Random, isCentral: boolean): Params {
  for (;;) {
    const spread = isCentral ? 0.8 : random.uniform() < 0.7 ? 1 : 1.9;
    const params: Record<string, number> = {};
    for (const parameter of PARAMETERS) {
      const { name, initial, leeway, logScale, min, max } = parameter;
      const move = spread * leeway! * random.normal();
      const value = logScale ? initial * Math.exp(move) : initial + move;
      // Fits often end on a bound, so half of the draws beyond one are put on it.
      const isKept = (value >= min && value <= max) || random.uniform() < 0.5;
      params[name] = isKept ? Math.min(max, Math.max(min, value)) : valueAtShare(parameter, random.uniform());
    }
    const fromTrend = 0.53 + spread * 0.12 * random.normal();
    const fromRally = Math.max(0, 0.25 + spread * 0.12 * random.normal());
    params.trend = -fromTrend / Math.sqrt(trendVariance(params));
    params.rally = fromRally / trendVariance(params);
    const isInRange = PARAMETERS.every(({ name, min, max }) => params[name] >= min && params[name] <= max);
    const isTame = fromTrend <= DOMAIN.trendFeedback && fromRally <= DOMAIN.rallyFeedback;
    if (isInRange && isTame && startingVol(params) >= DOMAIN.startingVol) return params;
  }
}

/** The work grows with the expiry, while smiles change little beyond two years. */
function drawHorizon(random: Random): number {
  const choice = random.uniform();
  if (choice < 0.07) return random.logUniform(1e-4, 0.004);
  return choice < 0.985 ? random.logUniform(0.004, 2.6) : random.logUniform(2.6, DOMAIN.T);
}

function drawRequests(model: Model, params: Params, random: Random): SmileRequest[] {
  const inputs = new ExpiryInputs(model);
  const horizon = drawHorizon(random);
  const times = range(EXPIRIES).map((i) => horizon * (i === 0 ? 1 : random.logUniform(0.2, 1)));
  const curves: Curve[] = [];
  while (curves.length < CURVES) {
    const curve = random.uniform() < 0.1 ? drawCrisisCurve(random) : drawCurve(random, random.uniform() < 0.15);
    if (times.every((T) => !inputs.load(params, curve, T).outside)) curves.push(curve);
  }
  return curves.flatMap((curve) =>
    times.map((T) => {
      const reach = random.uniform() < 0.5 ? model.limits : NEAR_STRIKES;
      return { curve, T, logMoneyness: drawStrikes(random, reach, curve, T, STRIKES) };
    }),
  );
}

function quickLabels(
  params: Params,
  requests: readonly SmileRequest[],
  random: Random,
): Pick<LabelledSmile, 'vols' | 'errors'>[] {
  return priceBatch(params, requests, { random, paths: PATHS.train }).map(({ prices, payers }, request) => {
    const { T, logMoneyness } = requests[request];
    const vols = logMoneyness.map((k, i) =>
      payers[i] < FEWEST_PAYERS ? NaN : impliedDeviation(k, Math.log(prices[i])) / Math.sqrt(T),
    );
    // A price's relative error, over its elasticity to the vol. Sobol points take out about two thirds of it.
    const errors = vols.map(
      (vol, i) => vol / (3 * Math.sqrt(payers[i]) * (1 + logMoneyness[i] ** 2 / (vol * vol * T))),
    );
    return { vols, errors };
  });
}

export async function labelSmiles(
  model: Model,
  random: Random,
  purpose: Purpose,
  index: number,
): Promise<LabelledSmile[]> {
  const smiles: LabelledSmile[] = [];
  for (let i = 0; i < SIMULATIONS[purpose]; i++) {
    const params = drawPathDependent(random, purpose === 'train' ? index >= FIRST_CENTRAL : index > 0);
    const requests = drawRequests(model, params, random);
    const labels =
      purpose === 'train'
        ? quickLabels(params, requests, random)
        : await priceTogether(params, requests, { seed: random.index(2 ** 32), paths: PATHS.test });
    smiles.push(...requests.map((request, j) => ({ ...request, ...labels[j], params })));
  }
  return smiles;
}
