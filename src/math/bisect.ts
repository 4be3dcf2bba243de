/** The point between `low` and `high` at which `isBelow` turns from true to false. Each step halves the error. */
export function bisect(isBelow: (x: number) => boolean, low: number, high: number, steps = 50): number {
  for (let step = 0; step < steps; step++) {
    const middle = (low + high) / 2;
    if (isBelow(middle)) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}
