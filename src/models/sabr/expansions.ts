/** SABR's implied vol for short expiries, as a series in T. The forward is 1, and k is ln(K/F). */
import { gaussLegendre } from '../../math/gauss';
import type { Params } from '../../math/parameter';

/** (Kᵖ − 1)/p, which is k at p = 0. */
export const boxCox = (k: number, power: number): number => (power === 0 ? k : Math.expm1(power * k) / power);

/** ζ over the distance from the money that it stands for, in SABR's hyperbolic geometry. */
function overDistance(zeta: number, rho: number): number {
  const scale = Math.sqrt(1 - rho * rho);
  if (Math.abs(zeta) < 1e-6) return 1 + (rho * zeta) / 2;
  return zeta / (Math.asinh((zeta + rho) / scale) - Math.asinh(rho / scale));
}

/** The formula of Hagan, Kumar, Lesniewski and Woodward (2002), which is what most systems call SABR. */
export function haganVol({ alpha, beta, nu, rho }: Params, T: number, k: number): number {
  const power = 1 - beta;
  const level = alpha * Math.exp((-power * k) / 2);
  const spread = 1 + (power * k) ** 2 / 24 + (power * k) ** 4 / 1920;
  const drift = (power * level) ** 2 / 24 + (rho * beta * nu * level) / 4 + ((2 - 3 * rho * rho) * nu * nu) / 24;
  return (level / spread) * overDistance((nu * k) / level, rho) * (1 + drift * T);
}

/** The vol's limit as T falls to 0, from Berestycki, Busca and Florent. */
export function limitVol({ alpha, beta, nu, rho }: Params, k: number): number {
  const distance = boxCox(k, 1 - beta);
  return alpha * (k === 0 ? 1 : k / distance) * overDistance((nu * distance) / alpha, rho);
}

const ALONG_PATH = gaussLegendre(12);

/**
 * The limit with its exact first correction in T, at any strike (Paulot). It follows the likeliest path to the strike,
 * a half circle, and is NaN if that passes through a forward of zero.
 */
export function heatKernelVol(params: Params, T: number, k: number): number {
  const { alpha, beta, nu, rho } = params;
  // The correction is a difference that vanishes at the money, so there it is read from both sides.
  const least = 1e-3 * alpha * Math.sqrt(T);
  const correction = (k: number): number => {
    const power = 1 - beta;
    const zeta = (nu * boxCox(k, power)) / alpha;
    // Lengths are in units of α/ν, in which the path's vol starts at 1.
    const last = Math.sqrt(1 + 2 * rho * zeta + zeta * zeta);
    const across = (zeta - rho * (last - 1)) / (1 - rho * rho);
    let drift = 0;
    ALONG_PATH.nodes.forEach((s, i) => {
      const vol = Math.sqrt(1 - s + s * last * last + s * (1 - s) * (1 - rho * rho) * across * across);
      const level = 1 + ((power * alpha) / nu) * ((1 - rho * rho) * across * s + rho * (vol - 1));
      drift += level > 0 ? ALONG_PATH.weights[i] / level : NaN;
    });
    const limit = limitVol(params, k);
    const weight =
      (beta - 0.5) * k - (beta * alpha * across * drift) / (2 * nu) + Math.log((alpha * Math.sqrt(last)) / limit);
    return weight * (limit / k) ** 2;
  };
  const slope = Math.abs(k) < least ? (correction(-least) + correction(least)) / 2 : correction(k);
  return limitVol(params, k) * (1 + slope * T);
}
