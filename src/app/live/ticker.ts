/** A generated market that ticks: a calm spell, a sell-off and a slow recovery, over and over. */
import type { Update } from '../../live/update';
import { exchangeOf } from '../../market/exchanges';
import { formatInstant, YEAR_MS } from '../../market/instants';
import { logMoneyness, type Market, type Slice } from '../../market/surface';
import { interpolate } from '../../math/interpolate';
import type { Params } from '../../math/parameter';
import { Random } from '../../math/random';
import { type Setting, valueOf, withValues } from '../../models/setting';
import type { Network } from '../../network/network';
import type { Smile } from '../../surface/vol-surface';
import { generateMarket, type SampleGrid } from '../samples/generate';
import { SAMPLES } from '../samples/samples';
import { TICKS_A_SECOND } from './demo';

const { calm } = SAMPLES;

/** The values at the worst of the sell-off, where the front of the curve lies far above the back. */
const SELL_OFF: Params = {
  beta0: 0.056,
  beta1: 0.04,
  tau1: 0.25,
  kappa1: 70,
  eta1: 11,
  rho1: -0.55,
  eta2: 3.3,
  rho2: -0.9,
};
/** Through a cycle of a minute, how far the market has gone towards them. */
const CYCLE = { seconds: [0, 5, 8, 12, 14, 17, 25, 45, 60], stress: [0, 0, 0.15, 0.7, 0.6, 1, 0.55, 0.1, 0] };
/** The spot's fall at the worst. */
const FALL = 0.05;
/** The stress also wanders by itself: its deviation, and the ticks in which it forgets where it was. */
const WANDER = { size: 0.02, ticks: 30 };
/** The deviation of the spot's own noise. */
const SPOT_NOISE = 0.001;
/** The noise of each mid at each tick, as a share of half its spread. */
const MID_NOISE = 0.05;
const SEED = 11;
const SESSION_MS = 6.5 * 3_600_000;

const NOTE = 'Not market data: generated from the calm sample, with a sell-off and a recovery in each minute.';

function settingAt(stress: number): Setting {
  const blended = Object.entries(SELL_OFF).map(([name, worst]) => [
    name,
    (1 - stress) * valueOf(calm, name) + stress * worst,
  ]);
  return withValues(calm, Object.fromEntries(blended));
}

const smilesOf = (network: Network, { params, curve }: Setting, slices: readonly Slice[]): Promise<Smile[]> =>
  network.smiles(
    params,
    curve,
    slices.map(({ T }) => T),
  );

/** Each quote keeps its strike, and its bid and ask keep their ratios to the model's vol. */
export class Ticker {
  readonly #random = new Random(SEED);
  #tick = 0;
  #stressNoise = 0;
  #spotNoise = 0;

  private constructor(
    private readonly network: Network,
    private readonly opening: Market,
    private readonly openingVols: readonly Float64Array[],
  ) {}

  static async start(network: Network, grid?: SampleGrid): Promise<Ticker> {
    const { market } = await generateMarket(network, calm, grid);
    const smiles = await smilesOf(network, calm, market.slices);
    const vols = market.slices.map((slice, i) => logMoneyness(slice).map((k) => smiles[i].vol(k)));
    return new Ticker(network, market, vols);
  }

  async next(): Promise<Omit<Update, 'name'>> {
    const seconds = this.#tick++ / TICKS_A_SECOND;
    this.#stressNoise = this.#wander(this.#stressNoise);
    this.#spotNoise = this.#wander(this.#spotNoise);
    const planned = interpolate(CYCLE.seconds, CYCLE.stress, seconds % CYCLE.seconds.at(-1)!);
    const stress = Math.abs(planned + WANDER.size * this.#stressNoise);
    const move = Math.exp(SPOT_NOISE * this.#spotNoise - FALL * stress);

    // The sample's quotes are of the close. These begin at the open, and never go past the close.
    const early = Math.max(0, SESSION_MS - 1000 * seconds);
    const moved = this.opening.slices.map((slice) => ({
      ...slice,
      T: slice.T + early / YEAR_MS,
      forward: slice.forward * move,
    }));
    const smiles = await smilesOf(this.network, settingAt(stress), moved);
    const market = {
      slices: moved.map((slice, i) => this.#requoted(slice, smiles[i], this.openingVols[i])),
      quoteTime: formatInstant(Date.parse(this.opening.quoteTime!) - early, exchangeOf(undefined)),
      spot: +(calm.spot * move).toFixed(2),
    };
    return { market, notes: [NOTE], receivedAt: Date.now() };
  }

  /** A step of a process with a deviation of 1. */
  #wander(value: number): number {
    const kept = Math.exp(-1 / WANDER.ticks);
    return kept * value + Math.sqrt(1 - kept * kept) * this.#random.normal();
  }

  /** A strike that the move has taken beyond the network's reach is not quoted. */
  #requoted(slice: Slice, smile: Smile, openingVols: Float64Array): Slice {
    const ratios = logMoneyness(slice).map((k, i) => {
      const noise = (MID_NOISE * this.#random.normal() * (slice.ask[i] - slice.mid[i])) / slice.mid[i];
      return (smile.vol(k) / openingVols[i]) * (1 + noise);
    });
    const quoted = (values: Float64Array): Float64Array => values.filter((_, i) => ratios[i] > 0);
    const scaled = (vols: Float64Array): Float64Array => quoted(vols.map((vol, i) => vol * ratios[i]));
    const { strikes, bid, mid, ask } = slice;
    return { ...slice, strikes: quoted(strikes), bid: scaled(bid), mid: scaled(mid), ask: scaled(ask) };
  }
}
