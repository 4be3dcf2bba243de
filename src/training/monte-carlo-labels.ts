/**
 * Labels for the Bergomi networks. Training labels are cheap, noisy and unbiased: each small group of smiles has paths
 * of its own, so the noise averages out in the fit. Test labels are as fine as the exact pricer's.
 */
import { type Curve, totalVariance } from '../curves/curve';
import type { Params } from '../math/parameter';
import type { Random } from '../math/random';
import type { Model } from '../models/model';
import type { Kernel } from '../models/monte-carlo/kernel';
import { keepReliable, resolutionFor } from '../models/monte-carlo/price';
import { Simulation, type SmileRequest } from '../models/monte-carlo/simulation';
import { ExpiryInputs } from '../network/inputs';
import type { DrawBergomi } from './bergomi-draws';
import type { Purpose } from './design';
import { drawCrisisCurve, drawCurve, drawExpiry, drawStrikes } from './draw';
import type { LabelledSmile } from './smile-loss';

const STRIKES = 16;
/** With this many smiles on one set of paths, pricing them costs about as much as making the paths. */
const GROUP_SIZE = 6;
const EXTREME_SHARE = 0.2;
/** Far strikes draw paths away from the money, so only this share of the groups reaches the edges of the domain. */
const WIDE_SHARE = 0.4;
const NEAR_STRIKES = { zMin: -7, zMax: 3.5 };
const TROUGH_STRIKES = { zMin: -4.5, zMax: 2.3 };

const TRAINING_TOLERANCE = 4e-3;
const TRAINING_PATHS = 2048;
const TEST_BATCHES = 12;
const TEST_BATCH_SIZE = 8192;

/** These smiles have the same expiry and the same parameters but for the size of ρ, so they share a kernel. */
interface Group {
  readonly kernel: Kernel;
  readonly requests: readonly (SmileRequest & { readonly params: Params })[];
}

/**
 * A `hard` group is of the kind that fits to index options end on and that networks find hardest: a correlation near −1,
 * whose smile has a sharp trough just above the money, often under a crisis's falling curve.
 */
function drawGroup(model: Model, draw: DrawBergomi, random: Random, isHard: boolean): Group {
  const inputs = new ExpiryInputs(model);
  for (;;) {
    const choice = random.uniform();
    const regime = isHard ? (choice < 0.5 ? 'crisis' : 'steep') : choice < EXTREME_SHARE ? 'extreme' : 'usual';
    const extreme = regime === 'extreme';
    const nextCurve = (): Curve => (regime === 'crisis' ? drawCrisisCurve(random) : drawCurve(random, extreme));
    const { slack: drawnSlack, withCorrelation } = draw(random, regime);
    const slack = isHard ? 0.007 + 0.15 * drawnSlack : drawnSlack;
    const params = withCorrelation(0.5);
    const firstCurve = nextCurve();
    const T = isHard ? random.logUniform(0.015, 3.5) : drawExpiry(random, firstCurve, extreme);
    const kernel = model.paths!(params).kernel(T);
    if (inputs.load(params, firstCurve, T).outside) continue;
    // A nearly flat smile takes few examples to learn.
    if (random.uniform() > 0.2 + Math.sqrt(kernel.variance(1)) / 1.5) continue;

    const reach = isHard ? TROUGH_STRIKES : random.uniform() < WIDE_SHARE ? model.limits : NEAR_STRIKES;
    // A group's correlations lie close together, so that the same drifts and time steps suit them all.
    const requests: Group['requests'][number][] = [];
    for (let curve = firstCurve; requests.length < GROUP_SIZE; curve = nextCurve()) {
      if (inputs.load(params, curve, T).outside) continue;
      const logMoneyness = drawStrikes(random, reach, curve, T, STRIKES);
      const size = Math.max(0, Math.min(0.99, 1 - slack * Math.exp(0.3 * random.normal())));
      requests.push({ params: withCorrelation(size), rho: -size, curve, T, logMoneyness });
    }
    return { kernel, requests };
  }
}

/**
 * The typical sampling error of a training label, as a share of its vol. A label's own scatter would not do as its
 * weight: one lucky path raises both, so the weighted mean would lie too low.
 */
function typicalNoise(kernel: Kernel, z: number, deviationsOut: number): number {
  const volOfVol = Math.sqrt(kernel.variance(1));
  // The faster ln V loses its correlation over time, the less of a path its slowest waves describe. Sobol points and
  // importance sampling act on those waves, so the noise is then larger.
  const decorrelation = kernel.variogram(1, 1 / 16) / kernel.variance(1);
  const putWing = (decorrelation * Math.max(0, -z)) / 5;
  const thinTail = ((volOfVol * deviationsOut) / 8) ** 4;
  return 5e-4 * volOfVol * (0.5 + decorrelation) * (1 + putWing + thinTail);
}

export async function labelGroups(
  model: Model,
  draw: DrawBergomi,
  random: Random,
  groups: number,
  purpose: Purpose,
  isHard = false,
): Promise<LabelledSmile[]> {
  const smiles: LabelledSmile[] = [];
  for (let i = 0; i < groups; i++) {
    const group = drawGroup(model, draw, random, isHard);
    const labels = await (purpose === 'train' ? quickLabels : fineLabels)(group, random);
    group.requests.forEach(({ params, curve, T, logMoneyness }, j) =>
      smiles.push({ params, curve, T, logMoneyness, ...labels[j] }),
    );
  }
  return smiles;
}

type Labels = Pick<LabelledSmile, 'vols' | 'errors'>[];

async function quickLabels({ kernel, requests }: Group, random: Random): Promise<Labels> {
  const maxSteps = resolutionFor(kernel).maxSteps / 2;
  const simulation = new Simulation(kernel, requests, { tolerance: TRAINING_TOLERANCE, maxSteps });
  await simulation.addBatch(TRAINING_PATHS, random);
  return simulation.estimates().map(({ vols, stepErrors }, j) => {
    const { curve, T, logMoneyness } = requests[j];
    const deviation = Math.sqrt(totalVariance(curve, T));
    const noise = logMoneyness.map((k, i) => typicalNoise(kernel, k / deviation, k / (vols[i] * Math.sqrt(T))));
    return { vols, errors: vols.map((vol, i) => Math.hypot(vol * noise[i], stepErrors[i] / 2)) };
  });
}

async function fineLabels({ kernel, requests }: Group, random: Random): Promise<Labels> {
  const simulation = new Simulation(kernel, requests, resolutionFor(kernel));
  for (let batch = 0; batch < TEST_BATCHES; batch++) await simulation.addBatch(TEST_BATCH_SIZE, random);
  return simulation.estimates().map(keepReliable);
}
