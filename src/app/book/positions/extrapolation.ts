import type { Surface } from '../../../market/surface';

/** Why an option's vol rests on no quotes, if that is so. `T` is in calendar years. */
export function extrapolation({ slices }: Surface, T: number, strike: number): string | undefined {
  const [earlier, later] = [slices.findLast((slice) => slice.T <= T), slices.find((slice) => slice.T >= T)];
  if (!earlier || !later)
    return `This expiry lies ${later ? 'before' : 'beyond'} the quotes in use, so its vol is extrapolated.`;
  const ends = slices.flatMap(({ T, strikes }) =>
    T >= earlier.T && T <= later.T ? [strikes[0], strikes.at(-1)!] : [],
  );
  const isInside = strike >= Math.min(...ends) && strike <= Math.max(...ends);
  return isInside ? undefined : 'This strike lies beyond the quotes in use, so its vol is extrapolated.';
}
