import { sum } from 'd3-array';
import { expect, test } from 'vitest';
import { SAMPLES } from '../../app/samples/samples';
import { clockRecord, DEFAULT_CLOCK, timeOn } from '../../market/clock';
import { loadNetwork } from '../../node/load';
import { jointMarket } from '../../testing/joint-market';
import { quotesFrom, typicalPoint } from '../../testing/markets';
import { networkVixSmiles, vixSmiles } from '../../vix/model';
import { bootstrap } from '../bands/bootstrap';
import { calibrate } from '../calibrate';
import { derivativesOf } from '../search/chain-rule';
import { NormalEquations } from '../solver/normal-equations';
import { FitSpace } from '../search/space';
import { JOINT_MODEL } from './joint';
import { VixQuotes } from './vix-quotes';

const BERGOMI = {
  ...SAMPLES.joint,
  model: 'bergomi2f+jumps',
  params: { ...SAMPLES.calm.params, kappa2: 2.4, eta2: 4.8, mix: 0.5, ratio: 0.3 },
};
const { INDEX, VIX } = await jointMarket(BERGOMI);
const network = await loadNetwork(BERGOMI.model);
const joint = await loadNetwork(JOINT_MODEL);
const scaled = (market, vols, level = 1) => ({
  ...market,
  slices: market.slices.map((slice) => ({
    ...slice,
    forward: level * slice.forward,
    strikes: slice.strikes.map((strike) => level * strike),
    ...Object.fromEntries(['bid', 'mid', 'ask'].map((side) => [side, slice[side].map((vol) => vol * vols)])),
  })),
});

test('a joint fit finds the parameters that shape the VIX, and its bands keep to them', async () => {
  const fit = await calibrate(network, INDEX, { vix: VIX });
  expect(fit.vix.volError).toBeLessThan(0.005);
  expect(fit.vix.futureError).toBeLessThan(0.03);
  expect(fit.misfit.inside).toBeGreaterThan(0.9);
  for (const name of ['kappa2', 'eta2', 'mix', 'ratio'])
    expect(fit.params[name] / BERGOMI.params[name]).toBeCloseTo(1, 1);
  expect(fit.flags.map(({ code }) => code)).not.toContain('poor-fit');
  const { bands } = await bootstrap(network, INDEX, fit, { vix: VIX, draws: 8 });
  expect(bands.mix.high - bands.mix.low).toBeLessThan(0.05);
});

test('the weight trades the index against a VIX that disagrees with it', async () => {
  const vix = scaled(VIX, 1.25);
  const [alone, none, some, much] = await Promise.all(
    [{}, ...[0, 0.5, 3].map((vixWeight) => ({ vix, vixWeight }))].map((options) => calibrate(network, INDEX, options)),
  );
  expect(none.misfit.error).toBeCloseTo(alone.misfit.error, 6);
  expect(much.vix.volError).toBeLessThan(some.vix.volError);
  expect(some.vix.volError).toBeLessThan(none.vix.volError);
  expect(much.misfit.error).toBeGreaterThan(some.misfit.error);
  expect(some.misfit.error).toBeGreaterThan(none.misfit.error);
});

test('in trading time the VIX keeps its 30 calendar days', async () => {
  const clock = clockRecord(INDEX, { ...DEFAULT_CLOCK, trading: true });
  const smiles = vixSmiles(BERGOMI, VIX.slices, timeOn(clock));
  const slices = smiles.map(({ future, vols }, i) => ({
    ...VIX.slices[i],
    forward: future,
    bid: vols,
    mid: vols,
    ask: vols,
  }));
  const [surface, vix] = [await quotesFrom(network, BERGOMI), { slices }];
  const { futureError } = (await calibrate(network, surface, { vix, clock })).vix;
  expect(futureError).toBeLessThan(0.01);
  expect((await calibrate(network, surface, { vix })).vix.futureError).toBeGreaterThan(10 * futureError);
});

const BACKBONE = { beta0: 0.04, beta1: -0.02, beta2: 0.02, tau1: 0.4, tau2: 0.1 };
const PARAMETRIC = { kind: 'parametric', ...BACKBONE };
const ADJUSTED = { kind: 'adjusted', ...BACKBONE, times: [0.1, 0.3, 1], factors: [1.2, 0.9, 1] };

