/** Tables 3 and 4 of the random-grids paper: does the parametric curve give the same fit as eight steps? */
import { max, mean, median, range } from 'd3-array';
import { calibrate } from '../../calibration/calibrate';
import type { Point } from '../../calibration/search/space';
import { forwardVariance } from '../../curves/curve';
import { roughHeston } from '../../models/rheston';
import { fitQuotes } from '../papers/fit-quotes';
import { parametricGrids, randomGrids } from '../papers/methods';
import type { Cell } from '../../text-table';
import { BP, type Report, seriesOf } from '../report';
import { eachOf, type Lab } from './lab';
import { marketsFor } from './markets';
import { CURVE_FITS } from './published';

type Pair = readonly [piecewise: Point & { rmse: number }, parametric: Point & { rmse: number }];

const CURVE_LABELS = ['Eight steps', 'Parametric'];

function rowOf(label: string, pairs: readonly Pair[]): Cell[] {
  const gaps = roughHeston.parameters.map(({ name }) =>
    pairs.map(([a, b]) => Math.abs(a.params[name] - b.params[name])),
  );
  return [
    label,
    ...[0, 1].map((curve) => mean(pairs, (pair) => BP * pair[curve].rmse)),
    ...gaps.map((values) => median(values)),
    max(gaps[0]),
  ];
}

export async function curves(lab: Lab): Promise<Report> {
  const { markets, source } = await marketsFor(lab, 30);
  const own = await lab.loadNetwork(roughHeston.id);
  const [stepped, parametric] = [await lab.network(randomGrids), await lab.network(parametricGrids)];
  const ours = await eachOf(lab, 'smilefit', markets, async (surface): Promise<Pair> => [
    await calibrate(own, surface, { curve: 'piecewise', weights: 'equal' }),
    await calibrate(own, surface, { curve: 'parametric', weights: 'equal' }),
  ]);
  const theirs = await eachOf(lab, 'random grids', markets, async (surface): Promise<Pair> => [
    await fitQuotes(randomGrids, stepped, surface),
    await fitQuotes(parametricGrids, parametric, surface),
  ]);
  const published = CURVE_FITS.map(({ date, piecewise, parametric }) => [
    ...[`SPX ${date}, published`, null, null],
    ...piecewise.map((value, i) => Math.abs(value - parametric[i])),
    null,
  ]);

  const pointOf = ([steps, parametric]: Pair): [number, number] => [steps.params.H, parametric.params.H];
  const times = range(0.002, 2, 0.008);
  return {
    method: `Eight steps and the parametric curve ξ(t) = β₀ + β₁ e^(−t/τ₁) + β₂ (t/τ₂) e^(−t/τ₂), both fitted by plain least squares to ${source}. A gap is the distance between a parameter’s two fits.`,
    published: 'the two fits are very similar, and their parameters consistent.',
    tables: [
      {
        title: 'Mean RMSE in bp, and median gaps',
        columns: ['Method', ...CURVE_LABELS, 'Gap in H', 'Gap in ν', 'Gap in ρ', 'Widest gap in H'],
        rows: [rowOf('smilefit', ours), rowOf(randomGrids.label, theirs), ...published],
      },
    ],
    plots: [
      {
        title: 'H under each curve',
        x: { label: CURVE_LABELS[0] },
        y: { label: CURVE_LABELS[1] },
        series: [
          seriesOf('smilefit', 'dots', ours, pointOf),
          seriesOf(randomGrids.label, 'dots', theirs, pointOf),
          seriesOf('Published', 'dots', CURVE_FITS, ({ piecewise, parametric }) => [piecewise[0], parametric[0]]),
        ],
      },
      {
        title: 'The two curves of the first surface (Figure 17)',
        x: { label: 'Years' },
        y: { label: 'Forward variance' },
        series: ours[0].map(({ curve }, i) =>
          seriesOf(CURVE_LABELS[i], 'line', times, (t) => [t, forwardVariance(curve, t)]),
        ),
      },
    ],
  };
}
