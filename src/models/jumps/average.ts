/**
 * An option's price with jumps, as an average of its prices without them at shifted strikes. The intrinsic part of
 * that average has a closed form. The time value is integrated over the sum of the jumps, in panels that end where
 * either factor has a kink: at no jump, and at the jump that brings the option to the money.
 */
import { gaussLegendre, type GaussRule } from '../../math/gauss';
import { quickCdf, quickExp } from '../../math/tabulated';
import { netJumps, type NetJumps, netJumpSlopes } from './law';
import { compensation, type Jumps } from './parameters';

/** The time value has faded this many deviations from the money. */
const REACH = 25;
/** A size of 0 is the same as no jumps, and this stands in for it. */
const LEAST_SIZE = 1e-9;
const rules: GaussRule[] = [];

/** The prices of one expiry. Each `price` overwrites what the last one left in the fields. */
export class JumpAverage {
  /** The number of strikes, as ln(K/F), at which the last price read the smile without jumps, and its derivative in each deviation. */
  count = 0;
  readonly strikes: Float64Array;
  readonly vegas: Float64Array;
  /** The part of the last price that came from the time value at each. */
  readonly parts: Float64Array;

  private readonly jumps: Jumps;
  private readonly law: NetJumps;
  private readonly drift: number;
  private readonly rule: GaussRule;
  /** The last price given each number of net jumps, laid out as the law is. */
  private readonly given: Float64Array;
  private slopes?: NetJumps[];

  /** `deviationAt` is the vol × √T without jumps at any ln(K/F). More `points` in a panel give more digits. */
  constructor(
    jumps: Jumps,
    private readonly T: number,
    private readonly deviationAt: (k: number) => number,
    points: number,
  ) {
    const { downRate, downSize, upRate, upSize } = jumps;
    this.jumps = { downRate, downSize: downSize || LEAST_SIZE, upRate, upSize: upSize || LEAST_SIZE };
    this.law = netJumps(this.jumps, T);
    this.drift = compensation(this.jumps) * T;
    this.given = new Float64Array(this.law.length);
    // The sum of many jumps is a narrow bump away from 0, which takes more points.
    const size = points + Math.round(2 * Math.sqrt(Math.max(downRate, upRate) * T));
    this.rule = rules[size] ??= gaussLegendre(size);
    [this.strikes, this.vegas, this.parts] = [0, 0, 0].map(() => new Float64Array(1 + 4 * size));
    this.deviation = deviationAt(0);
  }

  private readonly deviation: number;

  /** The out-of-the-money price at ln(K/F) = k. */
  price(k: number): number {
    const { law, given } = this;
    const most = law.length >> 1;
    const shifted = k - this.drift;
    const payoff = k < 0 ? -1 : 1;
    given.fill(0);
    this.count = 0;
    given[most] = this.timeValue(shifted, 1) + Math.max(0, -payoff * Math.expm1(shifted));
    this.weigh(law[most]);
    this.addSide(-1, shifted, payoff);
    this.addSide(1, shifted, payoff);
    return this.mean(law);
  }

  /** Writes the last price's derivatives in the four parameters. `k` is its strike. */
  derivatives(k: number, out: Float64Array): void {
    const { law, given, jumps, T } = this;
    const most = law.length >> 1;
    const shifted = k - this.drift;
    // A parameter also moves the drift. Under n net jumps, a price's slope in that follows from its price under n − 1.
    const step = 1e-5 * this.deviation;
    const nudged = this.timeValue(shifted - step, 1) + Math.max(0, (k < 0 ? 1 : -1) * Math.expm1(shifted - step));
    let byDrift = law[most] * (given[most] + (nudged - given[most]) / step);
    for (let n = 1; n <= most; n++) {
      byDrift += (law[most + n] * (given[most + n] - given[most + n - 1])) / jumps.upSize;
      byDrift -= (law[most - n] * (given[most - n] - given[most - n + 1])) / jumps.downSize;
    }
    byDrift *= T * Math.exp(this.drift);
    this.slopes ??= netJumpSlopes(law, jumps, T);
    const [down, up] = [1 / (1 + jumps.downSize), 1 / (1 - jumps.upSize)];
    out[0] = this.mean(this.slopes[0]) + byDrift * jumps.downSize * down;
    out[1] = this.mean(this.slopes[1]) + byDrift * jumps.downRate * down * down;
    out[2] = this.mean(this.slopes[2]) - byDrift * jumps.upSize * up;
    out[3] = this.mean(this.slopes[3]) - byDrift * jumps.upRate * up * up;
  }

