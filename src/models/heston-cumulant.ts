import { decay, meanDecay } from '../curves/curve';
import { Complex } from '../math/complex';
import type { Params } from '../math/parameter';
import type { Cumulant } from './fourier/cumulant';

/**
 * Heston's cumulant function, in the form of Albrecher et al. whose logarithm stays on its principal branch:
 *
 *   K(p) = v₀ (p² − p) E / 2Q + κθ/σ² ((b − d) T − 2 ln Q),
 *   b = κ − ρσp,   d² = b² − σ² (p² − p),   E = (1 − e^(−dT))/d,   Q = 1 + (b − d) E/2.
 */
export function hestonCumulant({ v0, theta, kappa, sigma, rho }: Params, T: number): Cumulant {
  const [d, E, Q] = [new Complex(), new Complex(), new Complex()];
  return (re, im, out) => {
    const [sourceRe, sourceIm] = [re * re - im * im - re, 2 * re * im - im];
    const [bRe, bIm] = [kappa - rho * sigma * re, -rho * sigma * im];
    d.setSqrt(bRe * bRe - bIm * bIm - sigma ** 2 * sourceRe, 2 * bRe * bIm - sigma ** 2 * sourceIm);
    const fade = Math.exp(-d.re * T);
    const turn = d.im * T;
    if (d.re === 0 && d.im === 0) E.set(T, 0);
    else E.set(2 * fade * Math.sin(turn / 2) ** 2 - Math.expm1(-d.re * T), fade * Math.sin(turn)).over(d.re, d.im);
    Q.set((bRe - d.re) / 2, (bIm - d.im) / 2).times(E.re, E.im);
    const logModulus = Math.log1p(Q.re * (2 + Q.re) + Q.im * Q.im) / 2;
    Q.re += 1;

    // A real moment is infinite once Q has passed through zero on the way to T.
    if (im === 0 && (d.im === 0 ? Q.re <= 0 : Math.abs(turn) / 2 >= Math.atan2(Math.abs(d.im), -bRe))) {
      return void out.set(NaN, NaN);
    }
    const scale = (kappa * theta) / sigma ** 2;
    out
      .set((v0 * sourceRe) / 2, (v0 * sourceIm) / 2)
      .times(E.re, E.im)
      .over(Q.re, Q.im);
    out.re += scale * ((bRe - d.re) * T - 2 * logModulus);
    out.im += scale * ((bIm - d.im) * T - 2 * Math.atan2(Q.im, Q.re));
  };
}

/** The same for the return from `start` to `T`. K is A + B v₀, and the variance at `start` is a noncentral chi-square. */
export function hestonLaterCumulant(params: Params, start: number, T: number): Cumulant {
  const { v0, theta, kappa, sigma } = params;
  const constant = hestonCumulant({ ...params, v0: 0 }, T - start);
  const slope = hestonCumulant({ ...params, v0: 1, theta: 0 }, T - start);
  const [scale, degrees] = [(sigma ** 2 * start * meanDecay(kappa * start)) / 2, (2 * kappa * theta) / sigma ** 2];
  const [B, left] = [new Complex(), v0 * decay(kappa * start)];
  return (re, im, out) => {
    constant(re, im, out);
    slope(re, im, B);
    const [restRe, restIm] = [1 - scale * B.re, -scale * B.im];
    if (im === 0 && restRe <= 0) return void out.set(NaN, NaN);
    B.over(restRe, restIm);
    out.re += left * B.re - degrees * Math.log(Math.hypot(restRe, restIm));
    out.im += left * B.im - degrees * Math.atan2(restIm, restRe);
  };
}
