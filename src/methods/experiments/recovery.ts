/** Tables 7 to 9 of the random-grids paper: how well each method finds the parameters behind exact surfaces. */
import { deviation, max, mean, median, min, quantile, range } from 'd3-array';
import { calibrate } from '../../calibration/calibrate';
import type { Params } from '../../math/parameter';
import { Random } from '../../math/random';
import { roughHeston } from '../../models/rheston';
import { LEVELS } from '../papers/box';
import { ADAPTIVE_GRID, FIXED_GRID, flatten } from '../papers/layouts';
import {
  adaptiveGrid,
  directMap,
  fixedGrid,
  type PaperMethod,
  randomGrids,
  randomSmiles,
  singlePoints,
} from '../papers/methods';
import { Surrogate } from '../papers/surrogate';
import { type ReportPlot, type Report, type PlotSeries, type ReportTable, seriesOf } from '../report';
import { eachOf, type Lab } from './lab';
import { exactSmiles, surfaceOf } from './markets';
import { RECOVERY } from './published';

const METHODS = [fixedGrid, adaptiveGrid, randomGrids, randomSmiles, singlePoints, directMap];
/** The paper's three come first. They alone are plotted beside ours. */
const PLOTTED = 3;
const PERCENTILES = range(5, 101, 2.5);
const TAIL = 0.02;
const TABLES: Record<string, number> = { H: 7, nu: 8, rho: 9 };

interface Errors {
  readonly id: string;
  readonly label: string;
  /** For each surface, the true value less the fitted one. */
  readonly values: readonly number[];
}

function statistics(errors: readonly number[]): (number | undefined)[] {
  const share = (holds: (error: number) => boolean): number => errors.filter(holds).length / errors.length;
  return [
    ...[min(errors), mean(errors), median(errors), quantile(errors, 0.95), max(errors), deviation(errors)].map(
      (value) => value && +value.toFixed(6),
    ),
    share((error) => error < 0),
    share((error) => Math.abs(error) > TAIL),
  ];
}

function tableOf(name: string, symbol: string, methods: readonly Errors[]): ReportTable {
  return {
    title: `Error in ${symbol}, true less fitted (Table ${TABLES[name]})`,
    columns: ['Method', 'Min', 'Mean', 'Median', '95%', 'Max', 'Deviation', 'Overestimated', `Beyond ±${TAIL}`],
    rows: methods.flatMap(({ id, label, values }) => [
      [label, ...statistics(values)],
      ...(id in RECOVERY[name] ? [[`${label}, published`, ...RECOVERY[name][id]]] : []),
    ]),
  };
}

/** Quantiles on a log scale, since the methods' errors lie orders of magnitude apart. */
function plotOf(name: string, symbol: string, methods: readonly Errors[]): ReportPlot {
  const measured = methods.map(({ label, values }) =>
    seriesOf(label, 'line', PERCENTILES, (percent) => [percent, quantile(values.map(Math.abs), percent / 100)!]),
  );
  // The paper's tables fix two points of each curve: the share beyond the tail's edge, and the worst error.
  const published = methods.flatMap(({ id, label }, like): PlotSeries[] => {
    if (!(id in RECOVERY[name])) return [];
    const [least, , , , most, , , beyond] = RECOVERY[name][id];
    const points = { xs: [100 * (1 - beyond), 100], ys: [TAIL, Math.max(-least, most)] };
    return [{ label: `${label}, published`, mark: 'dots', like, ...points }];
  });
  return {
    title: `Size of the error in ${symbol}`,
    x: { label: 'Percentile of surfaces' },
    y: { label: 'Absolute error', log: true },
    series: [...measured, ...published],
  };
}

/** Parameters under a flat curve, with their exact smiles on both grids. */
type RecoveryCase = { params: Params } & Record<'fixed' | 'adaptive', Awaited<ReturnType<typeof exactSmiles>>>;

export async function recoveryCase(random: Random): Promise<RecoveryCase> {
  const { params } = fixedGrid.box.decode(fixedGrid.box.draw(random));
  const truth = { params, curve: { kind: 'flat', level: random.uniform(...LEVELS) } } as const;
  return { params, fixed: await exactSmiles(truth, FIXED_GRID), adaptive: await exactSmiles(truth, ADAPTIVE_GRID) };
}

export async function recoveredBy(
  { box, grid }: PaperMethod,
  surrogate: Surrogate,
  { fixed, adaptive }: RecoveryCase,
): Promise<Params> {
  const { x } = await surrogate.fit(flatten((grid === FIXED_GRID ? fixed : adaptive).map(({ vols }) => vols)));
  return box.decode(x).params;
}

export async function recovery(
  lab: Pick<Lab, 'network' | 'loadNetwork' | 'onProgress'>,
  surfaces: number,
  seed = 1,
): Promise<Report> {
  const own = await lab.loadNetwork(roughHeston.id);
  const surrogates: Surrogate[] = [];
  for (const method of METHODS) surrogates.push(new Surrogate(method, await lab.network(method), ADAPTIVE_GRID));
  const trials = await eachOf(lab, 'surfaces', range(surfaces), async (index) => {
    const each = await recoveryCase(new Random(seed, index));
    const fits = [(await calibrate(own, surfaceOf(each.adaptive), { curve: 'piecewise', weights: 'equal' })).params];
    for (const [i, method] of METHODS.entries()) fits.push(await recoveredBy(method, surrogates[i], each));
    return { params: each.params, fits };
  });

  const byParameter = roughHeston.parameters.map(({ name, symbol }) => {
    const methods = [{ id: 'own', label: 'smilefit' }, ...METHODS].map(({ id, label }, i) => ({
      id,
      label,
      values: trials.map(({ params, fits }) => params[name] - fits[i][name]),
    }));
    return { table: tableOf(name, symbol, methods), plot: plotOf(name, symbol, methods.slice(0, 1 + PLOTTED)) };
  });
  return {
    method: `${surfaces} exact rough Heston surfaces with a flat curve, drawn evenly from the paper’s box (seed ${seed}). Each method fits eight steps by plain least squares: the fixed grid on its own points, the others on the adaptive grid’s.`,
    published:
      'the fixed grid’s error in H is nearly three times as wide as the random-grid network’s, and biased. The rows marked so are from the paper’s tables.',
    tables: byParameter.map(({ table }) => table),
    plots: byParameter.map(({ plot }) => plot),
  };
}
