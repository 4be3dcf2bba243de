import { sum } from 'd3-array';

/** Of the finite values, or NaN where there are none. */
export function quantile(values: readonly number[], share: number): number {
  const finite = values.filter(Number.isFinite);
  // A column such as the forward mostly holds one value, and then there is nothing to sort.
  if (finite.every((value) => value === finite[0])) return finite[0] ?? NaN;
  const sorted = new Float64Array(finite).sort();
  const position = share * (sorted.length - 1);
  return (sorted[Math.floor(position)] + sorted[Math.ceil(position)]) / 2;
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

export function weightedMedian(values: readonly number[], weights: readonly number[]): number {
  let remaining = sum(weights) / 2;
  const order = values.map((_, i) => i).sort((a, b) => values[a] - values[b]);
  return values[order.find((i) => (remaining -= weights[i]) <= 0) ?? -1] ?? NaN;
}

/** At most `count` items, evenly spaced. The step is odd, since calls and puts often alternate. */
export function spread<T>(items: readonly T[], count: number): T[] {
  const step = Math.ceil(items.length / count) | 1;
  const chosen: T[] = [];
  for (let i = 0; i < items.length; i += step) chosen.push(items[i]);
  return chosen;
}

export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined && !known.has(key)) known.set(key, (value = compute(key)));
    return value as V;
  };
}
