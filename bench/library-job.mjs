/** Times one job at one size in a process of its own, so that its peak memory is its own. Prints one line of JSON. */
import * as smilefit from 'smilefit';
import { BARRIER, csvOf, CURVE, DAYS, paramsOf, positionsOf, vixCsv } from './jobs.mjs';

const { kind, model: id = 'rheston', size, ...options } = JSON.parse(process.argv[2]);
const network = await smilefit.loadNetwork(id);
const { model } = network;
const params = paramsOf(model);
const curve = model.ownCurve?.(params) ?? CURVE;

/** A million points lie on 100 expiries. */
function strips() {
  const expiries = size < 1000 ? 10 : size < 1e6 ? 50 : 100;
  return Array.from({ length: expiries }, (_, i) => {
    const T = 0.005 * 600 ** (i / (expiries - 1));
    const count = size / expiries;
    return {
      T,
      logMoneyness: Float64Array.from({ length: count }, (_, j) => (-5 + (7 * j) / count) * 0.17 * Math.sqrt(T)),
    };
  });
}

const surface = async (quotes = size) => (await smilefit.readQuotes(csvOf(quotes))).surface;
const marked = async (quotes) => smilefit.marksSurface(await smilefit.mark(network, quotes));

async function pricing() {
  const plain = await surface(5000);
  // Early exercise costs time only where there is interest.
  const market = { slices: plain.slices.map((slice) => ({ ...slice, discount: Math.exp(-0.04 * slice.T) })) };
  return { market, network, surface: await marked(market), setting: await smilefit.calibrate(network, market) };
}

/** Each prepares its input and returns what is timed. */
const PREPARE = {
  read:
    (bytes = csvOf(size)) =>
    () =>
      smilefit.readQuotes(bytes),
  async fit() {
    const quotes = await surface();
    return () => smilefit.calibrate(network, quotes, options);
  },
  async joint() {
    const [quotes, { surface: vix }] = [await surface(), await smilefit.readQuotes(vixCsv())];
    return () => smilefit.calibrate(network, quotes, { vix });
  },
  async history() {
    const days = Array(DAYS).fill(await surface());
    return () =>
      Promise.all([...days.map((day) => smilefit.mark(network, day)), smilefit.calibrateMany(network, days)]);
  },
  async mark() {
    const quotes = await surface();
    return () => smilefit.mark(network, quotes);
  },
  async 'marked-vols'() {
    const [{ price }, points] = [await marked(await surface(5000)), strips()];
    return () => price(points);
  },
  async export() {
    const quotes = await surface();
    const { price } = await marked(quotes);
    return () => smilefit.volGrids(quotes, price, 'Marks');
  },
  async bootstrap() {
    const quotes = await surface();
    const fit = await smilefit.calibrate(network, quotes);
    return () => smilefit.bootstrap(network, quotes, fit);
  },
  price:
    (points = strips()) =>
    () =>
      options.pricer === 'exact'
        ? smilefit.priceExactly(model, params, curve, points)
        : smilefit.priceByNetwork(network, params, curve, points),
  'local-vol':
    (points = strips()) =>
    () =>
      smilefit.localVols((expiries) => network.smiles(params, curve, expiries), points),
  async book() {
    const [given, positions] = [await pricing(), positionsOf(size, options.held)];
    return () => smilefit.valueBook(given, positions);
  },
  async leverage() {
    const given = await pricing();
    return () => smilefit.repriceMarks(given, { paths: 1 });
  },
  barrier: () => () => smilefit.valueProduct({ model: id, params, curve }, BARRIER),
  arbitrage: () => () => smilefit.modelArbitrage(network, params, curve),
};

const run = await PREPARE[kind]();
const times = [];
for (const began = performance.now(); times.length < 3 || performance.now() - began < 600;) {
  const start = performance.now();
  await run();
  times.push(performance.now() - start);
}
// The first half is the compiler's warm-up.
const warm = times.slice(times.length >> 1).sort((a, b) => a - b);
console.log(JSON.stringify({ ms: warm[warm.length >> 1], mb: process.resourceUsage().maxRSS / 1024 }));