// A network's single precision needs a longer step.
test.each([
  { model: 'bergomi2f+jumps', curve: PARAMETRIC, params: { ...BERGOMI.params, eta2: 3.5 }, step: 1e-6 },
  { model: 'bergomi2f+jumps', curve: ADJUSTED, params: { ...BERGOMI.params, eta2: 3.5 }, step: 1e-6 },
  { model: JOINT_MODEL, curve: ADJUSTED, params: typicalPoint(joint.model).params, step: 1e-4 },
])(
  'the slopes of the VIX’s cost are its differences, for $model under a $curve.kind curve',
  async ({ model, curve, params, step }) => {
    const own = await loadNetwork(model);
    const space = new FitSpace(own.model, curve, {}, 1);
    const quotes = VixQuotes.of(own, INDEX, { vix: VIX });
    await quotes.weigh();
    const at = async (x) => {
      const point = space.decode(x);
      const equations = new NormalEquations(space.size);
      await quotes.term()([{ ...point, x, derivatives: derivativesOf(space, point), equations }]);
      return equations;
    };
    const x = space.encode({ params, curve });
    const base = await at(x);
    for (const [i, value] of x.entries()) {
      // A parameter with a wide leeway moves the VIX little for each unit.
      const size = step * (1 + 30 * (space.parameters[space.coordinates[i].row].leeway ?? 0));
      const slope = ((await at(x.with(i, value + size))).cost - (await at(x.with(i, value - size))).cost) / (4 * size);
      expect(Math.abs(base.gradient[i] - slope), `coordinate ${i}`).toBeLessThan(
        0.02 * Math.sqrt(base.hessian(i, i) * base.cost) + 1e-11,
      );
    }
  },
);

test('every VIX expiry counts alike, however wide its spreads', async () => {
  const [first, ...rest] = VIX.slices;
  const wide = { ...first, bid: first.bid.map((vol) => 0.7 * vol), ask: first.ask.map((vol) => 1.3 * vol) };
  const quotes = VixQuotes.of(network, INDEX, { vix: { ...VIX, slices: [wide, ...rest] } });
  await quotes.weigh();
  const totals = quotes.targets.map(({ weights }) => sum(weights.slice(1)));
  for (const total of totals) expect(total / totals[0]).toBeCloseTo(1, 6);
});

test('path-dependent vol fits its own index and VIX, and refuses an expiry beyond its network', async () => {
  const point = typicalPoint(joint.model);
  const smiles = await networkVixSmiles(joint, point, VIX.slices);
  const slices = smiles.map(({ future, vols }, i) => {
    const strikes = VIX.slices[i].strikes.filter((_, j) => vols[j] > 0);
    const mid = vols.filter((vol) => vol > 0);
    return { ...VIX.slices[i], forward: future, strikes, bid: mid, mid, ask: mid };
  });
  const index = await quotesFrom(joint, point);
  const fit = await calibrate(joint, index, { vix: { slices } });
  expect(fit.rmse).toBeLessThan(2e-4);
  expect(fit.vix.volError).toBeLessThan(0.003);
  expect(fit.vix.futureError).toBeLessThan(0.01);
  const far = { slices: [{ ...slices[0], T: 3.5 }] };
  await expect(calibrate(joint, index, { vix: far })).rejects.toThrow('does not cover the expiry at T = 3.5');
});

test('what cannot be fitted together is refused, and futures of another level are flagged', async () => {
  await expect(calibrate(network, VIX)).rejects.toThrow('A model needs the index too');
  await expect(calibrate(network, { ...INDEX, underlying: 'NDX' }, { vix: VIX })).rejects.toThrow('these are on NDX');
  await expect(calibrate(network, INDEX, { vix: INDEX })).rejects.toThrow('options on SPX, not on the VIX');
  await expect(calibrate(network, INDEX, { vix: { ...VIX, quoteTime: '2025-01-03T12:00-05:00' } })).rejects.toThrow(
    /2025-01-03T16:00.*2025-01-03T12:00/,
  );
  await expect(calibrate(await loadNetwork('rheston'), INDEX, { vix: VIX })).rejects.toThrow(
    'fitted to the index alone',
  );
  const { flags } = await calibrate(network, INDEX, { vix: scaled(VIX, 1, 1.7) });
  expect(flags.map(({ message }) => message).join()).toContain('Are both chains of the same moment?');
});
