export interface GaussRule {
  /** In no particular order. */
  readonly nodes: readonly number[];
  /** They sum to 1. */
  readonly weights: readonly number[];
}

/**
 * Golub and Welsch: the Gauss rule of a probability measure, from the tridiagonal matrix of its orthonormal
 * polynomials' recurrence. `coupling[i]` joins rows i and i + 1. `values` is the sum of those polynomials with the
 * coefficients `series`, at each node.
 *
 * This is the implicit QL iteration, following just two combinations of the eigenvectors' rows: a fit calls it for
 * every expiry, where a dense eigensolver would cost more than the network does.
 */
export function gaussRule(
  diagonal: readonly number[],
  coupling: readonly number[],
  series: readonly number[] = [],
): GaussRule & { readonly values: readonly number[] } {
  const n = diagonal.length;
  const work = new Float64Array(4 * n);
  const [d, e, first, sum] = [0, 1, 2, 3].map((i) => work.subarray(i * n, (i + 1) * n));
  d.set(diagonal);
  e.set(coupling);
  sum.set(series);
  first[0] = 1;
  for (let low = 0; low < n; low++) {
    for (;;) {
      let high = low;
      while (high < n - 1 && Math.abs(e[high]) > 1e-13 * (Math.abs(d[high]) + Math.abs(d[high + 1]))) high++;
      if (high === low) break;
      const slope = (d[low + 1] - d[low]) / (2 * e[low]);
      let chased = d[high] - d[low] + e[low] / (slope + (slope < 0 ? -1 : 1) * Math.sqrt(slope * slope + 1));
      let sin = 1;
      let cos = 1;
      let shift = 0;
      for (let i = high - 1; i >= low; i--) {
        const bulge = sin * e[i];
        const kept = cos * e[i];
        const radius = (e[i + 1] = Math.sqrt(bulge * bulge + chased * chased));
        sin = bulge / radius;
        cos = chased / radius;
        const lower = d[i + 1] - shift;
        const mixed = (d[i] - lower) * sin + 2 * cos * kept;
        shift = sin * mixed;
        d[i + 1] = lower + shift;
        chased = cos * mixed - kept;
        rotate(first, i, sin, cos);
        rotate(sum, i, sin, cos);
      }
      d[low] -= shift;
      e[low] = chased;
      e[high] = 0;
    }
  }
  return {
    nodes: diagonal.map((_, i) => d[i]),
    weights: diagonal.map((_, i) => first[i] ** 2),
    values: diagonal.map((_, i) => sum[i] / first[i]),
  };
}

function rotate(row: Float64Array, i: number, sin: number, cos: number): void {
  const next = row[i + 1];
  row[i + 1] = sin * row[i] + cos * next;
  row[i] = cos * row[i] - sin * next;
}

/** The n-point Gauss–Legendre rule on [0, 1]. */
export function gaussLegendre(n: number): GaussRule {
  const coupling = Array.from({ length: n - 1 }, (_, i) => (i + 1) / (2 * Math.sqrt(4 * (i + 1) ** 2 - 1)));
  return gaussRule(new Array(n).fill(0.5), coupling);
}

/** The n-point Gauss–Hermite rule for the standard normal law. */
export function gaussHermite(n: number): GaussRule {
  const coupling = Array.from({ length: n - 1 }, (_, i) => Math.sqrt(i + 1));
  return gaussRule(new Array(n).fill(0), coupling);
}
