/** The three correlations of two-factor Bergomi: ρ₁ and ρ₂ of the spot with each factor, and ρ₁₂ of the factors. */
import type { Params } from '../math/parameter';

/** The network, fits and sliders keep `spotCorrelation` to this. */
export const LONGEST = 0.99;

/** The size of the spot's correlation with the best mix of the two factors. The three are valid while it is at most 1. */
export function spotCorrelation({ rho1, rho2, rho12 }: Params): number {
  const apart = rho1 === rho2 ? 0 : (rho1 - rho2) ** 2 / (1 - rho12);
  const together = rho1 === -rho2 ? 0 : (rho1 + rho2) ** 2 / (1 + rho12);
  return Math.sqrt((apart + together) / 2);
}

/** The range of ρ₁₂ in which `spotCorrelation` is at most `longest`. */
export function factorCorrelations({ rho1, rho2 }: Params, longest: number): [min: number, max: number] {
  const [a, b] = [rho1 / longest, rho2 / longest];
  const reach = Math.sqrt(Math.max(0, 1 - a * a) * Math.max(0, 1 - b * b));
  return [a * b - reach, Math.min(1, a * b + reach)];
}
