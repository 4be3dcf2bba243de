import { range } from 'd3-array';
import { evenGrid } from '../../math/interpolate';
import { blackPrice, logBlackVega } from '../../math/black';
import { Random } from '../../math/random';
import { namedValues } from '../../models/setting';
import type { Network } from '../../network/network';
import { vixExpiry } from '../../market/calendar';
import { isoDate, parseIso } from '../../market/days';
import { expiryAfter, yearsToExpiry } from '../../market/expiry-dates';
import type { Market, Slice } from '../../market/surface';
import { networkVixSmiles } from '../../vix/model';
import type { Snapshot } from '../../timeline/snapshot';
import type { Sample } from './samples';

export const QUOTE_DATE = '2025-01-03';
const CLOSE = 'T16:00:00-05:00';

const RATE = 0.04;
const CARRY = 0.025;
const SEED = 7;

export interface SampleGrid {
  readonly days: readonly number[];
  /** For each expiry. */
  readonly strikes: number;
}

const USUAL_GRID: SampleGrid = {
  days: [3, 7, 14, 21, 28, 42, 63, 91, 126, 182, 273, 364, 546, 728, 1092],
  strikes: 51,
};

/** In deviations from the forward. Strikes crowd at the money, as listed ones do. */
const REACH = [-9, 4].map(Math.asinh);
/** A mid's noise, as a share of half its spread. */
const NOISE = 0.25;

const dateAfter = (date: string, days: number): string => isoDate(parseIso(date).day + days);

type Quote = Readonly<Record<'strike' | 'mid' | 'halfSpread', number>>;

function sliceOf(T: number, forward: number, expiry: string, quotes: readonly Quote[]): Slice {
  const [bid, mid, ask] = [-1, 0, 1].map((side) =>
    Float64Array.from(quotes, (quote) => quote.mid + side * quote.halfSpread),
  );
  const strikes = Float64Array.from(quotes, ({ strike }) => strike);
  return { T, forward, discount: Math.exp(-RATE * T), expiry, strikes, bid, mid, ask };
}

/** The monthly expiries from January to July, and the strikes that are usually listed. */
const VIX_EXPIRIES = range(1, 8).map((month) => isoDate(vixExpiry(2025, month)));
const VIX_STRIKES = Float64Array.of(...range(10, 30), ...range(30, 50, 2.5), ...range(50, 101, 5));
/** In points: the spread, and the least price that is bid. */
const VIX_TICK = 0.05;

async function generateVix(network: Network, sample: Sample, random: Random): Promise<Market> {
  const market = { underlying: 'VIX', quoteTime: QUOTE_DATE + CLOSE, slices: [] };
  const strips = VIX_EXPIRIES.map((date) => ({ T: yearsToExpiry(market, date)!, strikes: VIX_STRIKES }));
  const slices = (await networkVixSmiles(network, sample, strips)).map(({ future, vols }, i) => {
    const { T } = strips[i];
    const quotes = Array.from(VIX_STRIKES).flatMap((strike, j) => {
      const [k, deviation] = [Math.log(strike / future), vols[j] * Math.sqrt(T)];
      if (!(future * blackPrice(k, deviation) > VIX_TICK)) return [];
      const halfSpread = VIX_TICK / (2 * future * Math.exp(logBlackVega(k, deviation)) * Math.sqrt(T));
      return { strike, halfSpread, mid: vols[j] + NOISE * halfSpread * random.normal() };
    });
    return sliceOf(T, future, expiryAfter(market, T)!, quotes);
  });
  return { ...market, slices };
}

/** Quotes from the network of the sample's model. */
export async function generateMarket(
  network: Network,
  sample: Sample,
  grid = USUAL_GRID,
  date = QUOTE_DATE,
  random = new Random(SEED),
): Promise<Snapshot> {
  const { spot, params, curve } = sample;
  const smiles = await network.smiles(
    params,
    curve,
    grid.days.map((days) => days / 365),
  );
  const slices = smiles.map((smile, i): Slice => {
    const { T } = smile;
    const forward = spot * Math.exp(CARRY * T);
    const reach = Math.min(Math.sqrt(smile.totalVariance), 0.2);
    const gap = 10 ** Math.floor(Math.log10((4 * spot * reach) / grid.strikes));
    const wanted = evenGrid(REACH[0], REACH[1], grid.strikes).map(
      (place) => forward * Math.exp(Math.sinh(place) * reach),
    );
    const quotes = [...new Set(wanted.map((strike) => +(gap * Math.round(strike / gap)).toPrecision(12)))].flatMap(
      (strike) => {
        const k = Math.log(strike / forward);
        const vol = smile.vol(k);
        const deviation = vol * Math.sqrt(T);
        const tickInVol = sample.tick / (Math.exp(logBlackVega(k, deviation)) * Math.sqrt(T));
        const halfSpread = Math.hypot(vol * sample.spread, 1.5 * tickInVol) / 2;
        const isBid = blackPrice(k, deviation) > 2 * sample.tick || sample.tick === 0;
        return isBid ? { strike, halfSpread, mid: vol + NOISE * halfSpread * random.normal() } : [];
      },
    );
    return sliceOf(T, forward, dateAfter(date, grid.days[i]) + CLOSE, quotes);
  });

  const values = namedValues(sample).map(({ parameter, value }) => `${parameter.name} = ${value}`);
  return {
    name: sample.label,
    market: { slices, quoteTime: date + CLOSE },
    notes: [`Not market data: generated from ${network.model.label} with seeded noise, at ${values.join(', ')}.`],
    ...(sample.hasVix && { vix: { name: 'generated', market: await generateVix(network, sample, random), notes: [] } }),
  };
}
