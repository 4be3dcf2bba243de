/** How the path-dependent model's VIX network is made, and how its error is measured. */
import { range } from 'd3-array';
import { interpolate } from '../math/interpolate';
import type { VixWindow } from '../models/laws/vix';
import { LEARNED_VIX, MEDIAN, NORMALS, spreadAt, WINDOWS } from '../models/pdv/learned-vix';
import { CELL_ENDS } from '../models/pdv/window-variance';
import type { NetworkFile, RegionError } from '../network/file';
import { layersOf } from '../network/choose-layers';
import { volUnder } from '../vix/law';
import { type ExampleRow, pack, type Recipe } from './design';
import type { Loss } from './losses';
import { summarise } from './measure';
import { type LabelledWindow, LABELLED_NORMALS, VIX_SOURCE } from './pdv-vix-labels';

/** A labelled window, with a mean variance that puts the VIX near 20. */
function windowOf({ start, length, masses }: LabelledWindow): VixWindow {
  const totals = [0];
  for (const mass of masses) totals.push(totals.at(-1)! + mass);
  const totalTo = (time: number): number => interpolate(CELL_ENDS, totals, Math.min(1, (time - start) / length));
  const variance: VixWindow['variance'] = (from, to) =>
    (0.04 * length * (totalTo(to) - totalTo(from))) / totals.at(-1)!;
  return { start, length, variance, fromJumps: 0 };
}

/** The targets are the median and the gaps themselves, in the units of the outputs. */
function targetsOf({ start, quantiles }: LabelledWindow): number[] {
  const logs = NORMALS.map((normal) => quantiles[LABELLED_NORMALS.indexOf(normal)]);
  const spread = spreadAt(start);
  return logs.map((log, i) =>
    i === MEDIAN ? log / spread ** 2 : Math.abs(log - logs[i + Math.sign(MEDIAN - i)]) / spread,
  );
}

const exampleOf = (label: LabelledWindow): ExampleRow => ({
  inputs: LEARNED_VIX.inputsOf(label.params, windowOf(label)),
  targets: [...targetsOf(label), spreadAt(label.start)],
});

/** Far gaps are noisy, and matter to few options. */
const GAP_WEIGHTS = NORMALS.map((normal) => 1 / (1 + ((normal - 0.4) / 1.6) ** 4));
const MEDIAN_WEIGHT = 10;

/**
 * A gap's noise is in proportion to it and skewed upwards. The loss t/g + ln g is least where the gap g is the mean of its
 * targets t, which a squared error in logarithms would not be.
 */
const quantileLoss: Loss = (outputs, targets, slopes, count) => {
  const width = NORMALS.length;
  let loss = 0;
  for (let row = 0; row < count; row++) {
    const spread = targets[row * (width + 1) + width];
    // Where rare storms hold most of the mean, the median lies far below it, and labels are noisy. No market is like that.
    const trust = 1 / (1 + ((spread ** 2 * outputs[row * width + MEDIAN]) / 0.9) ** 4);
    for (let i = 0; i < width; i++) {
      const target = targets[row * (width + 1) + i];
      const output = outputs[row * width + i];
      if (Number.isNaN(target)) continue;
      if (i === MEDIAN) {
        const weight = trust * MEDIAN_WEIGHT * spread ** 2;
        loss += (weight * (output - target) ** 2) / 2;
        slopes[row * width + i] = weight * (output - target);
      } else {
        // The floor keeps a gap that the cap has closed from drawing its output down without end.
        const ratio = Math.max(target, 1e-3) * Math.exp(-output);
        loss += trust * GAP_WEIGHTS[i] * (ratio - 1 - Math.log(ratio));
        slopes[row * width + i] = trust * GAP_WEIGHTS[i] * (1 - Math.min(ratio, 10));
      }
    }
  }
  return loss;
};

/** In deviations of a vol of 70%. */
const STRIKES = range(-1, 4.1, 0.5);

/** The errors of the VIX's vols, and those of its futures as shares of them. */
async function measure(file: NetworkFile, tests: readonly LabelledWindow[]): Promise<RegionError[]> {
  const layers = await layersOf(file.layers)();
  const volErrors: number[] = [];
  const futureErrors: number[] = [];
  for (const label of tests.filter(({ start }) => start >= 0.01)) {
    const window = windowOf(label);
    const law = LEARNED_VIX.lawOf(await layers.forward(Float32Array.from(exampleOf(label).inputs)), window);
    const exact = LEARNED_VIX.lawOf(
      Float32Array.from(targetsOf(label), (target, i) => (i === MEDIAN ? target : Math.log(target || 1e-9))),
      window,
    );
    futureErrors.push(Math.abs(law.future / exact.future - 1));
    for (const z of STRIKES) {
      const [learned, wanted] = [law, exact].map((each) =>
        volUnder(each, label.start, each.future * Math.exp(0.7 * z * Math.sqrt(label.start))),
      );
      if (wanted > 0) volErrors.push(Math.abs((learned || 0) - wanted));
    }
  }
  const region = { params: {}, T: [0.01, WINDOWS.latestStart] as [number, number] };
  return [
    { label: 'VIX vols', ...region, z: [STRIKES[0], STRIKES.at(-1)!], ...summarise(volErrors) },
    { label: 'VIX futures, as a share of them', ...region, z: [0, 0], ...summarise(futureErrors) },
  ];
}

export const VIX_RECIPE: Recipe<LabelledWindow> = {
  id: VIX_SOURCE.id,
  source: VIX_SOURCE,
  shards: 100,
  testShards: 4,
  rearrange: (labels) => pack(labels.map(exampleOf)),
  hidden: [64, 64, 64],
  outputs: LEARNED_VIX.outputs,
  targetScale: 1,
  loss: quantileLoss,
  rate: 4e-3,
  steps: 8000,
  domain: () => ({ start: [0, WINDOWS.latestStart], length: [WINDOWS.shortest, WINDOWS.longest] }),
  measure,
};
