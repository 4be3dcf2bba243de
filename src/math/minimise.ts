const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** The least value of a function with one dip between `low` and `high`, and where it lies, by golden sections. */
export function minimise(
  cost: (x: number) => number,
  low: number,
  high: number,
  tolerance: number,
): { at: number; lowest: number } {
  let far = low;
  let near = high;
  let at = far + GOLDEN * (near - far);
  let lowest = cost(at);
  while (Math.abs(near - far) > tolerance) {
    const trial = near + GOLDEN * (far - near);
    const value = cost(trial);
    if (value < lowest) {
      near = at;
      at = trial;
      lowest = value;
    } else {
      far = near;
      near = trial;
    }
  }
  return { at, lowest };
}
