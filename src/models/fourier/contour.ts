import { Complex } from '../../math/complex';
import type { Cumulant } from './cumulant';
import type { Apex } from './saddle';

/** Half of the π/4 within which a Gaussian still decays, which leaves the trapezoid rule the widest strip. */
const BEND = Math.PI / 8;
/** The hyperbola's scale, in radii of its apex. */
const SCALE = 2;
/** The relative error of a price that is accepted. It moves a vol by less than 0.001 bp. */
const TOLERANCE = 1e-7;
/** sinh(16) radii out, an integrand that has not decayed never will. */
const REACH = 16;

/**
 * The price integral (1/2πi) ∫ exp(K(p) + (1 − p) k) / (p (p − 1)) dp along a hyperbola, by the trapezoid rule in the
 * variable of Boyarchenko and Levendorskiĭ's sinh-acceleration. Bending the contour turns the oscillation of
 * exp(−pk) into decay, so some fifty nodes serve however slowly the characteristic function falls. Nodes are added
 * as a strike needs them, which makes the cut-off follow the decay, and are shared by all strikes.
 */
export class Contour {
  /** For each node: p − apex, and the logarithm of the rest of the integrand, each as real and imaginary part. */
  private readonly nodes: { re: number; im: number; logSize: number; phase: number }[] = [];
  private readonly value = new Complex();

  constructor(
    private readonly cumulant: Cumulant,
    private readonly apex: Apex,
    /** 1 bends towards rising p, −1 towards falling p, and 0 runs straight up. */
    private readonly direction: number,
    private readonly step: number,
  ) {}

  /** The log of the out-of-the-money price at log-moneyness k, or NaN where this contour cannot resolve it. */
  logPrice(k: number): number {
    const { nodes, apex } = this;
    let [sum, alternating, size] = [0, 0, 0];
    for (let j = 0; ; j++) {
      if (j * this.step > REACH) return NaN;
      if (j === nodes.length) this.addNode(j * this.step);
      const { re, im, logSize, phase } = nodes[j];
      const magnitude = Math.exp(logSize - k * re) * (j === 0 ? 0.5 : 1);
      const term = magnitude * Math.cos(phase - k * im);
      sum += term;
      alternating += j % 2 === 0 ? term : -term;
      size += magnitude;
      if (!(size < Infinity)) return NaN;
      if (magnitude < 0.1 * TOLERANCE * Math.abs(sum) || magnitude < 1e-16 * size) break;
    }
    // `alternating` is the error of the rule with twice the step. Halving the step squares the relative error.
    const error = (alternating * alternating) / size + 1e-13 * size;
    const logScale = apex.cumulant + (1 - apex.p) * k + Math.log(this.step / Math.PI);
    // Right of both poles the integral is a call and left of both a put. Crossing 1 costs 1, and crossing 0 costs K.
    const [pastOne, pastZero] = k >= 0 ? [+(apex.p < 1), +(apex.p < 0)] : [-(apex.p > 1), -(apex.p > 0)];
    if (pastOne || pastZero) sum += (pastOne - pastZero * Math.exp(k)) * Math.exp(-logScale);
    return error < TOLERANCE * sum ? logScale + Math.log(sum) : NaN;
  }

  private addNode(y: number): void {
    const { apex, value } = this;
    const across = this.direction * SCALE * apex.radius * Math.sin(BEND);
    const up = SCALE * apex.radius * Math.cos(BEND);
    const [sinh, cosh] = [Math.sinh(y), Math.cosh(y)];
    const [shift, im] = [across * (cosh - 1), up * sinh];
    const re = apex.p + shift;
    // (dp/dy) / (i p (p − 1))
    value
      .set(up * cosh, -across * sinh)
      .over(re, im)
      .over(re - 1, im);
    const [logModulus, phase] = [0.5 * Math.log(value.re ** 2 + value.im ** 2), Math.atan2(value.im, value.re)];
    this.cumulant(re, im, value);
    this.nodes.push({ re: shift, im, logSize: value.re - apex.cumulant + logModulus, phase: value.im + phase });
  }
}