  private mean(law: NetJumps): number {
    let sum = 0;
    for (let i = 0; i < law.length; i++) sum += law[i] * this.given[i];
    return sum * Math.exp(this.drift);
  }

  /** `forward` times the out-of-the-money price without jumps. It notes the strike, for `weigh` to keep. */
  private timeValue(k: number, forward: number): number {
    const deviation = this.deviationAt(k);
    const side = k < 0 ? -1 : 1;
    const distance = deviation / 2 - k / deviation;
    const value = forward * side * (quickCdf(side * distance) - quickExp(k) * quickCdf(side * (distance - deviation)));
    this.strikes[this.count] = k;
    this.parts[this.count] = value;
    this.vegas[this.count] =
      distance * distance < 1400 ? (forward * quickExp((-distance * distance) / 2)) / Math.sqrt(2 * Math.PI) : 0;
    return value;
  }

  private weigh(chance: number): void {
    const weight = chance * quickExp(this.drift);
    this.parts[this.count] *= weight;
    this.vegas[this.count++] *= weight;
  }

  /** Fills in the prices given net jumps up if `side` is 1, and down if it is −1. `payoff` is 1 for a call and −1 for a put. */
  private addSide(side: number, k: number, payoff: number): void {
    const { given, jumps, deviation } = this;
    const most = given.length >> 1;
    const size = side > 0 ? jumps.upSize : jumps.downSize;
    const count = (side > 0 ? jumps.upRate : jumps.downRate) * this.T;
    if (count === 0) return;
    const toMoney = Math.max(0, side * k);

    // The chance that n jumps add up to more than `toMoney`, plainly and under the measure that the spot weighs.
    const growth = 1 / (1 - side * size);
    const strike = Math.exp(k);
    const plain = toMoney / size;
    const weighed = plain / growth;
    const beyond = payoff === side ? 0 : 1;
    let [plainTerm, weighedTerm] = [Math.exp(-plain), Math.exp(-weighed)];
    for (let n = 1, plainTail = 0, weighedTail = 0, forward = growth; n <= most; n++, forward *= growth) {
      plainTail += plainTerm;
      weighedTail += weighedTerm;
      plainTerm *= plain / n;
      weighedTerm *= weighed / n;
      given[most + side * n] = side * (forward * (weighedTail - beyond) - strike * (plainTail - beyond));
    }

    const scale = 1 / (1 / (size * (1 + count)) + 1 / deviation);
    if (toMoney > 0) {
      this.addPanel(side, k, 0, toMoney / 2, scale);
      this.addPanel(side, k, toMoney, -toMoney / 2, scale);
    }
    const span = size * Math.max(1, growth) * (Math.sqrt(count) + 3.2) ** 2;
    this.addPanel(side, k, toMoney, 1 / (1 / span + 1 / (REACH * deviation)), scale);
  }

  /** Integrates over sums of jumps from `from`, for a signed `length`, with points that crowd within `scale` of `from`. */
  private addPanel(side: number, k: number, from: number, length: number, scale: number): void {
    const { law, given, rule } = this;
    const most = law.length >> 1;
    const perSize = 1 / (side > 0 ? this.jumps.upSize : this.jumps.downSize);
    const folds = Math.log1p(Math.abs(length) / scale);
    for (let i = 0; i < rule.nodes.length; i++) {
      const stretched = scale * quickExp(folds * rule.nodes[i]);
      const sum = from + (length > 0 ? stretched - scale : scale - stretched);
      const value = this.timeValue(k - side * sum, quickExp(side * sum));
      // The density of the sum of n jumps, times the point's weight.
      let density = rule.weights[i] * folds * stretched * perSize * quickExp(-sum * perSize);
      let chance = 0;
      for (let n = 1; n <= most; density *= (sum * perSize) / n++) {
        given[most + side * n] += density * value;
        chance += density * law[most + side * n];
      }
      this.weigh(chance);
    }
  }
}
