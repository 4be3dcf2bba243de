/** The model's exact pricer of smiles. */
import { mean, range, sort, sum } from 'd3-array';
import { type Curve, totalVariance } from '../../curves/curve';
import { impliedDeviation, logBlackVega } from '../../math/black';
import type { Params } from '../../math/parameter';
import { Random } from '../../math/random';
import { standardError } from '../../math/statistics';
import { pacer } from '../../machine/pacer';
import type { Strip } from '../../surface/vol-surface';
import { checkPaths, PATHS } from '../check';
import { type ExactOptions, type ExactSmile, reliable } from '../model';
import { strikeLadder } from '../strike-ladder';
import { priceBatch, type SmileRequest } from './options';
import type { Draw } from './weighted-noise';

/** E[a²] is taken over a batch, which biases a small one. The error estimate needs several. */
const MOST_IN_BATCH = 16_384;
const FEWEST_BATCHES = 8;
/** Expiries down to this share of the longest share its paths. */
const SHARED_PATHS = 0.3;
/** A price that rests on fewer paths than this has an error that their scatter does not show. */
const FEWEST_PAYERS = { toTrust: 20, toKeep: 3 };

/**
 * Every batch takes halved steps, and every other one whole steps too. The bias that is left lies between a third of
 * their gap and all of it, so half of the gap is taken out, and as much is counted in the error.
 */
export async function priceTogether(
  params: Params,
  requests: readonly SmileRequest[],
  { seed = 1, paths = PATHS.initial, keepsUncertain, signal, onProgress }: ExactOptions,
  spread?: Draw['spread'],
): Promise<Required<ExactSmile>[]> {
  checkPaths(paths);
  const size = Math.min(MOST_IN_BATCH, 2 ** Math.floor(Math.log2(paths / FEWEST_BATCHES)));
  const batches = Math.ceil(paths / size);
  const pause = pacer(signal);
  const batch = (index: number, isHalved: boolean): ReturnType<typeof priceBatch> =>
    priceBatch(params, requests, { random: new Random(seed, index), paths: size, isHalved, spread });
  const halves: ReturnType<typeof priceBatch>[] = [];
  const wholes: typeof halves = [];
  for (const index of range(batches)) {
    await pause(() => onProgress?.(index / batches));
    halves.push(batch(index, true));
    if (index % 2 === 0) wholes.push(batch(index, false));
  }

  return requests.map(({ T, logMoneyness }, request) => {
    const errors = new Float64Array(logMoneyness.length);
    const vols = logMoneyness.map((k, i) => {
      const payers = sum(halves, (each) => each[request].payers[i]);
      if (payers < (keepsUncertain ? FEWEST_PAYERS.toKeep : FEWEST_PAYERS.toTrust)) return NaN;
      const prices = halves.map((each) => each[request].prices[i]);
      const gaps = wholes.map((each, j) => prices[2 * j] - each[request].prices[i]);
      // Far out a gap is mostly noise, so it is shrunk by the share of its square that noise explains.
      const gap = mean(gaps)!;
      const trust = gap ** 2 / (gap ** 2 + standardError(gaps) ** 2) || 0;
      const bias = (trust * gap) / 2;
      const deviation = impliedDeviation(k, Math.log(mean(prices)! + bias));
      const vega = Math.exp(logBlackVega(k, deviation)) * Math.sqrt(T);
      errors[i] = Math.hypot(standardError(prices), (trust * standardError(gaps)) / 2, bias) / vega;
      return deviation / Math.sqrt(T);
    });
    return keepsUncertain ? { vols, errors } : reliable(vols, errors);
  });
}

/**
 * Few paths reach a far call, and one of them can outweigh the rest. Unless the number of paths is given, expiries are
 * priced again on `paths` times as many, spread upwards, while a vol within `reach` deviations above the forward is
 * uncertain by `share` of it.
 */
const RETRIES = [
  { paths: 2, reach: 2, share: 0.02 },
  { paths: 8, reach: 1.5, share: 0.03 },
];

const isUncertain = (
  { T, curve, logMoneyness }: SmileRequest,
  { vols, errors }: Required<ExactSmile>,
  { reach, share }: (typeof RETRIES)[number],
): boolean =>
  logMoneyness.some(
    (k, i) => k > 0 && k < reach * Math.sqrt(totalVariance(curve, T)) && !(errors[i] < share * vols[i]),
  );

export async function priceOnPaths(
  params: Params,
  curve: Curve,
  strips: readonly Strip[],
  options: ExactOptions = {},
): Promise<ExactSmile[]> {
  const groups: number[][] = [];
  for (const i of sort(strips.keys(), (i) => -strips[i].T)) {
    const group = groups.at(-1);
    if (group && strips[i].T >= SHARED_PATHS * strips[group[0]].T) group.push(i);
    else groups.push([i]);
  }
  const ladders = strips.map(({ T, logMoneyness }) => strikeLadder(logMoneyness, Math.sqrt(totalVariance(curve, T))));
  const smiles: ExactSmile[] = [];
  for (const [finished, group] of groups.entries()) {
    const requests = group.map((i) => ({ T: strips[i].T, curve, logMoneyness: ladders[i].rungs }));
    const onProgress = (done: number): void => options.onProgress?.((finished + done) / groups.length);
    let priced = await priceTogether(params, requests, { ...options, onProgress });
    for (const retry of options.paths ? [] : RETRIES) {
      if (!requests.some((request, j) => isUncertain(request, priced[j], retry))) break;
      const paths = retry.paths * PATHS.initial;
      priced = await priceTogether(params, requests, { ...options, onProgress: undefined, paths }, 'forCalls');
    }
    priced.forEach(({ vols, errors }, j) => {
      const { interpolate } = ladders[group[j]];
      smiles[group[j]] = { vols: interpolate(vols), errors: interpolate(errors) };
    });
  }
  return smiles;
}
