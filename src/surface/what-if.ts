import { surfaceOfVariance, type VolSurface } from './vol-surface';

/**
 * `base` with each vol moved in the proportion in which it moves between two other surfaces, such as the marks carried
 * along by a change of a model's parameters. A large move can bring arbitrage that none of the three has.
 */
export function whatIfSurface(base: VolSurface, from: VolSurface, to: VolSurface): VolSurface {
  const all = [base, from, to];
  const { smiles } = surfaceOfVariance(async (expiries) => {
    const [bases, froms, tos] = await Promise.all(all.map((surface) => surface.smiles(expiries)));
    return expiries.map((_, i) => (k) => {
      // Total variance is a product, so the derivatives of its logarithm add up.
      let [value, logSlope, logCurvature] = [1, 0, 0];
      for (const [smile, power] of [
        [bases[i], 1],
        [froms[i], -1],
        [tos[i], 1],
      ] as const) {
        const part = smile.strikeDerivatives(k);
        value *= part.value ** power;
        logSlope += (power * part.slope) / part.value;
        logCurvature += power * (part.curvature / part.value - (part.slope / part.value) ** 2);
      }
      return { value, slope: value * logSlope, curvature: value * (logCurvature + logSlope ** 2) };
    });
  });
  return {
    smiles,
    quoted: base.quoted,
    async price(strips) {
      const [bases, froms, tos] = await Promise.all(all.map((surface) => surface.price(strips)));
      return bases.map((vols, i) => carryVols(vols, froms[i], tos[i]));
    },
  };
}

export function carryVols(base: Float64Array, from: Float64Array, to: Float64Array): Float64Array {
  const vols = new Float64Array(base.length);
  for (let i = 0; i < vols.length; i++) vols[i] = (base[i] * to[i]) / from[i];
  return vols;
}
