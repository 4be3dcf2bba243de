/**
 * The straight line between the two points around `x`, or NaN where `x` lies outside them. `xs` must rise, and the search
 * begins at the index `from`.
 */
export function interpolate(xs: ArrayLike<number>, ys: ArrayLike<number>, x: number, from = 0): number {
  for (let i = from; i < xs.length; i++) {
    if (xs[i] === x) return ys[i];
    if (i > 0 && xs[i - 1] < x && x < xs[i]) {
      return ys[i - 1] + ((ys[i] - ys[i - 1]) * (x - xs[i - 1])) / (xs[i] - xs[i - 1]);
    }
  }
  return NaN;
}

/** The same at many places, which must rise too, in one pass. */
export function interpolateRising(xs: ArrayLike<number>, ys: ArrayLike<number>, places: readonly number[]): number[] {
  let from = 0;
  return places.map((x) => {
    while (from < xs.length && !(xs[from] >= x)) from++;
    return interpolate(xs, ys, x, from);
  });
}

/** `count` points from `from` to `to`, both included. */
export function evenGrid(from: number, to: number, count: number): Float64Array {
  return Float64Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1));
}

/** The cubic through the values at the four whole numbers nearest to `position`. */
export function cubicAt(position: number, valueAt: (index: number) => number): number {
  const index = Math.floor(position);
  const t = position - index;
  const outer = t * (t - 1) * (valueAt(index + 2) * (t + 1) - valueAt(index - 1) * (t - 2));
  return outer / 6 + ((t + 1) * (t - 2) * (valueAt(index) * (t - 1) - valueAt(index + 1) * t)) / 2;
}
