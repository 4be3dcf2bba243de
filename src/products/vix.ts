/** Futures and options on the VIX: 100 times the vol of the 30-day log contract, as it will stand at expiry. */
import { pairs, range, sum } from 'd3-array';
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { meanDecay } from '../curves/curve';
import { InputError } from '../errors';
import { normalDensity } from '../math/black';
import { gaussHermite, type GaussRule } from '../math/gauss';
import { quickExp } from '../math/tabulated';
import { compensation } from '../models/jumps/parameters';
import { modelById } from '../models/registry';
import { type Process, processOf, stepVariance } from '../paths/process';
import { EXPIRY, exercised, OPTION, type OptionTerms } from './fields';
import { type Basis, defineProduct } from './product';

const WINDOW = 30 / 365;
/** The window is cut into so many cells, which are shortest at its start, where a kernel falls fastest. */
const CELLS = 40;

/** A rule for each of the three main ways in which the curve moves. A payoff has its kink along the first, which is fine. */
const STEP = 0.03;
const MAIN = range(-6, 9, STEP);
const RULES: readonly GaussRule[] = [
  { nodes: MAIN, weights: MAIN.map((z) => STEP * normalDensity(z)) },
  gaussHermite(7),
  gaussHermite(3),
];

/** How the log of each cell's forward variance at T moves with three independent normals. What they leave out is averaged over. */
function loadingsOf({ kernel }: Process, T: number, lags: readonly number[], masses: readonly number[]): number[][] {
  const factors = kernel.asFactors(lags[0], 30 * (T + WINDOW));
  const roots = masses.map(Math.sqrt);
  const exposures = new Matrix(
    lags.map((lag, cell) =>
      factors.map(({ volOfVol, reversion }) => roots[cell] * volOfVol * Math.exp(-reversion * lag)),
    ),
  );
  const ofFactors = new Matrix(
    factors.map((a) =>
      factors.map((b) => Math.cos((a.angle ?? 0) - (b.angle ?? 0)) * T * meanDecay((a.reversion + b.reversion) * T)),
    ),
  );
  const covariances = exposures.mmul(ofFactors).mmul(exposures.transpose());
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(covariances, { assumeSymmetric: true });
  return RULES.map((_, rank) => {
    const vector = eigenvectorMatrix.getColumn(CELLS - 1 - rank);
    const size = Math.sqrt(Math.max(0, realEigenvalues[CELLS - 1 - rank])) * (sum(vector) < 0 ? -1 : 1);
    return vector.map((entry, cell) => (size * entry) / roots[cell]);
  });
}

/** The mean of a function of the VIX at T, by quadrature. */
function meanOver({ setting, timeOf }: Basis, T: number, pay: (vix: number) => number): number {
  const process = processOf(setting);
  const { law, growth, kernel, jumps } = process;
  if (law !== 'lognormal' || growth !== undefined) {
    throw new InputError(
      'no-value',
      `the VIX is valued under the Bergomi models, and not under ${modelById(setting.model).label}`,
    );
  }
  const [start, end] = [timeOf(T), timeOf(T + WINDOW)];
  const cells = pairs(range(CELLS + 1).map((i) => (end - start) * (i / CELLS) ** 2));
  const masses = cells.map(([from, to]) => stepVariance(process, start + from, start + to));
  const [main, second, third] = loadingsOf(
    process,
    start,
    cells.map(([from, to]) => (from + to) / 2),
    masses,
  );
  const { share = 0, ratio = 1 } = kernel.mixture ?? {};
  // The log contract takes 2 (eᴶ − 1 − J) from a jump J.
  const fromJumps = jumps
    ? 2 * (end - start) * (jumps.downRate * jumps.downSize - jumps.upRate * jumps.upSize - compensation(jumps))
    : 0;

  const vixAt = (x: number, y: number, z: number): number => {
    let total = fromJumps;
    for (let i = 0; i < CELLS; i++) {
      const move = main[i] * x + second[i] * y + third[i] * z;
      const half = (main[i] * main[i] + second[i] * second[i] + third[i] * third[i]) / 2;
      total += masses[i] * ((1 - share) * quickExp(move - half) + share * quickExp(ratio * (move - ratio * half)));
    }
    return 100 * Math.sqrt(total / WINDOW);
  };
  const over = ({ nodes, weights }: GaussRule, value: (node: number) => number): number =>
    sum(nodes, (node, i) => weights[i] * value(node));
  return over(RULES[2], (z) => over(RULES[1], (y) => over(RULES[0], (x) => pay(vixAt(x, y, z)))));
}

export const vixFuture = defineProduct<{ T: number }>({
  kind: 'vix-future',
  label: 'VIX future',
  pays: 'The VIX at expiry.',
  fields: { T: EXPIRY },
  closedForm: ({ T }, basis) => meanOver(basis, T, (vix) => vix),
});

export const vixOption = defineProduct<OptionTerms & { T: number }>({
  kind: 'vix-option',
  label: 'VIX option',
  pays: 'The option on the VIX at expiry.',
  fields: { ...OPTION, T: EXPIRY },
  closedForm: (terms, basis) => meanOver(basis, terms.T, (vix) => exercised(terms, vix)),
});
